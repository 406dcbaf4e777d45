package acp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"routa/internal/core"
)

// Version is the version of ACP that Routa speaks, on either side.
const Version = 1

var (
	startTimeout    = 35 * time.Second
	downloadTimeout = 5 * time.Minute // npx may have to fetch the adapter first
)

type capabilities struct {
	LoadSession bool `json:"loadSession"`
	MCP         struct {
		HTTP bool `json:"http"`
	} `json:"mcpCapabilities"`
	Session struct {
		Resume       *struct{} `json:"resume"`
		SystemPrompt *struct{} `json:"systemPrompt"`
	} `json:"sessionCapabilities"`
	Auth struct {
		Status *struct{} `json:"status"`
	} `json:"auth"`
}

// Start runs an agent and opens its session. ctx bounds only the start.
func Start(ctx context.Context, o Options) (*Session, error) {
	s, err := start(ctx, o)
	if err != nil && o.SessionID != "" && ctx.Err() == nil {
		// An agent may refuse, crash or hang on its old session; a new process is rid of all three.
		if _, lost := errors.AsType[lostSession](err); lost {
			o.SessionID = ""
			return start(ctx, o)
		}
	}
	return s, err
}

// lostSession is a failure to continue a session.
type lostSession struct{ error }

func start(ctx context.Context, o Options) (*Session, error) {
	s, err := launch(o)
	if err != nil {
		return nil, err
	}
	timeout := startTimeout
	if slices.Contains(o.Provider.Command, o.Provider.adapter) && o.Provider.adapter != "" {
		timeout = downloadTimeout
	}
	bounded, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	clock, began := time.AfterFunc(timeout, func() { cancel(fmt.Errorf("no answer within %s", timeout)) }), time.Now()
	defer clock.Stop()
	err = s.open(bounded, func() error {
		if o.AwaitDir == nil || !clock.Stop() {
			return nil
		}
		left := timeout - time.Since(began)
		defer clock.Reset(left) // the wait is not the agent's
		return o.AwaitDir()
	})
	if err == nil {
		return s, nil
	}
	s.Close()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return nil, s.startError(err)
}

// open does the handshake. It offers neither fs nor terminal: they would run outside the sandbox.
func (s *Session) open(ctx context.Context, awaitDir func() error) error {
	agent := struct {
		Version int          `json:"protocolVersion"`
		Can     capabilities `json:"agentCapabilities"`
	}{Version: Version}
	err := s.rpc.call(ctx, "initialize", object{
		"protocolVersion":    Version,
		"clientCapabilities": object{},
		"clientInfo":         object{"name": "routa", "version": core.Version},
	}, &agent)
	if err != nil {
		return fmt.Errorf("initialize: %w", err)
	}
	if agent.Version != Version {
		return fmt.Errorf("it speaks ACP version %d, and Routa version %d", agent.Version, Version)
	}
	s.tellsLogin = agent.Can.Auth.Status != nil
	if err := awaitDir(); err != nil {
		return err
	}
	offer, err := s.openSession(ctx, agent.Can)
	if err != nil {
		return err
	}
	if err := s.setMode(ctx, offer); err != nil {
		return err
	}
	return s.setModel(ctx, offer)
}

// openSession sends the same settings to an old session as to a new one, since agents forget them.
// The history that a load replays comes outside any turn, and so is dropped.
func (s *Session) openSession(ctx context.Context, can capabilities) (offer settings, err error) {
	o := s.options
	params := object{"cwd": o.Dir, "mcpServers": o.Tools.servers(can.MCP.HTTP)}
	if meta := o.stance().meta; meta != "" {
		params["_meta"] = json.RawMessage(meta)
	}
	if s.TookSystemPrompt = can.Session.SystemPrompt != nil && o.SystemPrompt != ""; s.TookSystemPrompt {
		params["systemPrompt"] = object{"mode": "append", "content": textBlocks(o.SystemPrompt)}
	}

	if o.SessionID != "" && (can.Session.Resume != nil || can.LoadSession) {
		s.ID, s.Continued, params["sessionId"] = o.SessionID, true, o.SessionID
		method := "session/load"
		if can.Session.Resume != nil {
			method = "session/resume"
		}
		if err := s.rpc.call(ctx, method, params, &offer); err != nil {
			return offer, lostSession{err}
		}
		return offer, nil
	}

	if err := s.rpc.call(ctx, "session/new", params, &offer); err != nil {
		return offer, fmt.Errorf("session/new: %w", err)
	}
	if s.ID = offer.SessionID; s.ID == "" {
		return offer, errors.New("session/new gave no sessionId")
	}
	return offer, nil
}

func textBlocks(text string) []object { return []object{{"type": "text", "text": text}} }
