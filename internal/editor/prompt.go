package editor

import (
	"cmp"
	"net/url"
	"strings"

	"routa/internal/brief"
	"routa/internal/core"
)

// block is a piece of a prompt.
type block struct {
	Type, Text, URI string
	Resource        struct{ URI, Text string }
}

// textOf joins a prompt's blocks, with what the user has attached at the end.
func textOf(blocks []block, root string) (string, error) {
	var words, attached strings.Builder
	for i, b := range blocks {
		switch b.Type {
		case "text":
			if i > 0 && blocks[i-1].Type == "text" {
				words.WriteString("\n\n")
			}
			words.WriteString(b.Text)
		case "resource", "resource_link":
			name := brief.Code(nameOf(cmp.Or(b.URI, b.Resource.URI), root))
			words.WriteString(name)
			if b.Resource.Text != "" {
				attached.WriteString("\n\n" + name + ":\n" + brief.Fenced(b.Resource.Text))
			}
		default:
			return "", core.Errorf(core.Invalid, "Routa reads text and files, not %q. Send the prompt without it", core.Clip(b.Type, 80))
		}
	}
	text := words.String() + attached.String()
	return text, core.Require("prompt", text, core.MaxTextBytes)
}

// nameOf names a file from the repository's root, since each agent has its own copy.
func nameOf(uri, root string) string {
	file, err := url.Parse(uri)
	if err != nil || file.Scheme != "file" {
		return uri
	}
	return strings.TrimSuffix(strings.TrimPrefix(file.Path, root+"/")+"#"+file.Fragment, "#")
}
