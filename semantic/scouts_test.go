package semantic_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/source"
	"irls/internal/workspace"
	"irls/semantic"
	"irls/syntax"
)

func openWithScouts(batch int, text string) (document *workspace.Document) {
	semantic.WithScouts(batch, func() { document = workspace.Open(text) })
	return document
}

// The edits find out whether the scouts have recorded all that each op read.
func TestScoutsCheckAsOneCoreDoes(t *testing.T) {
	for i, c := range readCases(t, append(caseFiles(t), filesLike(t, tirPrograms)...)...) {
		document := openWithScouts(1+i%5, c.text)
		requireFresh(t, document, c.text, func() string { return "opening " + c.String() })
		editRandomly(t, rand.New(rand.NewPCG(uint64(i), 4)), document, 3)
	}
}

// A module may use a value above its definition, where no scout has bound the operands yet.
func TestAScoutDoesNotFollowTheOperandsOfAnotherOp(t *testing.T) {
	const text = `%c = probe.step %b : i32 -> i32
%b = probe.step %a : i32 -> i32
%a = probe.step %x {poison} : i32 -> i32
%x = "source"() : () -> i32
`
	language := probeLanguage(rejectPoisonTwoBefore)
	semantic.WithScouts(100, func() {
		found := semantic.Analyze(syntax.Parse(source.NewText(text), language), language).Diagnostics()
		if len(found) != 1 || found[0].Message != "poisoned" {
			t.Errorf("have %v", found)
		}
	})
}

func TestScoutsListTheUsesOfAValueInOneOrder(t *testing.T) {
	text := "func.func @f(%x: f32) {\n" + strings.Repeat("  \"some.use\"(%x) : (f32) -> ()\n", 500) + "  return\n}\n"
	var positions []int32
	function := openWithScouts(2, text).Programs()[0].Root().Regions[0].Ops[1]
	for use := range function.Regions[0].Entry().Args()[0].Uses() {
		positions = append(positions, -use.Op.Index)
	}
	if len(positions) != 500 || !slices.IsSorted(positions) {
		t.Errorf("the uses are in the order %v", positions)
	}
}

func TestScoutsCheckALongFileAsIfItWereTyped(t *testing.T) {
	const head, tail = "func.func @long(%x: f32, %n: index) {\n", "  return\n}\n"
	var body strings.Builder
	for i := range 3000 {
		kind := "f32"
		if i%100 == 0 {
			kind = "index"
		}
		fmt.Fprintf(&body, "  %%p%d = ub.poison : %s\n  %%sum%[1]d = arith.addf %%p%[1]d, %%p%[1]d : %[2]s\n", i, kind)
	}
	document := workspace.Open(head + tail)
	document.Edit(source.Edit{Span: source.Span{Start: int32(len(head)), End: int32(len(head))}, Text: body.String()})
	if n := len(document.Diagnostics()); n != 30 {
		t.Errorf("30 additions are of indices, but there are %d findings", n)
	}
	requireFresh(t, document, head+body.String()+tail, func() string { return "one long edit" })
}
