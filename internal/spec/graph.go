package spec

import (
	"math/big"
	"slices"
	"strings"

	"routa/internal/core"
)

// order reports each cycle. For each task it returns the set, by index, of all that it waits for.
func (r *reader) order() (waitsFor []big.Int) {
	index := map[string]int{}
	for i, t := range r.tasks {
		index[t.Title] = i
	}
	waitsFor = make([]big.Int, len(r.tasks))
	visited, inCycle := make([]bool, len(r.tasks)), make([]bool, len(r.tasks))
	onPath := map[int]int{}
	var path []string
	var visit func(i int)
	visit = func(i int) {
		visited[i], onPath[i], path = true, len(path), append(path, quote(r.tasks[i].Title))
		for _, title := range r.tasks[i].DependsOn {
			j, ok := index[title]
			if !ok {
				continue
			}
			if start, ok := onPath[j]; ok && !inCycle[j] {
				inCycle[j] = true
				cycle := strings.Join(slices.Concat(path[start:], path[start:start+1]), " → ")
				r.problem(r.tasks[j].line, "the dependencies form a cycle: %s. Remove one of them", core.OneLine(core.ClipMiddle(cycle, 1000)))
			}
			if !visited[j] {
				visit(j)
			}
			waitsFor[i].SetBit(waitsFor[i].Or(&waitsFor[i], &waitsFor[j]), j, 1)
		}
		delete(onPath, i)
		path = path[:len(path)-1]
	}
	for i := range r.tasks {
		if !visited[i] {
			visit(i)
		}
	}
	return waitsFor
}
