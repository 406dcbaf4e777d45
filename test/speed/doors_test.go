package speed

import (
	"bufio"
	"embed"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

// A door's file lists its operations, one a line, with its floor first. Beside a world's names, $N counts
// an operation's repeats, and $NEW is in turn each record that the last operation with a + has made.
//
//go:embed doors
var operations embed.FS

type door struct {
	name string
	use  func(w *world, first, rest string) (answer string)
}

// Those that add the most records come last.
var doors = []door{
	{"sse", (*world).readUntil},
	{"web", (*world).request},
	{"a2a", func(w *world, method, params string) string {
		if method == "GET" {
			return w.request(method, params)
		}
		c := client{w, w.server.url + "/api/a2a/rpc", w.server.header.Clone()}
		c.header.Set("A2A-Version", "1.0")
		return c.rpc(method, json.RawMessage(params))
	}},
	{"mcp", func(w *world, tool, arguments string) string {
		switch tool {
		case "ping":
			return w.lead.rpc(tool, json.RawMessage(arguments))
		case "report_to_parent", "get_my_task":
			return w.crafter.call(tool, json.RawMessage(arguments))
		}
		return w.lead.call(tool, json.RawMessage(arguments))
	}},
	{"rest", (*world).request},
	{"cli", func(w *world, command, args string) string {
		return w.command(strings.Fields(command + " " + args)...)
	}},
}

func (w *world) request(method, rest string) string {
	path, body, _ := strings.Cut(rest, " ")
	return w.server.send(method, path, body)
}

func (w *world) readUntil(path, text string) string {
	stream := w.server.open("GET", path, "")
	defer stream.Close()
	for line, lines := "", bufio.NewReader(stream); !strings.Contains(line, text); {
		var err error
		line, err = lines.ReadString('\n')
		w.must(err)
	}
	return ""
}

func (d door) operations() []string {
	text, _ := operations.ReadFile("doors/" + d.name + ".txt") // it is embedded
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// timeAll gives the median of each operation.
func (d door) timeAll(w *world) (medians []time.Duration) {
	var made []string
	for _, line := range d.operations() {
		line, makes := strings.CutPrefix(line, "+")
		least, most := scaled(3, 1), scaled(15, 1)
		if makes {
			made = nil
		} else if strings.Contains(line, "$NEW") {
			least, most = len(made), len(made)
		}
		var took samples
		for began := time.Now(); len(took) < least || len(took) < most && time.Since(began) < 30*time.Millisecond; {
			filled := w.names.Replace(line)
			if strings.Contains(line, "$NEW") {
				filled = strings.ReplaceAll(filled, "$NEW", made[len(took)])
			}
			first, rest, _ := strings.Cut(strings.ReplaceAll(filled, "$N", fmt.Sprint(len(took))), " ")
			var answer string
			if took = append(took, timed(func() { answer = d.use(w, first, rest) })); makes {
				made = append(made, idIn(answer))
			}
		}
		medians = append(medians, took.median())
	}
	return medians
}

// everyDoor prints each operation in a small world and a large one, on each database.
func everyDoor(t *testing.T) {
	type column struct{ door, driver string }
	results := map[column][][]time.Duration{} // small, then large
	var chosenDoors []door
	for _, d := range doors {
		if chosen(t, "doors-"+d.name) {
			chosenDoors = append(chosenDoors, d)
		}
	}
	if len(chosenDoors) == 0 {
		return
	}
	for _, driver := range drivers(t) {
		for _, n := range []size{small, scaled(large, small)} {
			if !t.Run("doors on "+driver, func(t *testing.T) {
				w := newWorld(newBench(t, "doors", driver, randomFor("doors")), n)
				for _, d := range chosenDoors {
					results[column{d.name, driver}] = append(results[column{d.name, driver}], d.timeAll(w))
				}
			}) || len(results[column{chosenDoors[0].name, driver}]) == 0 {
				return
			}
		}
	}

	fmt.Printf("\nEvery door. The first line of each is its floor.\nSmall: %+v\nLarge: %+v\n", small, scaled(large, small))
	for _, d := range chosenDoors {
		fmt.Printf("\n%-70s", "doors-"+d.name)
		for _, driver := range drivers(t) {
			fmt.Printf("%17s %10s %8s %8s", driver+", small", "large", "growth", "÷ floor")
		}
		for i, line := range d.operations() {
			fmt.Printf("\n%-70.70s", strings.TrimPrefix(line, "+"))
			for _, driver := range drivers(t) {
				few, many := results[column{d.name, driver}][0], results[column{d.name, driver}][1]
				fmt.Printf("%17v %10v %8v %8v", wall(few[i]), wall(many[i]), floors(many[i].Seconds()/few[i].Seconds()), floors(many[i].Seconds()/many[0].Seconds()))
			}
		}
		fmt.Println()
	}
}

var idField = regexp.MustCompile(`"(?:id|taskId|agentId|subscriptionId)\\?": ?\\?"([^"\\]+)`)

// idIn finds the first id in an answer.
func idIn(answer string) string { return idField.FindStringSubmatch(answer)[1] }
