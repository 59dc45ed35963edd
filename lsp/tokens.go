package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"irls/internal/highlight"
	"irls/internal/source"
	"irls/syntax"
)

func init() {
	addFeature(map[string]method{
		"textDocument/semanticTokens/range":      typed((*server).tokensInRange),
		"textDocument/semanticTokens/full":       typed((*server).allTokens),
		"textDocument/semanticTokens/full/delta": typed((*server).changedTokens),
	}, func(client *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
		if legend := legendFor(client); len(legend.TokenTypes) > 0 {
			server.SemanticTokensProvider = &protocol.SemanticTokensOptions{
				Legend: legend.SemanticTokensLegend, Range: protocol.Boolean(true), Full: &protocol.SemanticTokensFullDelta{Delta: new(true)},
			}
		}
	})
}

// tokenTypes lists the types that suit each class, the best first.
var tokenTypes = [highlight.Classes][]string{
	highlight.Comment:   {"comment"},
	highlight.String:    {"string"},
	highlight.Number:    {"number"},
	highlight.Keyword:   {"keyword"},
	highlight.Operator:  {"operator"},
	highlight.Op:        {"method", "function", "keyword"},
	highlight.Value:     {"variable"},
	highlight.Parameter: {"parameter", "variable"},
	highlight.Block:     {"label", "namespace"},
	highlight.Symbol:    {"function"},
	highlight.Type:      {"type"},
	highlight.Dimension: {"typeParameter", "variable"},
	highlight.Key:       {"property"},
	highlight.Case:      {"enumMember", "keyword"},
	highlight.Attribute: {"decorator", "macro"},
	highlight.Alias:     {"macro"},
}

// legend holds the token types and modifiers that both sides know.
type legend struct {
	protocol.SemanticTokensLegend
	index       [highlight.Classes]int // in TokenTypes; -1 for a class that the client cannot show
	declaration uint32                 // the bit of that modifier, or 0
}

func legendFor(client *protocol.ClientCapabilities) *legend {
	var offered protocol.SemanticTokensClientCapabilities
	if client.TextDocument != nil {
		offered = client.TextDocument.SemanticTokens
	}
	l := &legend{}
	for class, suitable := range tokenTypes {
		l.index[class] = -1
		if i := slices.IndexFunc(suitable, func(name string) bool { return slices.Contains(offered.TokenTypes, name) }); i >= 0 {
			if !slices.Contains(l.TokenTypes, suitable[i]) {
				l.TokenTypes = append(l.TokenTypes, suitable[i])
			}
			l.index[class] = slices.Index(l.TokenTypes, suitable[i])
		}
	}
	if slices.Contains(offered.TokenModifiers, "declaration") {
		l.TokenModifiers, l.declaration = []string{"declaration"}, 1
	}
	return l
}

// A wireToken is the protocol's five numbers: the lines since the token before, the columns since
// that one or the line's start, the length, the type and the modifiers.
type wireToken [5]uint32

// A colourer encodes the tokens of one version.
type colourer struct {
	mapper
	*legend
	file *syntax.File
}

func (s *server) colour(document protocol.TextDocumentIdentifier, query func(context.Context, snapshot, colourer) (any, error)) (any, error) {
	legend := legendFor(&s.abilities.all)
	return s.readParsed(document.URI, func(ctx context.Context, at snapshot, file *syntax.File) (any, error) {
		return query(ctx, at, colourer{at.mapper, legend, file})
	})
}

// each visits the tokens of some whole lines, the first of which counts from the start of an earlier line.
func (c colourer) each(ctx context.Context, lines source.Span, earlier uint32, visit func(line uint32, token wireToken)) error {
	places, last := c.pace(), protocol.Position{Line: earlier}
	return highlight.Tokens(ctx, c.file, lines, func(t highlight.Token) {
		if c.index[t.Class] < 0 {
			return
		}
		start := places.position(t.Start)
		if start.Line > last.Line {
			last.Character = 0
		}
		token := wireToken{start.Line - last.Line, start.Character - last.Character, places.position(t.End).Character - start.Character, uint32(c.index[t.Class])}
		if t.Declares {
			token[4] = c.declaration
		}
		last = start
		visit(start.Line, token)
	})
}

func (c colourer) encode(ctx context.Context, lines source.Span, earlier uint32) (data []uint32, err error) {
	err = c.each(ctx, lines, earlier, func(_ uint32, token wireToken) { data = append(data, token[:]...) })
	return data, err
}

func (s *server) tokensInRange(params *protocol.SemanticTokensRangeParams) (any, error) {
	s.attend(params.TextDocument.URI, params.Range.Start)
	return s.colour(params.TextDocument, func(ctx context.Context, at snapshot, c colourer) (any, error) {
		data, err := c.encode(ctx, at.text.WholeLines(at.touched(params.Range)), 0)
		return &protocol.SemanticTokens{Data: data}, err
	})
}

func (s *server) allTokens(params *protocol.SemanticTokensParams) (any, error) {
	return s.changedTokens(&protocol.SemanticTokensDeltaParams{TextDocument: params.TextDocument})
}

func (s *server) changedTokens(params *protocol.SemanticTokensDeltaParams) (any, error) {
	return s.colour(params.TextDocument, func(ctx context.Context, at snapshot, c colourer) (any, error) {
		return at.colours.answer(ctx, c, params.PreviousResultID)
	})
}
