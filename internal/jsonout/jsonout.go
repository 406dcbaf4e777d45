// Package jsonout writes the JSON that leaves Routa. It is what encoding/json writes, except that an
// empty list or object is never null, and that no escape is spent on HTML.
package jsonout

import (
	"bufio"
	v1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
)

var options = json.JoinOptions(v1.DefaultOptionsV1(), json.FormatNilSliceAsNull(false), json.FormatNilMapAsNull(false), jsontext.EscapeForHTML(false))

// Marshal returns a value as compact JSON.
func Marshal(value any) ([]byte, error) { return json.Marshal(value, options) }

// Write writes a value as one line. A short one goes in one piece, and a long one is never held whole.
func Write(w io.Writer, value any) error {
	pieces := bufio.NewWriterSize(w, 64<<10)
	if err := json.MarshalEncode(jsontext.NewEncoder(pieces, options), value); err != nil {
		return err
	}
	return pieces.Flush()
}
