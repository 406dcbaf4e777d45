package core

import "time"

// Limits are the bounds that the user sets on a run.
type Limits struct {
	Parallel int           `json:"parallel"` // agents, other than ROUTAs, in a turn or in checks
	Attempts int           `json:"attempts"` // tries at landing in one delegation
	Rounds   int           `json:"rounds"`   // delegations of one task, and whole-run rejections
	Turns    int           `json:"turns"`    // one agent's turns between two messages from the user
	Stall    time.Duration `json:"stall"`    // silence before a turn is restarted
	Check    time.Duration `json:"check"`    // running time of one command
	Budget   float64       `json:"budget"`   // US dollars; 0 for no bound
}

// DefaultLimits apply where the user sets nothing.
var DefaultLimits = Limits{Parallel: 4, Attempts: 3, Rounds: 3, Turns: 50, Stall: 15 * time.Minute, Check: 20 * time.Minute}

// Fixed bounds, set well above real use.
const (
	MaxDepth       = 2        // of delegation
	MaxTasks       = 1000     // in one run
	MaxSteps       = 200      // in one workflow
	MaxAttempts    = 100      // of a background task, or a step
	MaxAgents      = 10000    // in one run
	MaxTextBytes   = 4 << 20  // a goal, note, spec, message, specialist or config file
	MaxTitleBytes  = 1000     // a title or name
	MaxBodyBytes   = 16 << 20 // an HTTP request
	MaxACPLineSize = 64 << 20 // one line from an agent
	MaxRefusals    = 100      // refused tool calls in one turn
)
