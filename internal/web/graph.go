package web

import (
	"cmp"
	"fmt"
	"slices"

	"routa/internal/core"
	"routa/internal/service"
)

const (
	nodeWidth, nodeHeight = 216, 50
	columnGap, rowGap     = 64, 14
)

type graph struct {
	Nodes         []node
	Edges         []edge
	Width, Height int
}

type node struct {
	*core.Task
	X, Y int
}

type edge struct {
	Path string
	Met  bool
}

// layOut puts each task in the column after its dependencies, as level with them as there is room for.
func layOut(state *core.State) (g graph) {
	byTitle, placed := state.ByTitle(), map[string]node{}
	level := func(task *core.Task) (y int) {
		for _, id := range task.Dependencies {
			y += placed[id].Y
		}
		return y / max(1, len(task.Dependencies))
	}
	for column, wave := range state.Plan().Waves() {
		var tasks []*core.Task
		for _, block := range wave {
			tasks = append(tasks, byTitle[core.TitleKey(block.Title)])
		}
		slices.SortStableFunc(tasks, func(a, b *core.Task) int { return cmp.Compare(level(a), level(b)) })
		free := 0
		for _, task := range tasks {
			n := node{task, column * (nodeWidth + columnGap), max(free, level(task))}
			for _, id := range task.Dependencies {
				if from, shown := placed[id]; shown {
					g.Edges = append(g.Edges, edge{curve(from, n), from.HasLanded()})
				}
			}
			g.Nodes, placed[task.ID], free = append(g.Nodes, n), n, n.Y+nodeHeight+rowGap
			g.Width, g.Height = n.X+nodeWidth, max(g.Height, n.Y+nodeHeight)
		}
	}
	return g
}

func curve(from, to node) string {
	x1, y1, x2, y2 := from.X+nodeWidth, from.Y+nodeHeight/2, to.X, to.Y+nodeHeight/2
	return fmt.Sprintf("M%d %dC%d %d %d %d %d %dm-6 -4l6 4l-6 4", x1, y1, x1+columnGap/2, y1, x2-columnGap/2, y2, x2, y2)
}

func noteOf(task *core.Task) service.NoteKey {
	return service.NoteKey{WorkspaceID: task.WorkspaceID, RunID: task.RunID, ID: task.NoteID()}
}
