package semantic_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/semantic"
	"irls/syntax"
)

// probeLanguage has an op whose verifier is the given one.
func probeLanguage(verify func(*opdef.Checker, *ir.Stmt)) *opdef.Language {
	core := semantic.Core()
	return opdef.NewLanguage(
		&opdef.Dialect{Name: "builtin", Ops: []*opdef.Def{core.Def("builtin.module")}},
		&opdef.Dialect{Name: "func", Ops: []*opdef.Def{core.Def("func.func"), core.Def("func.return")}},
		&opdef.Dialect{Name: "probe", Ops: []*opdef.Def{{
			Name: "probe.step", Format: "$in attr-dict `:` type($in) `->` type($out)", Verify: verify,
			Operands: []opdef.Slot{{Name: "in"}}, Results: []opdef.Slot{{Name: "out"}},
		}, {
			Name: "probe.unreadable", Parse: func(*opdef.Parser) { panic("in a parser") },
		}}},
	)
}

func TestAnEditChecksOnlyWhatItTouches(t *testing.T) {
	var b strings.Builder
	b.WriteString("func.func @chain(%v0: i32) {\n")
	for i := range 5000 {
		fmt.Fprintf(&b, "  %%v%d = probe.step %%v%d : i32 -> i32\n", i+1, i)
	}
	text, verified := b.String()+"  return\n}\n", 0
	language := probeLanguage(func(c *opdef.Checker, op *ir.Stmt) {
		verified++
		before, _ := c.Self().Source(0)
		if twoBefore, _ := before.Source(0); twoBefore.Stmt() != nil && twoBefore.Stmt().Attr("poison") != nil {
			c.Errorf(op.NameSpan, diag.InvalidOperand, "poisoned")
		}
	})
	file := syntax.Parse(source.NewText(text), language)
	analysis := semantic.Analyze(file, language)
	for _, change := range []struct {
		old, replacement string
		errors           int
	}{
		{"%v2500 :", "%v2500 {poison} :", 1}, // No type changes, yet an op two uses away becomes wrong.
		{"%v2500 : i32 -> i32", "%v2500 : i32 -> i64", 1},
		{"%v2500 :", "%zv2500 :", 1},
		{"  %v2500 =", "  %typed = probe.step %v0 : i32 -> i32\n  %v2500 =", 0},
		{"%v0: i32)", "%v0: i32, %more: f32)", 0},
	} {
		for _, step := range []struct {
			text   string
			errors int
		}{{strings.Replace(text, change.old, change.replacement, 1), change.errors}, {text, 0}} {
			file, verified = file.Edit(file.Text.EditTo(step.text)), 0
			analysis.Update(file)
			if found := analysis.Diagnostics(); len(found) != step.errors || verified > 12 {
				t.Errorf("%q: %d ops were verified, and drew %v", change.replacement, verified, found)
			}
		}
	}
}

func TestAPanicCostsOneOp(t *testing.T) {
	language := probeLanguage(func(*opdef.Checker, *ir.Stmt) { panic("in a verifier") })
	text := "func.func @f(%x: i32) {\n  %a = probe.unreadable %x\n  %b = probe.step %a : i32 -> i32\n  return %b : i32\n}\n"
	var have []diag.Code
	for _, d := range semantic.Analyze(syntax.Parse(source.NewText(text), language), language).Diagnostics() {
		have = append(have, d.Code)
	}
	if fmt.Sprint(have) != "[internal-error internal-error count-mismatch]" {
		t.Errorf("have %v", have)
	}
}
