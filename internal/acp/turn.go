package acp

import (
	"context"
	"errors"
	"time"
)

// Result is how a turn ended.
type Result struct {
	StopReason                string
	InputTokens, OutputTokens int64
	HasTokens                 bool
}

// turn is the state of one prompt.
type turn struct {
	ctx       context.Context
	on        func(Update)
	tools     map[string]*toolState
	lastWork  time.Time // of the latest text or tool call
	lastText  string    // the latest chunk, where a failed turn gives its cause
	messageID string    // of the latest chunk that had one
	failed    bool      // codex flags a model error, then ends the turn normally
}

type usage struct {
	Input       int64 `json:"inputTokens"`
	CachedRead  int64 `json:"cachedReadTokens"`
	CachedWrite int64 `json:"cachedWriteTokens"`
	Output      int64 `json:"outputTokens"`
}

// cancelGrace is how long an agent has to end a turn that is cancelled.
var cancelGrace = time.Second

// Prompt runs one turn, however long it takes. It calls on for each update, in order, and never
// after it has returned. When ctx ends it cancels the turn and returns the cause; an agent that
// does not stop in time must then be closed, and refuses further prompts.
func (s *Session) Prompt(ctx context.Context, text string, on func(Update)) (Result, error) {
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	turnCtx, endTurn := context.WithCancel(ctx)
	defer endTurn()
	t := &turn{ctx: turnCtx, on: on, tools: map[string]*toolState{}, lastWork: time.Now()}
	if !s.inTurn.CompareAndSwap(false, true) {
		return Result{}, errors.New("the agent is still in its last turn")
	}
	s.setTurn(t)

	var reply struct {
		StopReason string `json:"stopReason"`
		Usage      *usage `json:"usage"`
	}
	response := s.rpc.request(ctx, "session/prompt", object{"sessionId": s.ID, "prompt": textBlocks(text)})
	err := s.rpc.await(ctx, response, &reply)
	cancelled := err != nil && ctx.Err() != nil
	s.inTurn.Store(cancelled && !s.cancel(response, &reply))
	s.setTurn(nil)

	result := Result{StopReason: reply.StopReason}
	if u := reply.Usage; u != nil {
		result.InputTokens, result.OutputTokens, result.HasTokens = u.Input+u.CachedRead+u.CachedWrite, u.Output, true
	}
	switch {
	case cancelled:
		return result, context.Cause(ctx)
	case err != nil:
		return result, s.explain(withLastWords(err, t.lastText), time.Since(t.lastWork))
	case t.failed:
		return result, s.modelError(t.lastText)
	}
	return result, nil
}

// cancel asks the agent to end its turn, and reports whether it did.
func (s *Session) cancel(response <-chan *message, reply any) bool {
	grace, stop := context.WithTimeout(context.Background(), cancelGrace)
	defer stop()
	s.rpc.send(grace, object{"method": "session/cancel", "params": object{"sessionId": s.ID}})
	return !errors.Is(s.rpc.await(grace, response, reply), context.DeadlineExceeded)
}

func (s *Session) setTurn(t *turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.turn = t
}
