package bench_test

import (
	"strings"
	"testing"

	"irls/internal/extent"
	"irls/internal/highlight"
	"irls/internal/source"
	"irls/internal/workspace"
)

// BenchmarkPresentation times formatting, colours, folds and selections, without the protocol.
func BenchmarkPresentation(b *testing.B) {
	text := model(b)
	file, middle := workspace.Open(text).Parsed(), int32(len(text)/2+strings.Index(text[len(text)/2:], " = "))
	line, _ := file.Text.Position(middle)
	all, screen := source.Span{End: file.Text.Len()}, file.Text.WholeLines(file.Text.Line(line).To(file.Text.Line(line+60)))
	typed := file.Edit(source.Edit{Span: source.Span{Start: middle, End: middle}, Text: "x"})
	colour := func(lines source.Span) error {
		return highlight.Tokens(b.Context(), typed, lines, func(highlight.Token) {})
	}
	format := func(lines source.Span) error { _, err := file.Format(b.Context(), lines); return err }
	for _, c := range []struct {
		name string
		run  func() error
	}{
		{"format", func() error { return format(all) }},
		{"format-screen", func() error { return format(screen) }},
		{"tokens", func() error { return colour(source.Span{End: typed.Text.Len()}) }},
		{"tokens-screen", func() error { return colour(typed.Text.WholeLines(screen)) }},
		{"tokens-keystroke", func() error { return colour(highlight.Changed(file, typed)) }},
		{"folds", func() error { _, err := extent.Folds(b.Context(), file); return err }},
		{"selection", func() error { extent.Selections(file, middle); return nil }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if err := c.run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
