package lsp

import (
	"context"
	"strings"

	"go.lsp.dev/protocol"

	"irls/internal/workspace"
)

func (s *server) hover(params *protocol.HoverParams) (any, error) {
	return s.read(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		description, err := at.core.Describe(ctx, at.offset(params.Position))
		if err != nil || description == nil {
			return nil, s.failure(at, err)
		}
		content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText}
		render := func(p workspace.Paragraph) string { return strings.TrimSuffix(p.Text, "\n") }
		if s.abilities.markdown {
			content.Kind, render = protocol.MarkupKindMarkdown, markdown
		}
		paragraphs := make([]string, len(description.Paragraphs))
		for i, p := range description.Paragraphs {
			paragraphs[i] = render(p)
		}
		content.Value = strings.Join(paragraphs, "\n\n")
		return &protocol.Hover{Contents: content, Range: new(at.rangeOf(description.Span))}, nil
	})
}

var markdownProse = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`, "$", `\$`, "\n", " ", "\r", " ")

// markdown keeps all that comes from the file as text.
func markdown(p workspace.Paragraph) string {
	if p.Language == "" {
		return markdownProse.Replace(p.Text)
	}
	longest, run := 2, 0
	for _, c := range []byte(p.Text) {
		if run++; c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + p.Language + "\n" + strings.TrimSuffix(p.Text, "\n") + "\n" + fence
}
