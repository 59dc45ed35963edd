package lower_test

import (
	"strings"
	"testing"

	"irls/internal/kir"
	"irls/internal/workspace"
	"irls/lower"
)

func TestLoopRefusals(t *testing.T) {
	const (
		constants = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"
		launch    = "gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {\n"
	)
	for _, test := range []struct{ body, at, reason string }{
		{"affine.for %i = 0 to %n step 0 {}", "affine.for", "must be positive"},
		{"affine.parallel (%i) = (0) to (4) step (0) {}", "affine.parallel", "must be positive"},
		{"scf.forall (%i) = (0) to (4) step (-1) {}", "scf.forall", "must be positive"},
		{`"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[n] -> (n)>, step = 1 : index,
		  operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%i: index): affine.yield }) : () -> ()`, `"affine.for"`, "takes 1 operand, but is given 0"},
		{`"affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, upperBoundsMap = affine_map<()[n] -> (n)>, steps = [1], reductions = [],
		  lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsGroups = dense<1> : tensor<1xi32>}> ({ ^bb0(%i: index): affine.yield }) : () -> ()`,
			`"affine.parallel"`, "takes 1 operand, but is given 0"},
		{"scf.forall (%i, %j) in (4294967296, 4294967296) {}", "scf.forall", "more points"},
		{"scf.forall (%i) in (%n) { gpu.barrier }", "gpu.barrier", "whose threads irls chooses"},
		{"scf.forall (%i) in (%n) { %0 = memref.alloca() : memref<4xf32, #gpu.address_space<workgroup>> }", "memref.alloca", "workgroup memory"},
		{"scf.forall (%i) in (%n) { vector.print %i : index }", "vector.print", "parallel loop"},
		{launch + "scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>]}\ngpu.terminator }", "scf.forall", "mapped to the threads"},
		{`%0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> index { affine.yield %i : index }`, "affine.parallel", `"assign"`},
		{constants + `%0 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index { scf.reduce(%i : index) {
		  ^bb0(%a: index, %b: index):
		    %s = arith.addi %a, %a : index
		    scf.reduce.return %s : index }}`, "scf.reduce", "one arith op"},
		{"%c = arith.constant true\ncf.cond_br %c, ^a, ^b\n^a:\ncf.cond_br %c, ^b, ^end\n^b:\ncf.br ^a\n^end:", "cf.cond_br", "entered at several blocks"},
		{"cf.br ^spin\n^spin:\ncf.br ^spin\n^end:", "func.func", "never returns"},
	} {
		refuses(t, "func.func @f(%n: index) {\n"+test.body+"\nreturn\n}", test.at, test.reason)
	}
}

func TestParallelLoopsNeverRunOnTheHost(t *testing.T) {
	text := read(t, "testdata/parallel.mlir")
	for function, launches := range map[string]int{"mark": 1, "rows": 1, "statistics": 2, "bounded": 2} {
		body := lowered(t, text, lower.Options{Func: function}).Funcs[0].Body
		if got := len(body.Kernels()); got != launches {
			t.Errorf("@%s has %d kernels, want %d", function, got, launches)
		}
		for stmt := range body.All() {
			if _, loops := stmt.(*kir.For); loops {
				t.Errorf("@%s loops on the host", function)
			}
		}
	}
}

func TestHoverSurvivesLoopsWithALineMissing(t *testing.T) {
	for _, name := range []string{"affine", "parallel", "branches"} {
		lines := strings.SplitAfter(read(t, "testdata/"+name+".mlir"), "\n")
		for i := range lines {
			program := workspace.Open(strings.Join(lines[:i], "") + strings.Join(lines[i+1:], "")).Programs()[0]
			for op := range program.Root().Walk() {
				if len(op.Regions) == 0 {
					continue
				}
				if kernel, whyNone, err := lower.KernelAt(t.Context(), program, op, lower.Options{}); err != nil || kernel+whyNone == "" {
					t.Fatalf("%s without line %d: no answer for %s: %v", name, i+1, op.Name, err)
				}
			}
		}
	}
}
