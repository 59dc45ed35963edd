package lsp

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/diag"
	"irls/internal/source"
	"irls/internal/workspace"
)

// snapshot is a version of a document's text.
type snapshot struct {
	*document
	mapper
	version  int32 // the client's
	revision int   // ours, which always grows
	*tenure
}

// tenure is the time for which a version is the latest.
type tenure struct {
	current  context.Context // ends when the next edit arrives, or the document is closed
	end      context.CancelFunc
	analysed chan struct{} // closed once the version's diagnostics are known
	kernels  sync.Map      // of long functions: from workspace.Request to kernelAnswer
}

func newTenure(root context.Context) *tenure {
	current, end := context.WithCancel(root)
	return &tenure{current: current, end: end, analysed: make(chan struct{})}
}

// document is an open file. The read loop only applies edits to its text and queues them.
// One goroutine at a time catches the analysis up and publishes it; queries wait for that.
type document struct {
	key      uri.URI           // canonical, as is each URI that the library decodes
	uri      uri.URI           // as the client spells it, since a client may compare it as a string
	language *documentLanguage // guards itself

	inbox      sync.Mutex // guards the next four; it is never held for long
	latest     snapshot
	pending    []source.Edit // from checked to latest
	stale      bool          // the diagnostics must be published again
	publishing bool          // a goroutine is seeing to that

	outbox sync.Mutex // held while publishing, so that nothing is published after a close
	closed bool

	colours   colourMemory // guards itself
	attention attention    // so does this

	lowering sync.Mutex // held while a long function's kernels are found, which takes a second analysis

	analysis    sync.Mutex // guards the rest
	checked     snapshot
	core        *workspace.Document
	diagnostics []*diag.Diagnostic // without the warnings that are turned off
}

func (s *server) snapshotOf(target uri.URI) (snapshot, error) {
	d := s.documents[target]
	if d == nil {
		return snapshot{}, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s is not open", target)
	}
	return d.latest, nil // Only the read loop, which this is, changes it.
}

// read returns work that runs a query on the analysis of a document as it is now.
func (s *server) read(target uri.URI, query func(context.Context, snapshot) (any, error)) (any, error) {
	return s.onLatest(target, func(ctx context.Context, at snapshot) (result any, err error) {
		err = at.inspect(ctx, func() error {
			result, err = query(ctx, at)
			return err
		})
		return result, err
	})
}

// onLatest returns work on a document as it is now. The next edit cancels it, so that
// diagnostics never wait for an answer that is out of date.
func (s *server) onLatest(target uri.URI, answer func(context.Context, snapshot) (any, error)) (any, error) {
	at, err := s.snapshotOf(target)
	if err != nil {
		return nil, err
	}
	return work(func(request context.Context) (any, error) {
		ctx, cancel := context.WithCancel(request)
		defer cancel()
		defer context.AfterFunc(at.current, cancel)()
		result, err := answer(ctx, at)
		if errors.Is(err, context.Canceled) && request.Err() == nil && at.current.Err() != nil {
			return nil, protocol.ErrContentModified
		}
		return result, err
	}), nil
}

// inspect runs a query that uses the analysis, if that can still be of this version.
func (at snapshot) inspect(ctx context.Context, query func() error) error {
	select {
	case <-at.analysed:
	case <-at.current.Done(): // A version inside a burst is never analysed.
		return at.current.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
	at.analysis.Lock()
	defer at.analysis.Unlock()
	// A tenure ends before the next edit is queued, so until then the analysis has not moved on.
	if err := cmp.Or(at.current.Err(), ctx.Err()); err != nil {
		return err
	}
	return query()
}
