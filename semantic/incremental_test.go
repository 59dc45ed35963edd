package semantic_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/internal/workspace"
)

var (
	series  = flag.Int("series", 1500, "how many series of random edits to try")
	samples = flag.String("samples", "../examples/*.mlir", "files to edit, besides the cases")
)

func sampleTexts(t testing.TB) (texts []string) {
	for _, c := range readCases(t, caseFiles(t)...) {
		if !c.rejected() {
			texts = append(texts, c.text)
		}
	}
	files, _ := filepath.Glob(*samples)
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(content))
	}
	return texts
}

// outline spells all that later stages read of a document: each statement, and what its operands are bound to.
func outline(document *workspace.Document) []string {
	var lines []string
	for _, program := range document.Programs() {
		for op := range program.Root().Walk() {
			line := fmt.Sprint(op.Offset(), op.Len, op.Kind, op.Name, op.Broken, program.Valid(op), op.Bindings, op.Results, op.Operands, op.Attrs, op.Successors)
			if op.Block != nil {
				line += fmt.Sprint(" in block ", op.Block.Index)
			}
			for _, use := range op.Uses {
				if use.Value != nil {
					line += fmt.Sprint(" uses ", use.Value.Op.Offset(), use.Value.Op.Kind, use.Value.Index)
				}
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func requireFresh(t testing.TB, document *workspace.Document, text string, story func() string) {
	t.Helper()
	fresh := workspace.Open(text)
	if document.Text().String() != text {
		t.Fatalf("the text is wrong after %s", story())
	}
	if want, have := outline(fresh), outline(document); strings.Join(want, "\n") != strings.Join(have, "\n") {
		t.Fatalf("the ops differ from those of a fresh open (-) after %s\n%s", story(), cmp.Diff(want, have))
	}
	if diff := cmp.Diff(fresh.Diagnostics(), document.Diagnostics()); diff != "" {
		t.Fatalf("the diagnostics differ from those of a fresh open (-) after %s\n%s", story(), diff)
	}
	if faulty := slices.ContainsFunc(fresh.Programs(), hasInvalidOp); faulty && !slices.ContainsFunc(fresh.Diagnostics(), isError) {
		t.Fatalf("an op is invalid, but no error is shown after %s", story())
	}
	isUTF8 := utf8.ValidString(text)
	isWhole := func(s source.Span) bool {
		return 0 <= s.Start && s.Start <= s.End && int(s.End) <= len(text) && (!isUTF8 || utf8.ValidString(text[s.Start:s.End]))
	}
	for _, d := range fresh.Diagnostics() {
		if d.Code == diag.InternalError || !isWhole(d.Span) || slices.ContainsFunc(d.Related, func(r diag.Related) bool { return !isWhole(r.Span) }) {
			t.Fatalf("%s at %v after %s", d.Message, d.Span, story())
		}
	}
}

func TestASpanHoldsWholeCharactersOfTheText(t *testing.T) {
	for _, text := range []string{
		"module {\n a.b 😀", "func.func @f() {\n  scf.if %c\n    a.b é\n  return\n}", "func.func @f() {\n  a.b (é\n}",
		`"a.b"() {loop = #gpu.loop_dim_map<map = (d0) -> (d0} : () -> ()`,
	} {
		requireFresh(t, workspace.Open(text), text, func() string { return text })
	}
}

func isError(d *diag.Diagnostic) bool { return min(d.Severity, d.Code.Severity()) == diag.Error }

func hasInvalidOp(program ir.Program) bool {
	for op := range program.Root().Walk() {
		if op.Broken || op.Def != nil && !program.Valid(op) {
			return true
		}
	}
	return false
}

// editRandomly mixes new edits with undoing earlier ones, so that the text often comes back to being valid.
func editRandomly(t testing.TB, rng *rand.Rand, document *workspace.Document, steps int) {
	text := document.Text().String()
	var undos []source.Edit
	for range steps {
		before := text
		var burst []source.Edit
		for range max(1, rng.IntN(10)-5) {
			var edit, undo source.Edit
			if n := len(undos); n > 0 && rng.IntN(5) < 2 {
				edit, undos = undos[n-1], undos[:n-1]
				text, _ = mutate.Apply(text, edit)
			} else {
				edit = mutate.Any(rng, text)
				text, undo = mutate.Apply(text, edit)
				undos = append(undos, undo)
			}
			burst = append(burst, edit)
		}
		document.Edit(burst...)
		requireFresh(t, document, text, func() string { return fmt.Sprintf("%#v on\n%s\ngiving\n%s", burst, before, text) })
	}
}

func TestEditsGiveTheDiagnosticsOfAFreshOpen(t *testing.T) {
	texts := sampleTexts(t)
	for seed := range *series {
		rng := rand.New(rand.NewPCG(uint64(seed), 1))
		editRandomly(t, rng, workspace.Open(texts[rng.IntN(len(texts))]), 12)
	}
}

func TestEditsAmongAliasesGiveTheDiagnosticsOfAFreshOpen(t *testing.T) {
	const text = `!e = f32
!v = vector<4x!e>
#n = 1
#m = [#n, !v]
func.func private @f(!v) attributes {a = #m}
!w = tuple<!v, !e>
#k = #n
func.func private @g(!w) attributes {b = #k}
`
	for seed := range *series {
		editRandomly(t, rand.New(rand.NewPCG(uint64(seed), 4)), workspace.Open(text), 12)
	}
}

// The versions of a long body share chunks of it, which an update skips.
func TestEditsOfALongBodyGiveTheDiagnosticsOfAFreshOpen(t *testing.T) {
	var text strings.Builder
	text.WriteString("func.func @long(%v0: f32) {\n")
	for i := range 2000 {
		fmt.Fprintf(&text, "  %%v%d = arith.negf %%v%d : f32\n", i+1, i)
	}
	for seed := range *series / 300 {
		editRandomly(t, rand.New(rand.NewPCG(uint64(seed), 6)), workspace.Open(text.String()+"  return\n}\n"), 12)
	}
}

// The rules of the tir dialect reach far: to callers, users and the makers of handles.
func TestEditsOfTirGiveTheDiagnosticsOfAFreshOpen(t *testing.T) {
	cases := readCases(t, append(filesLike(t, tirCases), filesLike(t, tirPrograms)...)...)
	for seed := range *series / 5 {
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		editRandomly(t, rng, workspace.Open(cases[rng.IntN(len(cases))].text), 12)
	}
}

func FuzzCheck(f *testing.F) {
	for _, c := range readCases(f, caseFiles(f)...) {
		f.Add(c.text, uint64(c.line))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		document := workspace.Open(text)
		if batch := int(seed % 4); batch > 0 {
			document = openWithScouts(batch, text)
		}
		requireFresh(t, document, text, func() string { return "opening" })
		editRandomly(t, rand.New(rand.NewPCG(seed, 2)), document, 2)
	})
}

// The number of parts stays the same, but the third becomes the second.
func TestABurstThatMovesASeparatorKeepsEachPartApart(t *testing.T) {
	const separator = "// -----\n"
	text := "a.x\n" + separator + "b.x\n" + separator + "func.func @public()\n" + separator + "d.x\ne.x\nf.x\n"
	document := workspace.Open(text)
	join := document.Text().EditTo(strings.Replace(text, separator, "", 1))
	text, _ = mutate.Apply(text, join)
	at := int32(strings.Index(text, "e.x"))
	cut := source.Edit{Span: source.Span{Start: at, End: at}, Text: separator}
	text, _ = mutate.Apply(text, cut)
	document.Edit(join, cut)
	requireFresh(t, document, text, func() string { return "moving a separator" })
}
