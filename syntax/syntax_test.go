package syntax_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/semantic"
	"irls/syntax"
)

func parse(text string) *syntax.File { return syntax.Parse(source.NewText(text), semantic.Core()) }

// walk visits each written statement with its offset in the file.
func walk(file *syntax.File, visit func(s *ir.Stmt, offset int32)) {
	var inside func(*ir.Stmt, int32)
	inside = func(owner *ir.Stmt, origin int32) {
		for _, body := range owner.Bodies {
			for i := range body.Stmts.Len() {
				s := body.Stmts.At(i)
				if !s.Implicit {
					visit(s, origin+body.Stmts.Offset(i))
					inside(s, origin+body.Stmts.Offset(i))
				}
			}
		}
	}
	for _, part := range file.Parts {
		inside(part.Root, part.Span.Start)
	}
}

func outline(file *syntax.File) string {
	var b strings.Builder
	walk(file, func(s *ir.Stmt, offset int32) {
		fmt.Fprintln(&b, offset, s.Len, s.Kind, s.Name, s.Broken, s.Bindings, s.Operands, s.Results, s.Attrs, s.Findings)
	})
	return b.String()
}

func requireLossless(t *testing.T, file *syntax.File) {
	for _, part := range file.Parts {
		tokens, top := cursor.NewLexer(file.Text, part.Span), part.Root.Bodies[0]
		for i := 1; i < top.Stmts.Len(); i++ {
			s, start := top.Stmts.At(i), part.Span.Start+top.Stmts.Offset(i)
			if tokens.Start != start || s.Len <= 0 {
				t.Fatalf("the token at %d is in no statement, or in two", tokens.Start)
			}
			for tokens.Kind != cursor.EOF && tokens.Start < start+s.Len {
				tokens.Next()
			}
		}
		if tokens.Kind != cursor.EOF {
			t.Fatalf("the token at %d is in no statement", tokens.Start)
		}
	}
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("../testdata/check/*.mlir")
	for i, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for text := range strings.SplitSeq(string(content), "// -----\n") {
			f.Add(text, uint64(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		file := parse(text)
		requireLossless(t, file)
		rng, edits := rand.New(rand.NewPCG(seed, 0)), make([]source.Edit, 1+seed%4)
		for i := range edits {
			edits[i] = mutate.Any(rng, text)
			text, _ = mutate.Apply(text, edits[i])
		}
		if have, want := outline(file.Edit(edits...)), outline(parse(text)); have != want {
			t.Fatalf("%#v give\n%s\nbut a fresh parse gives\n%s", edits, have, want)
		}
	})
}

func TestAnEditInAHugeFunctionReparsesAFewStatements(t *testing.T) {
	var b strings.Builder
	b.WriteString("#unused = 1\n!real = f32\nfunc.func @huge(%x: f32, %n: index) {\n  %first = arith.negf %x : !real\n")
	for i := range 2000 {
		fmt.Fprintf(&b, "  scf.for %%i%d = %%n to %%n step %%n {\n    %%sum%[1]d = arith.addf %%x, %%x : f32\n  }\n", i)
	}
	text := b.String() + "  return\n}\n"
	file, old := parse(text), map[*ir.Stmt]bool{}
	walk(file, func(s *ir.Stmt, _ int32) { old[s] = true })
	for _, change := range [][2]string{
		{"%sum1000 = arith.addf %x", "%sum1000 = arith.addf %zx"},
		{"    %sum1000", "    %typed = arith.constant 1 : i32\n    %sum1000"},
		{"  }\n  scf.for %i1000", "\n  scf.for %i1000"},
		{"%i1000 = %n to %n step %n {", "%i1000 = %n to %n step %n"},
		{"%n: index) {", "%n: index, %m) {"},
		{", %n: index) {", ",\n    %n: index) {"},
		{"!real = f32", "!real = f64"},
	} {
		edited, fresh := file.Edit(file.Text.EditTo(strings.Replace(text, change[0], change[1], 1))), 0
		walk(edited, func(s *ir.Stmt, _ int32) {
			if !old[s] {
				fresh++
			}
		})
		if fresh == 0 || fresh > 6 {
			t.Errorf("changing %q to %q parsed %d statements", change[0], change[1], fresh)
		}
	}
}

var layoutSeries = flag.Int("series", 1000, "how many series of edits to braces and indentation to try")

// Where a region ends depends on braces far away, and on how the lines around its own are indented.
func TestEditsOfBracesAndIndentationGiveAFreshParse(t *testing.T) {
	const function = `func.func @f(%x: memref<8xf32>,
    %n: index) {
  scf.for %i = %n to %n step %n {
    linalg.generic {indexing_maps = [], iterator_types = []}
        outs(%x : memref<8xf32>) {
    ^bb0(%a: f32):
      my.op {
        my.inner
      }
      linalg.yield %a : f32
        }
    %b = arith.addi %i, %n : index
  }
  return
}
`
	places := regexp.MustCompile(`[{}\n,]|  `)
	for seed := range *layoutSeries {
		rng, text := rand.New(rand.NewPCG(uint64(seed), 5)), function+function
		file, undos := parse(text), []source.Edit{}
		for range 12 {
			found := places.FindAllStringIndex(text, -1)
			place := found[rng.IntN(len(found))]
			edit := source.Edit{Span: source.Span{Start: int32(place[rng.IntN(2)]), End: int32(place[1])}, Text: []string{"", "{", "}", "  ", "\n", "//"}[rng.IntN(6)]}
			if n := len(undos); n > 0 && rng.IntN(2) == 0 {
				edit, undos = undos[n-1], undos[:n-1]
			} else {
				_, undo := mutate.Apply(text, edit)
				undos = append(undos, undo)
			}
			text, _ = mutate.Apply(text, edit)
			if file = file.Edit(edit); outline(file) != outline(parse(text)) {
				t.Fatalf("seed %d: %+v gives another parse than a fresh one of\n%s", seed, edit, text)
			}
		}
	}
}

func TestRepairedBracesLeaveNoCostBehind(t *testing.T) {
	text := strings.Repeat("func.func @f(%x: f32) {\n  %y = arith.negf %x : f32\n  %z = arith.negf %y : f32\n  return\n}\n", 50)
	file := parse(text)
	for i := range 50 {
		at := int32(i*len(text)/50 + strings.Index(text, "\n  return"))
		old, fresh := map[*ir.Stmt]bool{}, 0
		walk(file, func(s *ir.Stmt, _ int32) { old[s] = true })
		file = file.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: "}"})
		walk(file, func(s *ir.Stmt, _ int32) {
			if !old[s] {
				fresh++
			}
		})
		if fresh > 8 {
			t.Fatalf("stray brace %d parsed %d statements", i, fresh)
		}
		file = file.Edit(source.Edit{Span: source.Span{Start: at, End: at + 1}})
	}
}

