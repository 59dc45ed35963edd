package lower_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/tvm"
	"irls/internal/workspace"
	"irls/lower"
)

// A trial is one call of an intrinsic, on operands that all have its type.
type trial struct {
	name, of string
	args     []any
}

// trialsAsMain prints the result of each trial. Call spells it, given its operands and its type.
func trialsAsMain(trials []trial, call func(name, operands, signature string) string) string {
	var s script
	ignored := s.def("arith.constant false")
	for _, each := range trials {
		var operands, types []string
		for _, arg := range each.args {
			operands, types = append(operands, s.def("arith.constant %v : %s", arg, each.of)), append(types, each.of)
		}
		if tvm.LLVM[each.name].Flagged {
			operands, types = append(operands, ignored), append(types, "i1")
		}
		result := s.def("%s", call(each.name, strings.Join(operands, ", "), "("+strings.Join(types, ", ")+") -> "+each.of))
		if each.of == "f16" { // mlir-runner prints no f16.
			result, each.of = s.def("arith.extf %s : f16 to f32", result), "f32"
		}
		s.do("vector.print %s : %s", result, each.of)
	}
	return s.asMain()
}

func tirCall(op string) func(name, operands, signature string) string {
	return func(name, operands, signature string) string {
		return fmt.Sprintf("%s(%s) {name = %q} : %s", op, operands, name, signature)
	}
}

func llvmTrials(domain tvm.Domain, types []string, operands [][]any) (trials []trial) {
	for _, name := range slices.Sorted(maps.Keys(tvm.LLVM)) {
		for _, of := range types {
			for _, args := range operands {
				if intrinsic := tvm.LLVM[name]; intrinsic.Domain == domain && name+of != "llvm.bswapi8" { // LLVM swaps no single byte.
					trials = append(trials, trial{name, of, args[:intrinsic.Arity]})
				}
			}
		}
	}
	return trials
}

func TestLLVMIntrinsicsAgreeWithLLVM(t *testing.T) {
	for name, test := range map[string]struct {
		trials    []trial
		tolerance float64
	}{
		"integers": {llvmTrials(tvm.Integers, []string{"i8", "i16", "i32", "i64"}, [][]any{{0, 5}, {-100, 7}, {44, -3}, {-128, -128}}), 0},
		"floats":   {llvmTrials(tvm.Floats, []string{"f32", "f64"}, [][]any{{0.375, -2.5, 1.5}, {2.5, 0.75, -4.5}, {-0.5, 3.5, 0.25}}), 1e-5},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := judge.Reference(t, trialsAsMain(test.trials, func(name, operands, signature string) string {
				return fmt.Sprintf("llvm.call_intrinsic %q(%s) : %s", name, operands, signature)
			}))
			prints(t, export(t, trialsAsMain(test.trials, tirCall("tir.call_llvm_pure_intrin")), lower.Options{}), want, test.tolerance)
		})
	}
}

// The meanings that the GLSL.std.450 specification gives.
var (
	glslOfOneFloat = map[string]func(float64) float64{
		"Sqrt": math.Sqrt, "Sin": math.Sin, "Cos": math.Cos, "Tan": math.Tan, "Asin": math.Asin, "Acos": math.Acos, "Atan": math.Atan,
		"Sinh": math.Sinh, "Cosh": math.Cosh, "Tanh": math.Tanh, "Asinh": math.Asinh, "Acosh": math.Acosh, "Atanh": math.Atanh,
		"Exp": math.Exp, "Exp2": math.Exp2, "Log": math.Log, "Log2": math.Log2, "Floor": math.Floor, "Ceil": math.Ceil, "Trunc": math.Trunc,
		"Round": math.Round, "RoundEven": math.RoundToEven, "FAbs": math.Abs,
		"InverseSqrt": func(x float64) float64 { return 1 / math.Sqrt(x) }, "Fract": func(x float64) float64 { return x - math.Floor(x) },
	}
	glslOfFloats = func(x, y, z float64) map[string]float64 {
		return map[string]float64{
			"Pow": math.Pow(x, y), "Atan2": math.Atan2(x, y), "FMin": min(x, y), "NMin": min(x, y), "FMax": max(x, y), "NMax": max(x, y),
			"Fma": x*y + z, "FClamp": min(max(x, y), z), "FMix": x + (y-x)*z,
		}
	}
	glslOfWords = func(x, y, z int32) map[string]int32 {
		a, b, c := uint32(x), uint32(y), uint32(z)
		return map[string]int32{
			"SMin": min(x, y), "SMax": max(x, y), "UMin": int32(min(a, b)), "UMax": int32(max(a, b)), "SAbs": max(x, -x),
			"SClamp": min(max(x, y), z), "UClamp": int32(min(max(a, b), c)), "FindILsb": int32(bits.Len32(a&-a)) - 1,
			"FindUMsb": int32(bits.Len32(a)) - 1, "FindSMsb": int32(bits.Len32(uint32(max(x, ^x)))) - 1,
		}
	}
)

