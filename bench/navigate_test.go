package bench_test

import (
	"regexp"
	"testing"

	"irls/internal/navigate"
	"irls/internal/workspace"
)

// BenchmarkNavigate asks about the last name of each kind in the model, without the protocol.
func BenchmarkNavigate(b *testing.B) {
	text, ctx := model(b), b.Context()
	document := workspace.Open(text)
	run := func(name string, ask func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := ask(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for _, kind := range []struct{ name, pattern string }{{"result", `%\w+ = linalg`}, {"argument", `%in\b`}, {"symbol", `@\w`}, {"alias", `#map\w*[],]`}} {
		places := regexp.MustCompile(kind.pattern).FindAllStringIndex(text, -1)
		if places == nil {
			continue
		}
		var name *navigate.Name
		find := func() (err error) {
			name, err = document.NameAt(int32(places[len(places)-1][0]))
			return err
		}
		run("definition/"+kind.name, find)
		if err := find(); name == nil {
			b.Fatalf("the %s is not defined: %v", kind.name, err)
		}
		run("references/"+kind.name, func() error { _, err := name.References(ctx); return err })
		run("rename/"+kind.name, func() error { _, err := name.Rename(ctx, "fresh"); return err })
	}
	run("outline", func() error { _, err := document.Outline(ctx); return err })
	run("links", func() error { _, err := document.Links(ctx); return err })
}
