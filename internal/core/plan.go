package core

// Plan is what a spec means.
type Plan struct {
	Title    string     `json:"title"`
	Goal     string     `json:"goal"`
	Terms    Terms      `json:"terms"`
	Tasks    []TaskPlan `json:"tasks"`
	Warnings []string   `json:"warnings"`
}

// Terms are the parts of a spec, beside its tasks, that approval freezes.
type Terms struct {
	Setup       []string `json:"setup"`
	Criteria    []string `json:"acceptanceCriteria"`
	Checks      []string `json:"verificationPlan"`
	ManualSteps []string `json:"manualSteps"`
}

// TaskPlan is one task block.
type TaskPlan struct {
	TaskText
	DependsOn []string `json:"dependsOn"` // titles, spelled as their own blocks spell them
}

// TaskText is what a task asks for.
type TaskText struct {
	Title       string   `json:"title"`
	Objective   string   `json:"objective"`
	Scope       string   `json:"scope"`
	Criteria    []string `json:"acceptanceCriteria"`
	Checks      []string `json:"verificationCommands"`
	ManualSteps []string `json:"manualSteps,omitempty"`
	// Body is the whole block, as its agent reads it.
	Body string `json:"body,omitempty"`
	// Wording digests the rest of the block (all but the title, criteria, checks, manual steps and
	// dependencies), so that new wording can be told from new formatting.
	Wording string `json:"wording,omitempty"`
}
