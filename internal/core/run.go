package core

import "slices"

// RunStatus says whether a run is working, finished, or waiting for the user.
type RunStatus string

const (
	RunPlanning         RunStatus = "PLANNING"
	RunAwaitingApproval RunStatus = "AWAITING_APPROVAL"
	RunRunning          RunStatus = "RUNNING"
	RunNeedsInput       RunStatus = "NEEDS_INPUT"
	RunPaused           RunStatus = "PAUSED"
	RunCompleted        RunStatus = "COMPLETED"
	RunCancelled        RunStatus = "CANCELLED"
)

// RunStatuses lists every status of a run.
var RunStatuses = []RunStatus{RunPlanning, RunAwaitingApproval, RunRunning, RunNeedsInput, RunPaused, RunCompleted, RunCancelled}

// Working reports whether agents may be prompted.
func (s RunStatus) Working() bool { return s == RunPlanning || s == RunRunning }

// Finished reports whether the run expects nothing more.
func (s RunStatus) Finished() bool { return s == RunCompleted || s == RunCancelled }

// Run is one goal in one repository.
type Run struct {
	Record
	Status     RunStatus `json:"status"`
	Reason     string    `json:"reason"` // what it needs from the user, or how it ended
	Prompt     string    `json:"prompt"`
	CodebaseID string    `json:"codebaseId"`
	RepoPath   string    `json:"repoPath"`
	LeadID     string    `json:"leadId"`
	ContextID  string    `json:"contextId,omitempty"` // the conversation that an A2A client has put it in
	Options    Options   `json:"options"`
	Limits     Limits    `json:"limits"`
	Usage      Usage     `json:"usage"`

	Failed           bool      `json:"failed,omitempty"` // it waits because of a failure, not of a question or the user's word
	Workflow         *Workflow `json:"workflow,omitempty"`
	BackgroundTaskID string    `json:"backgroundTaskId,omitempty"`
	Priority         Priority  `json:"priority,omitempty"` // that task's

	// A run with a Remote travels: any machine can host it, and its commits are kept there.
	Remote  string `json:"remote,omitempty"`
	Carrier string `json:"carrier,omitempty"` // the home whose checkouts are current
	Stays   string `json:"stays,omitempty"`   // why a run in a shared queue does not travel

	Branch       string `json:"branch"`
	Base         string `json:"base"`
	Tip          string `json:"tip"`
	Published    string `json:"published"`              // the tip that the repository's refs show
	BranchBehind string `json:"branchBehind,omitempty"` // why the branch does not follow the tip
	Landings     int    `json:"landings"`
	PullRequest  string `json:"pullRequest,omitempty"` // its URL

	Approved        bool      `json:"approved"`
	PlanVersion     int       `json:"planVersion"` // grows with every change to what the user would approve
	Terms           Terms     `json:"terms"`
	Warnings        []string  `json:"warnings,omitempty"`
	RepositorySetup []string  `json:"repositorySetup,omitempty"` // from the repository's config, when the run began
	Copy            []string  `json:"copy,omitempty"`
	Revision        *Revision `json:"revision,omitempty"`

	VerifiedTip string    `json:"verifiedTip,omitempty"` // what a GATE approved as a whole
	TipCheck    *TipCheck `json:"tipCheck,omitempty"`
	Nudged      bool      `json:"nudged,omitempty"`  // the lead knows what is missing, and has started nothing since
	Replies     int       `json:"replies,omitempty"` // messages from the user; each renews the bounds
}

// NeedsHost reports whether the run has work to do, a tip to publish, or checkouts to give back for good.
func (s *State) NeedsHost() bool {
	return s.Run.Status.Working() || s.Run.Published != s.Run.Tip ||
		s.Run.Status.Finished() && slices.ContainsFunc(s.Agents.All, func(a *Agent) bool { return a.HasCheckout })
}

// Options are the user's choices for one run. They beat the configuration.
type Options struct {
	Provider    string   `json:"provider,omitempty"`
	Parallel    int      `json:"parallel,omitempty"`
	Budget      *float64 `json:"budget,omitempty"`
	AutoApprove bool     `json:"autoApprove,omitempty"`
	NoSandbox   bool     `json:"noSandbox,omitempty"`
	Demo        bool     `json:"demo,omitempty"` // every agent is Routa's own script, whatever is configured
}

// Check refuses options that make no sense.
func (o Options) Check() error {
	switch {
	case o.Parallel < 0:
		return Errorf(Invalid, "parallel must be at least 1")
	case o.Budget != nil && !(*o.Budget >= 0 && *o.Budget < 1e12):
		return Errorf(Invalid, "budget must be an amount of US dollars, or 0 for none")
	}
	return nil
}

// Bound returns the configured limits with these choices applied.
func (o Options) Bound(configured Limits) Limits {
	if o.Demo {
		configured = DefaultLimits
	}
	if o.Parallel > 0 {
		configured.Parallel = o.Parallel
	}
	if o.Budget != nil {
		configured.Budget = *o.Budget
	}
	return configured
}

// Setup lists the commands that prepare a checkout.
func (r *Run) Setup() []string { return distinct(slices.Concat(r.RepositorySetup, r.Terms.Setup)) }

// OverBudget reports whether the reported cost has reached the budget.
func (r *Run) OverBudget() bool {
	return r.Limits.Budget > 0 && r.Usage.CostUSD != nil && *r.Usage.CostUSD >= r.Limits.Budget
}

// TipCheck is the result of running the Verification Plan and the landed tasks' checks on one
// commit, in a fresh checkout.
type TipCheck struct {
	Commit   string    `json:"commit"`
	Commands []string  `json:"commands"`
	Failures []Failure `json:"failures,omitempty"`
}

// Failure is a command of a TipCheck that did not pass.
type Failure struct {
	Command    string `json:"command"`
	Output     string `json:"output"`
	AlsoOnBase bool   `json:"alsoOnBase"`
}

func distinct(items []string) []string {
	seen := make(map[string]bool, len(items))
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
