package rest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"routa/internal/core"
)

var statuses = map[core.Code]int{
	core.Invalid:      http.StatusBadRequest,
	core.NotFound:     http.StatusNotFound,
	core.Conflict:     http.StatusConflict,
	core.Unauthorized: http.StatusUnauthorized,
	core.Forbidden:    http.StatusForbidden,
	core.Internal:     http.StatusInternalServerError,
}

// apiError is the body of every answer that is an error.
type apiError struct {
	Message string `json:"error"`
	status  int
}

func (e *apiError) Error() string               { return e.Message }
func (e *apiError) GetStatus() int              { return e.status }
func (e *apiError) write(w http.ResponseWriter) { writeJSON(w, e.status, e) }

func refusal(status int, format string, args ...any) *apiError {
	return &apiError{fmt.Sprintf(format, args...), status}
}

func tooLarge() *apiError {
	return refusal(http.StatusRequestEntityTooLarge, "The body is too large: the limit is %d bytes. Shorten or split it", core.MaxBodyBytes)
}

// errorOf translates an error of the service, and logs one that is not the caller's doing.
func errorOf(ctx context.Context, logger *slog.Logger, err error) *apiError {
	code := core.CodeOf(err)
	if code == core.Internal && ctx.Err() == nil {
		logger.ErrorContext(ctx, "a request failed", "error", err)
	}
	return &apiError{err.Error(), statuses[code]}
}

func init() { huma.NewError = humaError }

// humaError words what huma finds wrong with a request, without repeating its values.
func humaError(status int, message string, causes ...error) huma.StatusError {
	const maxCauses = 5
	switch status {
	case http.StatusRequestEntityTooLarge:
		return tooLarge()
	case http.StatusUnprocessableEntity:
		status = http.StatusBadRequest
	}
	var parts []string
	for _, cause := range causes[:min(len(causes), maxCauses)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			field := detail.Location
			if _, inner, nested := strings.Cut(field, "."); nested { // such as body.title
				field = inner
			}
			parts = append(parts, core.Clip(field, 80)+": "+core.Clip(detail.Message, 200))
		}
	}
	if len(parts) > 0 {
		message = strings.Join(parts, "; ")
	}
	return &apiError{message, status}
}
