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

// Plan returns the plan that is in force: the live tasks, whatever made them, and all that Routa will run.
func (s *State) Plan() Plan {
	plan := Plan{Terms: s.Run.Terms, Warnings: s.Run.Warnings}
	plan.Terms.Setup = s.Run.Setup()
	for _, task := range s.LiveTasks() {
		block := TaskPlan{TaskText: task.TaskText}
		for _, id := range task.Dependencies {
			block.DependsOn = append(block.DependsOn, s.Tasks.Get(id).Title)
		}
		plan.Tasks = append(plan.Tasks, block)
	}
	return plan
}

// Waves groups the tasks by the length of the longest chain of dependencies before each.
func (p Plan) Waves() [][]TaskPlan {
	dependencies, depths := map[string][]string{}, map[string]int{}
	for _, task := range p.Tasks {
		dependencies[task.Title] = task.DependsOn
	}
	var depth func(title string) int
	depth = func(title string) int {
		if _, known := depths[title]; !known {
			depths[title] = 0 // so that even a cycle ends
			for _, earlier := range dependencies[title] {
				depths[title] = max(depths[title], 1+depth(earlier))
			}
		}
		return depths[title]
	}
	var waves [][]TaskPlan
	for _, task := range p.Tasks {
		for len(waves) <= depth(task.Title) {
			waves = append(waves, nil)
		}
		waves[depth(task.Title)] = append(waves[depth(task.Title)], task)
	}
	return waves
}
