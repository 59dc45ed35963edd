package lsp

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"irls/internal/ir"
	"irls/internal/workspace"
)

// briefFunction is the size in bytes up to which a function and its callees are lowered from the live analysis.
// More would keep other queries waiting, and so is lowered from a fresh check, as for export.
const briefFunction = 32 << 10

func (s *server) hover(params *protocol.HoverParams) (any, error) {
	s.attend(params.TextDocument.URI, params.Position)
	arch := s.settings.Load().arch
	return s.onLatest(params.TextDocument.URI, func(ctx context.Context, at snapshot) (any, error) {
		var description *workspace.Description
		var kernels []workspace.Paragraph
		var long *workspace.Request
		err := at.inspect(ctx, func() (err error) {
			var function *ir.Op
			if description, function, err = at.core.Describe(ctx, at.offset(params.Position), arch); function == nil {
				return err
			}
			request := workspace.RequestFor(function, arch)
			if at.core.Exceeds(function, briefFunction) {
				long = &request
				return nil
			}
			kernels, err = at.core.DescribeKernels(ctx, request)
			return err
		})
		if long != nil {
			kernels, err = s.kernelsOfLongFunction(ctx, at, *long, params.WorkDoneToken)
		}
		if err != nil || description == nil {
			return nil, s.failure(at, err)
		}
		return &protocol.Hover{Contents: s.markup(append(description.Paragraphs, kernels...)), Range: new(at.rangeOf(description.Span))}, nil
	})
}

// kernelCache keeps the kernels of the long functions in one version.
type kernelCache struct {
	sync.Mutex // held while lowering, so that a second hover waits for the first's answer
	known      map[workspace.Request][]workspace.Paragraph
}

func (s *server) kernelsOfLongFunction(ctx context.Context, at snapshot, request workspace.Request, token protocol.ProgressToken) ([]workspace.Paragraph, error) {
	ctx, progress := s.startProgress(ctx, token, "Finding the kernels of "+request.Func)
	defer progress.end()
	at.kernels.Lock()
	defer at.kernels.Unlock()
	if kernels := at.kernels.known[request]; kernels != nil || ctx.Err() != nil {
		return kernels, ctx.Err()
	}
	kernels, err := progress.checkAfresh(at).DescribeKernels(ctx, request)
	if err == nil {
		at.kernels.known[request] = kernels
	}
	return kernels, err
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
