package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/term"
)

func (a *app) agentCommands() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the agents of a workspace, or of a run", Example: "  routa agent list --status active"}
	status := &cobra.Command{Use: "status ID", Aliases: []string{"get"}, Short: "Show an agent and its tasks", Example: "  routa agent status p2c7w5hn3t6b"}
	rename := &cobra.Command{Use: "rename ID NAME", Short: "Rename an agent", Example: `  routa agent rename p2c7w5hn3t6b "CSV writer"`}
	stop := &cobra.Command{Use: "stop ID", Short: "End an agent's work; it is kept, and its parent is told", Example: "  routa agent stop p2c7w5hn3t6b"}
	remove := &cobra.Command{Use: "delete ID", Short: "Delete an agent that is in no run", Example: "  routa agent delete p2c7w5hn3t6b"}
	return group("agent", "List, add, message and stop agents",
		a.listCommand(list, pageFlags(list, "status", core.AgentStatuses), func(ctx context.Context, f service.Filter) error {
			agents, next, err := a.svc.Agents(ctx, f)
			if err != nil {
				return err
			}
			return showPage(a, "agents", agents, next, tableOf("AGENT ROLE STATUS RUN PARENT NAME", func(agent *core.Agent) []string {
				return []string{agent.ID, string(agent.Role), term.Status(agent.Status), cmp.Or(agent.RunID, "-"), cmp.Or(agent.ParentID, "-"), term.Brief(agent.Name, 80)}
			}))
		}),
		a.agentCreateCommand(), a.agentSummaryCommand(), a.agentConversationCommand(), a.agentMessageCommand(),
		a.recordCommand(status, 0, a.agentIDs, func(ctx context.Context, id string, _ []string) error {
			agent, _, err := a.svc.Agent(ctx, id)
			if err != nil {
				return err
			}
			status, err := a.svc.AgentStatus(ctx, id)
			if err != nil {
				return err
			}
			return a.show(object{"agent": agent, "tasks": status.Tasks}, func() string { return agentFacts(agent, status.Tasks) })
		}),
		a.recordCommand(rename, 1, a.agentIDs, func(ctx context.Context, id string, args []string) error {
			return a.showAgent(a.svc.RenameAgent(ctx, id, strings.Join(args, "")))
		}),
		a.recordCommand(stop, 0, a.agentIDs, func(ctx context.Context, id string, _ []string) error { return a.showAgent(a.svc.CancelAgent(ctx, id)) }),
		a.deleteCommand(remove, a.agentIDs, func(ctx context.Context, id string) error { return a.svc.DeleteAgent(ctx, id) }),
	)
}

func (a *app) agentCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create --name NAME --role ROLE", Short: "Add an agent to the workspace, or to a run", Args: cobra.NoArgs,
		Example: "  routa agent create --name Reviewer --role GATE --run k3v9",
	}
	var request service.NewAgent
	c.Flags().StringVar(&request.Name, "name", "", "its `name`")
	choiceFlag(c, &request.Role, "role", "a specialist's id, or a `role`", core.Roles)
	choiceFlag(c, &request.ModelTier, "model-tier", "the `tier` of its model", core.Tiers)
	parentID := c.Flags().String("parent-id", "", "the `id` of its parent, whose run it joins")
	a.completeFlag(c, "parent-id", a.agentIDs)
	a.placeFlags(c)
	required(c, "name", "role")
	return a.databaseCommand(c, func(ctx context.Context, _ []string) error {
		at, err := a.place(c)
		if err != nil {
			return err
		}
		return a.showAgent(a.svc.CreateAgent(ctx, at, strings.TrimSpace(*parentID), request))
	})
}

func (a *app) agentSummaryCommand() *cobra.Command {
	c := &cobra.Command{Use: "summary ID", Short: "Show an agent with its last response and the files that it has touched", Example: "  routa agent summary p2c7w5hn3t6b"}
	return a.recordCommand(c, 0, a.agentIDs, func(ctx context.Context, id string, _ []string) error {
		agent, _, err := a.svc.Agent(ctx, id)
		if err != nil {
			return err
		}
		summary, err := a.svc.AgentSummary(ctx, id)
		if err != nil {
			return err
		}
		return a.show(object{"agent": agent, "summary": summary}, func() string {
			files := strings.Join(summary.FilesTouched, "\n")
			if summary.MoreFiles > 0 {
				files += fmt.Sprintf("\nand %d more", summary.MoreFiles)
			}
			return agentFacts(agent, summary.Tasks) + facts("Files", files, "Last said", summary.LastResponse)
		})
	})
}

func (a *app) agentConversationCommand() *cobra.Command {
	c := &cobra.Command{Use: "conversation ID", Short: "Show what an agent was told, and what it said", Example: "  routa agent conversation p2c7w5hn3t6b --last 4"}
	var query service.ConversationQuery
	c.Flags().IntVar(&query.LastN, "last", 0, "show only the last `N` messages")
	c.Flags().BoolVar(&query.ToolCalls, "tool-calls", false, "show its tool calls too")
	return a.recordCommand(c, 0, a.agentIDs, func(ctx context.Context, id string, _ []string) error {
		query.AgentID = id
		messages, _, err := a.svc.Conversation(ctx, query)
		if err != nil {
			return err
		}
		return showPage(a, "messages", messages, "", func(messages []core.Utterance) string {
			var b strings.Builder
			for _, m := range messages {
				fmt.Fprintf(&b, "%s\n%s\n", term.Strong.Render(fmt.Sprintf("%s, turn %d", m.Role, m.Turn)), term.Indent("  ", m.Content))
			}
			return b.String()
		})
	})
}

func (a *app) agentMessageCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "message ID TEXT", Short: "Have an agent prompted with your words, and carry its run on if nothing else does",
		Example: `  routa agent message p2c7w5hn3t6b "Use the csv package"`,
	}
	readOptions := optionFlags(c)
	return a.recordCommand(c, 1, a.agentIDs, func(ctx context.Context, id string, args []string) error {
		if len(args) == 0 {
			return usagef(`a message needs its text: routa agent message ID "your words"`)
		}
		options, badOption := readOptions()
		text, unreadable := textOrStdin(args[0])
		agent, state, unknown := a.svc.Agent(ctx, id)
		if err := cmp.Or(badOption, unreadable, unknown); err != nil {
			return err
		}
		seen, err := a.svc.LastEvent(ctx, agent.WorkspaceID)
		if err != nil {
			return err
		}
		if err := a.svc.MessageAgent(ctx, id, text, options); err != nil {
			return err
		}
		return a.carryWith(ctx, &state.Run, seen, options)
	})
}

func (a *app) showAgent(agent *core.Agent, err error) error {
	if err != nil {
		return err
	}
	return a.show(object{"agent": agent}, func() string { return agentFacts(agent, nil) })
}

func agentFacts(agent *core.Agent, tasks []service.TaskRef) string {
	var lines []string
	for _, task := range tasks {
		lines = append(lines, fmt.Sprintf("%s  %s  %s", task.ID, task.Status, task.Title))
	}
	return facts(
		"Agent", agent.ID, "Name", agent.Name, "Role", string(agent.Role), "Status", string(agent.Status), "Activity", agent.Activity,
		"Run", agent.RunID, "Parent", agent.ParentID, "Specialist", agent.Metadata.Specialist, "Provider", agent.Provider, "Model", agent.Model,
		"Tasks", strings.Join(lines, "\n"),
	)
}