func TestAnEditJustAfterAnAliasSparesItsReaders(t *testing.T) {
	text := "!real = f32\nfunc.func @f(%x: f32) {\n  %y = arith.negf %x : !real\n  return\n}\n"
	file := parse(text)
	reader := func(f *syntax.File) (found *ir.Stmt) {
		walk(f, func(s *ir.Stmt, _ int32) {
			if s.Name == "arith.negf" {
				found = s
			}
		})
		return found
	}
	if edited := file.Edit(file.Text.EditTo(strings.Replace(text, "@f", "@g", 1))); reader(file) == nil || reader(edited) != reader(file) {
		t.Error("the statement that reads the alias was parsed again")
	}
}

func TestEditsAllOverAFileReparseOnlyWhatTheyTouch(t *testing.T) {
	const line, lines = "%a = arith.negf %b : f32\n", 12_000
	file, old := parse(strings.Repeat(line, lines)), map[*ir.Stmt]bool{}
	walk(file, func(s *ir.Stmt, _ int32) { old[s] = true })
	for _, c := range []struct{ every, mostParsed int }{{100, 2 * lines / 100}, {2, lines}} { // The second is past the limit on changes.
		var edits []source.Edit
		for i := lines - 1; i >= 0; i -= c.every {
			at := int32(i*len(line) + strings.Index(line, "b"))
			edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + 1}, Text: "renamed"})
		}
		edited, fresh := file.Edit(edits...), 0
		walk(edited, func(s *ir.Stmt, _ int32) {
			if !old[s] {
				fresh++
			}
		})
		if fresh > c.mostParsed || outline(edited) != outline(parse(edited.Text.String())) {
			t.Errorf("%d edits parsed %d statements, or differ from a fresh parse", len(edits), fresh)
		}
	}
}

func TestCuttingARegionIntoManyTakesLinearMemory(t *testing.T) {
	const head, line, lines = "func.func @f() {\n", "  some.op\n", 20_000
	var edits []source.Edit
	for i := lines - 100; i > 0; i -= 100 {
		at := int32(len(head) + i*len(line))
		edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at}, Text: "}\n" + head})
	}
	file := parse(head + strings.Repeat(line, lines) + "}\n")
	if bytes := allocatedBy(func() { file.Edit(edits...) }); bytes > 500*lines {
		t.Errorf("it took %d bytes for %d statements", bytes, lines)
	}
}

func TestAKeystrokeDoesNotCopyALongBody(t *testing.T) {
	const head, line, lines = "func.func @f() {\n", "  some.op\n", 50_000
	file, at := parse(head+strings.Repeat(line, lines)+"}\n"), int32(len(head)+lines/2*len(line))
	if bytes := allocatedBy(func() { file.Edit(source.Edit{Span: source.Span{Start: at, End: at}, Text: line}) }); bytes > 4*lines {
		t.Errorf("it took %d bytes for %d statements", bytes, lines)
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// A spelling that has been read before is not parsed again, so its parse must stop at its last bracket.
func TestAnAttributeEndsAtItsBracketWhetherOrNotItIsRemembered(t *testing.T) {
	for _, attr := range []string{"affine_map<(d0) -> (d0)>", "affine_set<(d0) : (d0 >= 0)>", "strided<[1]>"} {
		text := "#a = [" + attr + " = ]\n"
		remembered := parse("#a = " + attr + "\n")
		if have, want := outline(parse(text)), outline(remembered.Edit(remembered.Text.EditTo(text))); have != want {
			t.Errorf("a fresh parse gives\n%sbut an edit gives\n%s", have, want)
		}
	}
}

func TestAColonAtTheEndOfALineDoesNotCountResults(t *testing.T) {
	var operands []int
	walk(parse("%l = my.op %i, %x :\n%n = \"a.b\"() : () -> i1"), func(s *ir.Stmt, _ int32) { operands = append(operands, len(s.Operands)) })
	if fmt.Sprint(operands) != "[2 0]" {
		t.Errorf("the statements have %v operands", operands)
	}
}

// In a body that is indented no deeper than its owner, the parser consults the braces before each statement.
func BenchmarkChangingAnAliasInAFlatBody(b *testing.B) {
	text := "!t = f32\nmodule {\n  func.func @f() {\n" + strings.Repeat("  %a = arith.negf %b : f32\n  %a = arith.negf %b : !t\n", 75_000) + "  }\n}\n"
	file := parse(text)
	edit := file.Text.EditTo(strings.Replace(text, "f32", "f64", 1))
	for b.Loop() {
		file.Edit(edit)
	}
}
