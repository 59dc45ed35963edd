package hazard_test

import (
	"flag"
	"slices"
	"testing"

	"irls/internal/diag"
	"irls/internal/hazard/probe"
	"irls/internal/kir"
	"irls/internal/target"
	"irls/internal/workspace"
	"irls/lower"
)

var otherPrograms = flag.String("files", "", "a pattern for files to test in place of the examples and the test programs")

func programs(t *testing.T) map[string]string {
	if *otherPrograms != "" {
		return filesIn(t, *otherPrograms)
	}
	return filesIn(t, "../../examples/*.mlir", "../../lower/testdata/*.mlir", "../../testdata/tir/run/*.mlir")
}

func lowered(t *testing.T, d *workspace.Document) *kir.Module {
	module, err := lower.Module(t.Context(), d.Programs()[0], lower.Options{Arch: "sm_90"})
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func faultsIn(t *testing.T, module *kir.Module) []*probe.Finding {
	result, err := probe.Module(module, probe.Options{Target: target.Named(module.Arch), Pause: t.Context().Err})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(result.Findings, func(f *probe.Finding) bool { return f.Code.Severity() != diag.Warning })
}

func TestSoundProgramsAndTheirKernelsDrawNoWarning(t *testing.T) {
	for path, text := range programs(t) {
		t.Run(path, func(t *testing.T) {
			d := workspace.Open(text)
			for _, f := range d.Check("sm_90") {
				if f.Severity <= diag.Warning && f.Code != diag.LiteralRange {
					t.Error(spell(text, []*diag.Diagnostic{f}))
				}
			}
			for _, f := range faultsIn(t, lowered(t, d)) {
				t.Errorf("the kir of line %d: %s: %s", f.Site.(kir.Stmt).From().Line, f.Code, f.Message)
			}
		})
	}
}

const scheduled = `
func.func @product(%a: tensor<300x200xf16>, %b: tensor<200x264xf16>, %c: tensor<300x264xf32>) -> tensor<300x264xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<300x200xf16>, tensor<200x264xf16>) outs(%c : tensor<300x264xf32>) -> tensor<300x264xf32>
  return %r : tensor<300x264xf32>
}
func.func @turned(%x: tensor<1000x1000xf32>) -> tensor<1000x1000xf32> {
  %empty = tensor.empty() : tensor<1000x1000xf32>
  %r = linalg.transpose ins(%x : tensor<1000x1000xf32>) outs(%empty : tensor<1000x1000xf32>) permutation = [1, 0]
  return %r : tensor<1000x1000xf32>
}
func.func @negated(%x: tensor<100001xf32>) -> tensor<100001xf32> {
  %r = arith.negf %x : tensor<100001xf32>
  return %r : tensor<100001xf32>
}`

// The test above would also pass if nothing in lowered code were seen.
func TestDamageToAScheduledKernelIsFound(t *testing.T) {
	damages := map[string]func(kir.Stmt) kir.Stmt{
		"barriers": func(s kir.Stmt) kir.Stmt {
			if _, ok := s.(*kir.BlockSync); ok {
				return &kir.Assert{Cond: kir.True}
			}
			return s
		},
		"waits": func(s kir.Stmt) kir.Stmt {
			if wait, ok := s.(*kir.CpAsyncWait); ok {
				wait.Keep++
			}
			return s
		},
		"guards": func(s kir.Stmt) kir.Stmt {
			if guard, ok := s.(*kir.If); ok {
				guard.Cond = kir.True
				if _, returns := guard.Then[0].(*kir.Return); returns {
					guard.Cond = kir.False
				}
			}
			return s
		},
	}
	for _, c := range []struct {
		function, damage string
		want             diag.Code
	}{
		{"product", "barriers", diag.DataRace}, {"product", "waits", diag.DataRace},
		{"turned", "barriers", diag.DataRace}, {"turned", "guards", diag.OutOfBounds}, {"negated", "guards", diag.OutOfBounds},
	} {
		module := lowered(t, workspace.Open(scheduled))
		module.Funcs = slices.DeleteFunc(module.Funcs, func(f *kir.Func) bool { return f.Name != c.function })
		if faults := faultsIn(t, module); len(faults) > 0 {
			t.Errorf("%s draws %s", c.function, faults[0].Message)
		}
		for _, k := range module.Funcs[0].Kernels() {
			damage(k.Body, damages[c.damage])
		}
		if !slices.ContainsFunc(faultsIn(t, module), func(f *probe.Finding) bool { return f.Code == c.want }) {
			t.Errorf("%s without its %s draws no %s", c.function, c.damage, c.want)
		}
	}
}

func damage(code kir.Scope, edit func(kir.Stmt) kir.Stmt) {
	for i := range code {
		code[i] = edit(code[i])
		for _, inner := range kir.Inner(code[i]) {
			damage(*inner, edit)
		}
	}
}
