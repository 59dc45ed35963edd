package syntax

import (
	"context"
	"slices"

	"irls/internal/placed"
	"irls/internal/source"
	"irls/syntax/internal/layout"
)

// Format returns, in the order of the text, the edits that fix the indentation and spacing of
// the lines that a span touches. They change only spaces and tabs, and none of a broken statement.
func (f *File) Format(ctx context.Context, span source.Span) ([]source.Edit, error) {
	lines := f.Text.WholeLines(span)
	var edits []source.Edit
	for _, part := range f.Parts {
		if part.Span.End <= lines.Start || lines.End <= part.Span.Start {
			continue
		}
		result := f.layOut(ctx, part, layout.Options{Lines: lines})
		whole := lines.Start <= part.Span.Start && part.Span.End <= lines.End
		if whole && result.Guessed && len(result.Edits) > 0 && !f.settles(ctx, part, result) {
			result = f.layOut(ctx, part, layout.Options{Lines: lines, KeepIndentation: true})
		}
		edits = append(edits, result.Edits...)
	}
	return edits, ctx.Err()
}

func (f *File) layOut(ctx context.Context, part *Part, options layout.Options) layout.Result {
	return layout.Format(ctx, f.Text, placed.Top(part.Root, part.Span), options)
}

// settles reports whether a part reads the same once it is formatted. It may not, because
// indentation is the parser's evidence of where a broken or unknown statement ends.
func (f *File) settles(ctx context.Context, part *Part, first layout.Result) bool {
	after := Parse(source.NewText(layout.Apply(f.Text, part.Span, first.Edits)), f.language)
	var broken []int32
	for _, part := range after.Parts {
		second := after.layOut(ctx, part, layout.Options{Lines: part.Span})
		if broken = append(broken, second.Broken...); len(second.Edits) > 0 {
			return false
		}
	}
	return slices.Equal(broken, first.Broken)
}

// Formatted returns the text after the edits of [File.Format].
func (f *File) Formatted(ctx context.Context) (string, error) {
	all := source.Span{End: f.Text.Len()}
	edits, err := f.Format(ctx, all)
	return layout.Apply(f.Text, all, edits), err
}