func TestGLSLInstructionsMeanWhatTheyShould(t *testing.T) {
	t.Parallel()
	var trials []trial
	var want strings.Builder
	untried := maps.Clone(tvm.GLSL)
	try := func(name, of string, result any, args ...any) {
		trials = append(trials, trial{name, of, args[:tvm.GLSL[name].Arity]})
		fmt.Fprintln(&want, strings.ToLower(fmt.Sprint(result)))
		delete(untried, name)
	}
	for _, v := range [][3]float64{{0.375, -2.5, 1.5}, {2.5, 0.75, 1.25}, {-1.5, 3.5, 4.25}} {
		for _, of := range []string{"f16", "f32"} {
			for name, compute := range glslOfOneFloat {
				try(name, of, compute(v[0]), v[0])
			}
			for name, result := range glslOfFloats(v[0], v[1], v[2]) {
				try(name, of, result, v[0], v[1], v[2])
			}
		}
	}
	for _, v := range [][3]int32{{0, -4, 9}, {-1, 3, 9}, {-40, 2, -7}, {96, 100, 200}} {
		for name, result := range glslOfWords(v[0], v[1], v[2]) {
			try(name, "i32", result, v[0], v[1], v[2])
		}
	}
	if len(untried) > 0 {
		t.Errorf("nothing tries %v", slices.Sorted(maps.Keys(untried)))
	}
	prints(t, export(t, trialsAsMain(trials, tirCall("tir.call_spirv_pure_glsl450")), lower.Options{}), want.String(), 1e-3)
}

func TestEachIntrinsicCompilesInAKernel(t *testing.T) {
	t.Parallel()
	var s script
	s.do("gpu.module @m {\ngpu.func @k(%%f32: memref<?xf32>, %%bf16: memref<?xbf16>, %%i16: memref<?xi16>, %%i32: memref<?xi32>, %%i64: memref<?xi64>) kernel {")
	ignored, done := s.def("arith.constant false"), map[string]bool{}
	for op, table := range map[string]map[string]tvm.Intrinsic{"tir.call_llvm_intrin": tvm.LLVM, "tir.call_spirv_pure_glsl450": tvm.GLSL} {
		for name, intrinsic := range table {
			for _, of := range map[tvm.Domain][]string{tvm.Floats: {"f32"}, tvm.Integers: {"i16", "i64"}, tvm.Words: {"i32"}}[intrinsic.Domain] {
				if done[intrinsic.Does+of] {
					continue
				}
				done[intrinsic.Does+of] = true
				at := s.index(s.values)
				operands := slices.Repeat([]string{s.def("memref.load %%%s[%s] : memref<?x%[1]s>", of, at)}, intrinsic.Arity)
				types := slices.Repeat([]string{of}, intrinsic.Arity)
				if intrinsic.Flagged {
					operands, types = append(operands, ignored), append(types, "i1")
				}
				result := s.def("%s", tirCall(op)(name, strings.Join(operands, ", "), "("+strings.Join(types, ", ")+") -> "+of))
				s.do("memref.store %s, %%%s[%s] : memref<?x%[2]s>", result, of, at)
			}
		}
	}
	x := s.def("memref.load %%bf16[%s] : memref<?xbf16>", s.index(0))
	s.do("memref.store %s, %%bf16[%s] : memref<?xbf16>", s.def("tir.fma(%s, %[1]s, %[1]s) : (bf16, bf16, bf16) -> bf16", x), s.index(0))
	s.do("gpu.return\n}\n}")
	sass, _ := judge.Cubin(t, export(t, s.String(), lower.Options{}), "sm_80")
	for _, opcode := range []string{"BREV", "POPC", "FLO", "HFMA2.BF16"} {
		if !strings.Contains(sass, " "+opcode) {
			t.Errorf("there is no %s", opcode)
		}
	}
}

// What the checker says has no meaning in CUDA, export refuses at the same place and in the same words.
func TestExportWarningsAreRefusals(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/tir/check/*.mlir")
	tried := 0
	for _, path := range paths {
		for text := range strings.SplitSeq(read(t, path), "// -----\n") {
			found := workspace.Open(text).DiagnosticsFor(archOf(text))
			if diag.HasErrors(found) || !slices.ContainsFunc(found, func(d *diag.Diagnostic) bool { return d.Code == diag.Unsupported }) {
				continue
			}
			tried++
			_, err := lower.Module(t.Context(), check(t, text), lower.Options{Arch: archOf(text)})
			refusal, refused := errors.AsType[*diag.Diagnostic](err)
			if !refused || !slices.ContainsFunc(found, func(d *diag.Diagnostic) bool { return d.Span == refusal.Span && d.Message == refusal.Message }) {
				t.Errorf("%s: got %v for\n%s", path, err, text)
			}
		}
	}
	if tried == 0 {
		t.Error("no case has an export warning")
	}
}
