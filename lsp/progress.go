package lsp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

// patience is how long work runs before the server shows it of its own accord, so that quick work does not flicker.
const patience = 250 * time.Millisecond

// progress shows a piece of work in the editor, with a button that cancels it.
type progress struct {
	server *server
	title  string
	cancel context.CancelFunc

	mu      sync.Mutex             // guards the rest, and keeps the messages in order
	token   protocol.ProgressToken // nil unless the work is being shown
	stage   string
	untrack func()
	ended   bool
}

// startProgress uses the request's token, which may be nil. The work must run in the context that it returns.
func (s *server) startProgress(ctx context.Context, token protocol.ProgressToken, title string) (context.Context, *progress) {
	ctx, cancel := context.WithCancel(ctx)
	p := &progress{server: s, title: title, cancel: cancel}
	if token != nil {
		p.begin(token)
	} else if s.abilities.progress {
		timer := time.AfterFunc(patience, p.create)
		context.AfterFunc(ctx, func() { timer.Stop() })
	}
	return ctx, p
}

func (p *progress) create() {
	s := p.server
	token := protocol.String(fmt.Sprint("irls-", s.tokens.Add(1)))
	if err := s.client.WorkDoneProgressCreate(s.root, &protocol.WorkDoneProgressCreateParams{Token: token}); err != nil {
		s.logFailure("show progress", err)
		return
	}
	p.begin(token)
}

func (p *progress) begin(token protocol.ProgressToken) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.token, p.untrack = token, p.server.track(token, p.cancel)
	p.send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: p.title, Message: &p.stage, Cancellable: new(true)})
	if p.ended { // while the token was being made; a client holds on to one until its end
		p.finish()
	}
}

// report names the stage that the work has reached.
func (p *progress) report(stage string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stage = stage; p.token != nil {
		p.send(&protocol.WorkDoneProgressReport{Kind: "report", Message: &stage})
	}
}

func (p *progress) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cancel()
	if p.ended = true; p.token != nil {
		p.finish()
	}
}

func (p *progress) finish() {
	p.untrack()
	p.send(&protocol.WorkDoneProgressEnd{Kind: "end"})
}

func (p *progress) send(value any) {
	s := p.server
	raw, _ := protocol.Marshal(value) // Plain values cannot fail.
	s.logFailure("show progress", s.client.Progress(s.root, &protocol.ProgressParams{Token: p.token, Value: raw}))
}

func (s *server) cancelProgress(params *protocol.WorkDoneProgressCancelParams) (any, error) {
	s.interrupt(params.Token)
	return nil, nil
}
