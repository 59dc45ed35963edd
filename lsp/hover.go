package lsp

import (
	"context"
	"regexp"
	"strings"

	"go.lsp.dev/protocol"

	"irls/internal/workspace"
)

func (s *server) hover(params *protocol.HoverParams) (any, error) {
	s.attend(params.TextDocument.URI, params.Position)
	arch := s.settings.Load().arch
	return s.read(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		var kernels []workspace.Paragraph
		description, function, err := at.core.Describe(ctx, at.offset(params.Position), arch)
		if function != nil {
			kernels, err = s.kernelsOf(ctx, at, function, arch)
		}
		if err != nil || description == nil {
			return nil, s.failure(at, err)
		}
		return &protocol.Hover{Contents: s.markup(append(description.Paragraphs, kernels...)), Range: new(at.rangeOf(description.Span))}, nil
	})
}

func (s *server) markup(paragraphs []workspace.Paragraph) *protocol.MarkupContent {
	kind, render := protocol.MarkupKindPlainText, func(p workspace.Paragraph) string { return strings.TrimSuffix(p.Text, "\n") }
	if s.abilities.markdown {
		kind, render = protocol.MarkupKindMarkdown, markdown
	}
	rendered := make([]string, len(paragraphs))
	for i, p := range paragraphs {
		rendered[i] = render(p)
	}
	return &protocol.MarkupContent{Kind: kind, Value: strings.Join(rendered, "\n\n")}
}

var markdownProse = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "~", `\~`, "$", `\$`, "\n", " ", "\r", " ")

// blockMarker matches a start that would make a comment a heading, a quotation or a list.
var blockMarker = regexp.MustCompile(`^(\d*)([-+#>.)])`)

// markdown keeps all that comes from the file as text.
func markdown(p workspace.Paragraph) string {
	if p.Language == "" {
		return blockMarker.ReplaceAllString(markdownProse.Replace(p.Text), `$1\$2`)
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
