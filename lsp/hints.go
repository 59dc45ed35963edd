package lsp

import (
	"context"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/source"
	"irls/internal/workspace"
)

func init() {
	addFeature(map[string]method{"textDocument/inlayHint": typed((*server).inlayHints)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.InlayHintProvider = protocol.Boolean(true)
		})
}

// Neovim asks for the hints of the whole file after each edit, and those for kernels take lowering.
const (
	hintLinesAtOnce = 64     // Other queries get their turn in between.
	mostKernelLines = 20_000 // A longer range gets kernels only around the user's place.
	nearLines       = 2000   // on each side of it
)

func (s *server) inlayHints(params *protocol.InlayHintParams) (any, error) {
	chosen := s.settings.Load()
	return s.onLatest(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		wanted, hints, places := at.span(params.Range), []protocol.InlayHint{}, at.pace()
		first, _ := at.text.Position(wanted.Start)
		last, _ := at.text.Position(wanted.End)
		lowerFrom, lowerTo := first, last
		if chosen.hints.Kernels && last-first > mostKernelLines {
			lowerFrom, lowerTo = at.attention.window(last)
		}
		for line := first; line <= last; line += hintLinesAtOnce {
			lines := source.Span{Start: at.text.Line(line).Start, End: at.text.Line(min(line+hintLinesAtOnce, last+1)).Start}
			kinds := chosen.hints
			kinds.Kernels = kinds.Kernels && lowerFrom < line+hintLinesAtOnce && line <= lowerTo
			var found []workspace.Hint
			if err := at.inspect(ctx, func() (err error) {
				found, err = at.core.Hints(ctx, lines, kinds, chosen.arch)
				return err
			}); err != nil {
				return nil, s.failure(at, err)
			}
			for _, hint := range found {
				if wanted.Start <= hint.Offset && hint.Offset <= wanted.End {
					hints = append(hints, places.inlayHint(hint))
				}
			}
		}
		return hints, nil
	})
}

// attention is where the user is in a document, as far as edits and queries tell. No message gives the viewport.
type attention struct {
	mu       sync.Mutex
	line     int32
	hintedAt *int32 // the middle of the last window, until the user leaves it
}

// window returns the lines whose kernels get hints, in a range that ends at a line.
func (a *attention) window(last int32) (from, to int32) {
	a.mu.Lock()
	defer a.mu.Unlock()
	middle := min(a.line, last)
	a.hintedAt = &middle
	return middle - nearLines, middle + nearLines
}

// moveTo reports whether the user has come near the edge of the last window, or left it.
func (a *attention) moveTo(line int32) (left bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.line = line; a.hintedAt == nil || max(line-*a.hintedAt, *a.hintedAt-line) < nearLines*9/10 {
		return false
	}
	a.hintedAt = nil
	return true
}

// attend notes that the user is at a position, and has the client ask again if the hints do not reach there.
// It runs on the read loop.
func (s *server) attend(target uri.URI, at protocol.Position) {
	if d := s.documents[target]; d != nil && d.attention.moveTo(int32(min(at.Line, source.MaxSize))) {
		s.refreshHints()
	}
}

func (s *server) refreshHints() {
	if s.abilities.refreshesHints {
		go func() { s.logFailure("refresh the hints", s.client.InlayHintRefresh(s.root)) }()
	}
}

func (p *pacer) inlayHint(hint workspace.Hint) protocol.InlayHint {
	converted := protocol.InlayHint{Position: p.position(hint.Offset), Label: protocol.String(hint.Label)}
	if hint.IsType {
		converted.Kind = protocol.InlayHintKindType
	} else {
		converted.Tooltip, converted.PaddingLeft = protocol.String(hint.Tooltip), new(true)
	}
	return converted
}
