package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/kir"
	"irls/internal/workspace"
)

const (
	exportCommand               = "irls.exportCuda"
	requestFailed jsonrpc2.Code = -32803
)

// functionParams names a function of an open document.
type functionParams struct {
	URI      uri.URI `json:"uri"`
	Function string  `json:"function"`
	// Line, from 0, tells apart functions of one name in different parts or modules.
	Line          *uint32                `json:"line,omitzero"`
	WorkDoneToken protocol.ProgressToken `json:"workDoneToken,omitzero"`
}

type compiler func(*workspace.Document, context.Context, workspace.Request) (kir.Listing, error)

// compile returns work that compiles a function. It checks the text afresh, so that it holds
// no lock and however long it takes, diagnostics do not wait.
func (s *server) compile(params *functionParams, compile compiler, finish func(context.Context, kir.Listing) (any, error)) (any, error) {
	at, err := s.snapshotOf(params.URI)
	if err != nil {
		return nil, err
	}
	request := workspace.Request{Func: params.Function, Arch: s.settings.Load().arch, SourceName: path.Base(at.key.Path())}
	if params.Line != nil {
		request.Near = at.offset(protocol.Position{Line: *params.Line, Character: math.MaxUint32}) - 1 // the line's last byte
	}
	return work(func(ctx context.Context) (any, error) {
		ctx, progress := s.startProgress(ctx, params.WorkDoneToken, "Compiling "+cmp.Or(params.Function, request.SourceName))
		defer progress.end()
		// Text that is being typed mostly has errors, and the live analysis knows them, unless it has moved on.
		if err := at.inspect(ctx, func() error { return at.core.Admits(request) }); err != nil && !errors.Is(err, context.Canceled) {
			return nil, s.failure(at, err)
		}
		listing, err := compile(progress.checkAfresh(at), ctx, request)
		if err = cmp.Or(ctx.Err(), err); err != nil { // A cancelled export must write nothing.
			return nil, s.failure(at, err)
		}
		return finish(ctx, listing)
	}), nil
}

// checkAfresh returns an analysis of a version that nothing else uses, for lowering.
func (p *progress) checkAfresh(at snapshot) *workspace.Document {
	p.report("checking")
	defer p.report("lowering")
	return workspace.OpenIn(at.text, at.language.current())
}

// failure turns an error of the core, which may be nil, into one of the protocol.
func (s *server) failure(at snapshot, err error) error {
	var refusal *workspace.Refusal
	var bug *workspace.Bug
	switch {
	case err == nil || errors.Is(err, context.Canceled):
		return err
	case errors.As(err, &bug):
		s.Log.Error("internal-error", "cause", bug.Cause, "stack", bug.Stack)
		return jsonrpc2.NewError(jsonrpc2.InternalError, "internal-error: "+bug.Error())
	case errors.As(err, &refusal):
		first := refusal.Diagnostics[0]
		return jsonrpc2.Errorf(requestFailed, "line %d: %s", at.position(first.Span.Start).Line+1, first.Message)
	}
	return jsonrpc2.NewError(jsonrpc2.InvalidParams, err.Error())
}

type listingResult struct {
	Text    string  `json:"text"`
	Origins [][]int `json:"origins"` // for each line of Text, the source lines that it comes from, from 0
}

func reply(_ context.Context, listing kir.Listing) (any, error) {
	result := listingResult{Text: listing.Text, Origins: make([][]int, len(listing.Origins))}
	for i, lines := range listing.Origins {
		for _, line := range lines {
			result.Origins[i] = append(result.Origins[i], line-1)
		}
	}
	return result, nil
}

func (s *server) kernelIR(params *functionParams) (any, error) {
	return s.compile(params, (*workspace.Document).KernelIR, reply)
}

func (s *server) cuda(params *functionParams) (any, error) {
	return s.compile(params, (*workspace.Document).CUDA, reply)
}

type exportResult struct {
	URI  uri.URI `json:"uri"`
	Text string  `json:"text"`
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) (any, error) {
	var target functionParams
	if params.Command != exportCommand || len(params.Arguments) != 1 || protocol.Unmarshal(params.Arguments[0], &target) != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, `the only command is `+exportCommand+`, with one argument {"uri": ..., "function": ...}`)
	}
	if target.URI.Scheme() != "file" {
		return nil, jsonrpc2.NewError(requestFailed, "save the file first: its CUDA is written beside it")
	}
	target.WorkDoneToken = params.WorkDoneToken
	return s.compile(&target, (*workspace.Document).CUDA, func(ctx context.Context, listing kir.Listing) (any, error) {
		saved, err := workspace.SaveBeside(target.URI.FsPath(), target.Function, listing.Text)
		if err != nil {
			return nil, jsonrpc2.NewError(requestFailed, err.Error())
		}
		go s.show(saved) // The reply must not wait for the user.
		return exportResult{uri.File(saved.Path), saved.Text}, nil
	})
}

func (s *server) show(saved workspace.Saved) {
	var err error
	message := "Wrote " + filepath.Base(saved.Path) + "."
	if saved.Spared != "" {
		message = fmt.Sprintf("%s is not as irls wrote it, so it was left alone. %s", filepath.Base(saved.Spared), message)
	}
	if saved.Spared != "" || !s.abilities.showDocument {
		err = s.client.ShowMessage(s.root, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: message})
	}
	if s.abilities.showDocument && err == nil {
		_, err = s.client.ShowDocument(s.root, &protocol.ShowDocumentParams{URI: uri.File(saved.Path), TakeFocus: new(true)})
	}
	s.logFailure("show the exported file", err)
}
