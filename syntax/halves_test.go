package syntax_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"irls/internal/cursor"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/semantic"
	"irls/syntax"
)

var halvedFiles = flag.String("halved", "../examples/*.mlir ../lower/testdata/*.mlir ../testdata/check/*.mlir", "the files to parse on one core and on two")

func TestTwoCoresParseAsOneDoes(t *testing.T) {
	var paths []string
	for pattern := range strings.FieldsSeq(*halvedFiles) {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	rng, halved := rand.New(rand.NewPCG(1, 2)), 0
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// As one part, a file of cases redefines its aliases all along.
		text := strings.ReplaceAll(string(content), "// -----", "")
		for range 6 {
			if !syntax.SiblingsBeforeMiddle(source.NewText(text), source.Span{End: int32(len(text))}).Empty() {
				halved++
			}
			edit := mutate.Any(rng, text)
			syntax.HalveFrom(t, source.MaxSize)
			whole := parse(text)
			syntax.HalveFrom(t, 0)
			halves := parse(text)
			if outline(halves) != outline(whole) || outline(halves.Edit(edit)) != outline(whole.Edit(edit)) {
				t.Fatalf("%s parses differently on two cores, before or after %#v:\n%s", path, edit, text)
			}
			text, _ = mutate.Apply(text, edit)
		}
	}
	if halved < len(paths) {
		t.Errorf("only %d texts from %d files were parsed in halves", halved, len(paths))
	}
}

// opCounter counts the statements that are parsed.
type opCounter struct {
	cursor.Language
	count atomic.Int32
}

func (c *opCounter) Op(name string) cursor.OpSyntax {
	c.count.Add(1)
	return c.Language.Op(name)
}

func TestTwoCoresParseFewStatementsTwice(t *testing.T) {
	const ops = 100
	body := strings.Repeat("  %x = ub.poison : !real\n", ops)
	syntax.HalveFrom(t, 0)
	for _, text := range []string{"!real = f32\n" + body, "!real = f32\nfunc.func @f() {\n" + body + "}\n"} {
		counter := &opCounter{Language: semantic.Core()}
		syntax.Parse(source.NewText(text), counter)
		if n := counter.count.Load(); n <= ops+2 || n > ops+10 {
			t.Errorf("%d ops were parsed for %d, starting with %.30q", n, ops, text)
		}
	}
}

func TestTheSecondHalfSeesTheAliasesOfTheFirst(t *testing.T) {
	const op = "%x = ub.poison : !real\n"
	text := "%a = ub.poison : i1\n%b = ub.poison : i1\n!real = f32\n" + strings.Repeat(op, 9)
	syntax.HalveFrom(t, 0)
	if have := strings.Count(outline(parse(text)), "f32"); have != 10 {
		t.Errorf("the alias and its nine uses should have the type, but %d do:\n%s", have, outline(parse(text)))
	}
}
