package syntax_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/syntax"
)

// pasted parses a text as an edit, which shares no statement between regions.
func pasted(text string) *syntax.File { return parse("").Edit(source.Edit{Text: text}) }

// countShared returns how many statements have stood in another body, and fails if one stands twice in the same.
func countShared(t *testing.T, file *syntax.File) (shared int) {
	seen := map[*ir.Stmt]bool{}
	walk(file, func(owner *ir.Stmt, _ int32) {
		if seen[owner] {
			shared++
		}
		seen[owner] = true
		for _, body := range owner.Bodies {
			held := map[*ir.Stmt]bool{}
			for s := range body.Stmts.All() {
				if held[s] {
					t.Fatalf("a body holds one %s twice in\n%s", s.Name, file.Text)
				}
				held[s] = true
			}
		}
	})
	return shared
}

func TestRepeatedStatementsParseAsIfEachWereRead(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/check/*.mlir")
	rng, shared := rand.New(rand.NewPCG(3, 4)), 0
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for once := range strings.SplitSeq(string(content), "// -----\n") {
			text, _ := mutate.Apply(once, mutate.Any(rng, once))
			text = once + text + once
			file, edit := parse(text), mutate.Any(rng, text)
			edited := file.Edit(edit)
			if outline(file) != outline(pasted(text)) || outline(edited) != outline(pasted(edited.Text.String())) {
				t.Fatalf("sharing changes the statements, before or after %#v:\n%s", edit, text)
			}
			shared += countShared(t, file) + countShared(t, edited)
		}
	}
	if shared < 1000 {
		t.Errorf("only %d statements were shared", shared)
	}
}

func TestTheSameLineMayMeanSomethingElse(t *testing.T) {
	const ops = "%a = ub.poison : f32\n%b = ub.poison : f32\n%c = ub.poison : f32\n"
	const aliased = "func.func @f() {\n  %x = ub.poison : !real\n  return\n}\n"
	for name, text := range map[string]string{
		"what follows": "func.func @f() {\n  return\n}\nfunc.func @g(%x: f32) -> f32 {\n  return\n    %x : f32\n}\n",
		"the dialect":  "func.func @f() {\n  return\n}\n// end\nscf.execute_region {\n  return\n}\n// end\n",
		"the depth":    "func.func @f() {\n" + ops + "func.func @g() {\n" + ops + "}\n" + ops + "}\n",
		"an alias":     aliased + "!real = f32\n" + aliased + "!real = f64\n" + aliased,
	} {
		file := parse(text)
		if countShared(t, file); outline(file) != outline(pasted(text)) {
			t.Errorf("%s: the statements are\n%s", name, outline(file))
		}
	}
}

// Whether return takes %a depends on text that its function does not read itself.
func TestAnOwnerLooksAsFarAheadAsItsRepeatedStatement(t *testing.T) {
	const function = "func.func @f() {\n  return\n  %a:\n}\n, %b = some.op {}\n\n\n"
	file, text := parse(function+function), function+strings.Replace(function, "some.op", "some_op", 1)
	if countShared(t, file) == 0 {
		t.Fatal("nothing is shared")
	}
	if have := outline(file.Edit(file.Text.EditTo(text))); have != outline(pasted(text)) {
		t.Errorf("the statements are\n%s", have)
	}
}

func TestJoiningTwoRegionsKeepsTheirStatementsApart(t *testing.T) {
	const body, between = "  %a = ub.poison : f32\n  %b = ub.poison : f32\n  %c = ub.poison : f32\n", "}\nfunc.func @g() {\n"
	file := parse("func.func @f() {\n" + body + between + body + "}\n")
	joined := file.Edit(file.Text.EditTo(strings.Replace(file.Text.String(), between, "", 1)))
	if before, after := countShared(t, file), countShared(t, joined); before < 2 || after != 0 {
		t.Errorf("%d statements are shared before the edit, and %d after it", before, after)
	}
}
