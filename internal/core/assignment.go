package core

// Duty is what an assignment asks of its agent.
type Duty string

const (
	Implement  Duty = "implement"
	Coordinate Duty = "coordinate" // split the task, and delegate the parts
	Verify     Duty = "verify"
)

// Duty is what a delegation to this role means.
func (r Role) Duty() Duty {
	switch r {
	case Routa:
		return Coordinate
	case Gate:
		return Verify
	default:
		return Implement
	}
}

// Phase is where an assignment stands. It moves down this list, and from Landing back to Working.
type Phase string

const (
	Queued  Phase = "queued"
	Working Phase = "working"
	Landing Phase = "landing"
	Ended   Phase = "ended"
)

// WaitMode says when a parent hears of an assignment's end.
type WaitMode string

const (
	Immediate WaitMode = "immediate"
	AfterAll  WaitMode = "after_all"
)

// Result is how an assignment ended.
type Result string

const (
	ResultLanded    Result = "landed"
	ResultNoChange  Result = "no change"
	ResultJudged    Result = "judged"
	ResultFailed    Result = "failed"
	ResultBlocked   Result = "blocked"
	ResultCancelled Result = "cancelled"
)

// Assignment is one delegation: of a task, or for a GATE of the whole run, to one agent.
type Assignment struct {
	Record
	AgentID      string `json:"agentId"`
	ParentID     string `json:"parentId,omitempty"`
	TaskID       string `json:"taskId,omitempty"`
	Duty         Duty   `json:"duty"`
	Instructions string `json:"instructions,omitempty"`
	Phase        Phase  `json:"phase"`

	WaitMode WaitMode `json:"waitMode"`
	MadeIn   int      `json:"madeIn"`  // the parent's turn
	Group    int      `json:"group"`   // the parent's turn whose wake-up it belongs to
	Told     bool     `json:"told"`    // the parent has heard how it stands
	Replies  int      `json:"replies"` // Run.Replies when it was made

	Commit   string  `json:"commit,omitempty"`   // the tip when it started
	Landings int     `json:"landings,omitempty"` // Run.Landings when it started
	Attempts int     `json:"attempts,omitempty"` // failed ones
	Reminded bool    `json:"reminded,omitempty"`
	Report   *Report `json:"report,omitempty"`
	Work     string  `json:"work,omitempty"`    // the commit that is being landed
	Recheck  bool    `json:"recheck,omitempty"` // a revision has changed its checks, and its agent is busy with others

	Result Result   `json:"result,omitempty"`
	Detail string   `json:"detail,omitempty"`
	Files  []string `json:"files,omitempty"`
}

// Open reports whether the assignment has yet to end.
func (a *Assignment) Open() bool { return a.Phase != Ended }

// JudgesRun reports whether it is a GATE over the whole run.
func (a *Assignment) JudgesRun() bool { return a.Duty == Verify && a.TaskID == "" }
