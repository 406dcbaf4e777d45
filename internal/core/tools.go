package core

import "slices"

var (
	commonTools = []string{
		"set_agent_name", "list_agents", "list_tasks", "list_notes", "get_my_task", "get_agent_status", "get_agent_summary",
		"read_agent_conversation", "send_message_to_agent", "send_message_to_task_agent", "subscribe_to_events", "unsubscribe_from_events",
		"create_note", "read_note", "append_to_note", "set_note_content",
	}
	planningTools   = []string{"convert_task_blocks", "create_task", "cancel_task", "list_specialists"}
	delegatingTools = []string{"delegate_task_to_agent", "create_agent", "delegate_task", "wake_or_create_task_agent"}
)

// Tools names the tools of a role. A coordinator reports only if it has a parent.
func (r Role) Tools(hasParent bool) []string {
	tools := slices.Clone(commonTools)
	if hasParent || r != Routa {
		tools = append(tools, "report_to_parent")
	}
	if r.Plans() {
		tools = append(tools, planningTools...)
	}
	if r == Routa {
		tools = append(tools, delegatingTools...)
	}
	return tools
}
