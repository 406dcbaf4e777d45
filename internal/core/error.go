package core

import (
	"errors"
	"fmt"
)

// Code classifies an Error. Each door maps the codes to its own statuses.
type Code string

const (
	Invalid      Code = "invalid"      // the input is wrong
	NotFound     Code = "not_found"    // the input names something that does not exist
	Conflict     Code = "conflict"     // the present state does not allow it
	Unauthorized Code = "unauthorized" // the caller is unknown
	Forbidden    Code = "forbidden"    // the caller may not
	Internal     Code = "internal"     // anything else
)

// Error is a failure that its reader can act on: the message names the cause and the next step.
type Error struct {
	Code    Code
	Message string
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an Error with the given code.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// CodeOf returns the code of an error. For nil, as for an error that is not ours, it is Internal.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}
