package lsp

import (
	"context"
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
}

// document is an open file. The read loop only applies edits to its text and queues them.
// Whoever next needs the analysis catches it up.
type document struct {
	uri uri.URI

	inbox   sync.Mutex // guards the next three; it is never held for long
	latest  snapshot
	pending []source.Edit // from checked to latest
	dirty   bool          // a goroutine is on its way to publish

	outbox sync.Mutex // held while publishing, so that nothing is published after a close
	closed bool

	analysis    sync.Mutex // guards the rest
	checked     snapshot
	core        *workspace.Document
	diagnostics []*diag.Diagnostic
}

func (s *server) snapshotOf(target uri.URI) (snapshot, error) {
	d := s.documents[target]
	if d == nil {
		return snapshot{}, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s is not open", target)
	}
	return d.latest, nil // Only the read loop, which this is, changes it.
}

// catchUp checks the latest text. The caller holds the analysis lock.
func (d *document) catchUp() {
	d.inbox.Lock()
	latest, edits := d.latest, d.pending
	d.pending = nil
	d.inbox.Unlock()
	if d.core == nil {
		d.core = workspace.OpenText(latest.text)
	} else if len(edits) > 0 {
		d.core.Edit(edits...)
	} else {
		d.checked = latest
		return
	}
	d.checked, d.diagnostics = latest, d.core.Diagnostics()
}

// read returns work that runs a brief query on the analysis of a document as it is now.
func (s *server) read(target uri.URI, query func(context.Context, snapshot) (any, error)) (any, error) {
	at, err := s.snapshotOf(target)
	if err != nil {
		return nil, err
	}
	return work(func(ctx context.Context) (any, error) {
		at.analysis.Lock()
		defer at.analysis.Unlock()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if at.catchUp(); at.checked.revision != at.revision {
			return nil, protocol.ErrContentModified
		}
		return query(ctx, at)
	}), nil
}
