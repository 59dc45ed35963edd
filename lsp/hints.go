package lsp

import (
	"context"

	"go.lsp.dev/protocol"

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
	mostKernelLines = 20_000 // A longer range gets only types.
)

func (s *server) inlayHints(params *protocol.InlayHintParams) (any, error) {
	chosen := s.settings.Load()
	return s.onLatest(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		wanted, kinds, hints := at.span(params.Range), chosen.hints, []protocol.InlayHint{}
		first, _ := at.text.Position(wanted.Start)
		last, _ := at.text.Position(wanted.End)
		kinds.Kernels = kinds.Kernels && last-first <= mostKernelLines
		for line := first; line <= last; line += hintLinesAtOnce {
			lines := source.Span{Start: at.text.Line(line).Start, End: at.text.Line(min(line+hintLinesAtOnce, last+1)).Start}
			var found []workspace.Hint
			if err := at.inspect(ctx, func() (err error) {
				found, err = at.core.Hints(ctx, lines, kinds, chosen.arch)
				return err
			}); err != nil {
				return nil, s.failure(at, err)
			}
			for _, hint := range found {
				if wanted.Start <= hint.Offset && hint.Offset <= wanted.End {
					hints = append(hints, at.inlayHint(hint))
				}
			}
		}
		return hints, nil
	})
}

func (at snapshot) inlayHint(hint workspace.Hint) protocol.InlayHint {
	converted := protocol.InlayHint{Position: at.position(hint.Offset), Label: protocol.String(hint.Label)}
	if hint.IsType {
		converted.Kind = protocol.InlayHintKindType
	} else {
		converted.Tooltip, converted.PaddingLeft = protocol.String(hint.Tooltip), new(true)
	}
	return converted
}
