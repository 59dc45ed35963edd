package semantic_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"weak"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/target"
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

func rejectPoisonTwoBefore(c *opdef.Checker, op *ir.Stmt) {
	before, _ := c.Self().Source(0)
	if twoBefore, _ := before.Source(0); twoBefore.Stmt() != nil && twoBefore.Stmt().Attr("poison") != nil {
		c.Errorf(op.NameSpan, diag.InvalidOperand, "poisoned")
	}
}

func TestAnEditChecksOnlyWhatItTouches(t *testing.T) {
	var b strings.Builder
	b.WriteString("func.func @chain(%v0: i32) {\n")
	for i := range 5000 {
		fmt.Fprintf(&b, "  %%v%d = probe.step %%v%d : i32 -> i32\n", i+1, i)
	}
	text := b.String() + "  return\n}\n"
	var verified atomic.Int32
	language := probeLanguage(func(c *opdef.Checker, op *ir.Stmt) {
		verified.Add(1)
		rejectPoisonTwoBefore(c, op)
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
			file = file.Edit(file.Text.EditTo(step.text))
			verified.Store(0)
			analysis.Update(file)
			if found := analysis.Diagnostics(); len(found) != step.errors || verified.Load() > 12 {
				t.Errorf("%q: %d ops were verified, and drew %v", change.replacement, verified.Load(), found)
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

func TestAPanicOnAnotherCoreReachesTheCaller(t *testing.T) {
	file := syntax.Parse(source.NewText(strings.Repeat("some.op\n", 5000)), semantic.Core())
	file.Parts[0].Root.Bodies[0].Stmts.At(4000).Bodies = []*ir.Body{nil}
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	semantic.Analyze(file, semantic.Core())
}

func TestADeletedFunctionIsFreedThoughItsNamesLiveOn(t *testing.T) {
	const gone, stays = "func.func @gone(%x: f32) {\n  return\n}\n", "module {\n  func.func @stays(%x: f32) {\n    return\n  }\n}\n"
	file := syntax.Parse(source.NewText(gone+stays), semantic.Core())
	analysis := semantic.Analyze(file, semantic.Core())
	function := weak.Make(analysis.Programs()[0].Root().Regions[0].Ops[1])
	analysis.Update(file.Edit(source.Edit{Span: source.Span{End: int32(len(gone))}}))
	if runtime.GC(); function.Value() != nil {
		t.Error("the analysis still holds the function")
	}
	runtime.KeepAlive(analysis)
}

func TestTheDefaultCapabilityIsThatOfTheDefaultTarget(t *testing.T) {
	if want := target.Named(target.Default).Capability; semantic.DefaultCapability != want {
		t.Errorf("it is %d, and not %d", semantic.DefaultCapability, want)
	}
}
