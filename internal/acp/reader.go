package acp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	"routa/internal/core"
)

// message is one line from the other side. Its params are typed so that a line is decoded once.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params struct {
		permissionRequest
		Update sessionUpdate `json:"update"`
	} `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *rpcError       `json:"error"`

	line []byte // valid only while the message is being handled
}

var errLineTooLong = fmt.Errorf("it wrote a line of more than %d MiB, which is the limit", core.MaxACPLineSize>>20)

// readMessages hands on each message, and each other line as noise, until r ends.
func readMessages(r io.Reader, handle func(*message), noise func(string)) error {
	lines := bufio.NewReaderSize(r, 16<<10)
	for {
		line, err := readLine(lines)
		if line = undecorated(line); len(line) > 0 {
			m := &message{line: line}
			if decode(line, m) == nil && (m.Method != "" || m.ID != nil) {
				handle(m)
			} else {
				noise(string(line))
			}
		}
		if err != nil {
			return err
		}
	}
}

// readLine, unlike a bufio.Scanner, neither searches a long line twice nor keeps its memory.
func readLine(r *bufio.Reader) ([]byte, error) {
	var parts [][]byte
	for size := 0; ; {
		part, err := r.ReadSlice('\n')
		if size += len(part); size > core.MaxACPLineSize {
			return nil, errLineTooLong
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			parts = append(parts, bytes.Clone(part))
		case parts == nil:
			return part, err
		default:
			return bytes.Join(append(parts, part), nil), err
		}
	}
}

var terminalCodes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\))`)

// undecorated drops the terminal codes and blanks that wrappers put around a line.
func undecorated(line []byte) []byte {
	if bytes.IndexByte(line, '\x1b') >= 0 {
		line = terminalCodes.ReplaceAll(line, nil)
	}
	return bytes.Trim(line, " \t\r\n\uFEFF")
}

// decode skips fields of an unexpected type, since agents differ in the details.
func decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}
