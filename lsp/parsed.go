package lsp

import (
	"context"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/syntax"
)

// readParsed returns work that runs a query on the statements of a document, however long it
// takes: they are immutable, so it holds no lock. The answer for a refused text is null.
func (s *server) readParsed(target uri.URI, query func(context.Context, snapshot, *syntax.File) (any, error)) (any, error) {
	return s.onLatest(target, func(ctx context.Context, at snapshot) (any, error) {
		var file *syntax.File
		err := at.inspect(ctx, func() error {
			file = at.core.Parsed()
			return nil
		})
		if err != nil || file == nil {
			return nil, err
		}
		return query(ctx, at, file)
	})
}

// A pacer converts offsets that never go back. Unlike its mapper, it reads a long line only once.
type pacer struct {
	mapper
	at      int32
	reached protocol.Position
	rest    string // of the piece of text that it is in
}

func (m mapper) paceFrom(offset int32) *pacer {
	return &pacer{mapper: m, at: offset, reached: m.position(offset)}
}

func (p *pacer) advance(offset int32) protocol.Position {
	for p.at < offset {
		if p.rest == "" {
			piece, start := p.text.Piece(p.at)
			p.rest = piece[p.at-start:]
		}
		passed := p.rest[:min(len(p.rest), int(offset-p.at))]
		p.at, p.rest = p.at+int32(len(passed)), p.rest[len(passed):]
		if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
			p.reached = protocol.Position{Line: p.reached.Line + uint32(strings.Count(passed, "\n"))}
			passed = passed[i+1:]
		}
		if p.utf8 {
			p.reached.Character += uint32(len(passed))
			continue
		}
		for _, r := range passed {
			p.reached.Character += uint32(utf16.RuneLen(r))
		}
	}
	return p.reached
}
