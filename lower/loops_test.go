package lower_test

import (
	"fmt"
	"slices"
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
		{"%m = memref.alloc() : memref<4xindex>\nscf.forall (%i) in (4) { %0 = memref.load %m[%i] : memref<4xindex>\n%1 = memref.alloc(%0) : memref<?xindex>\n" +
			"memref.store %n, %1[%i] : memref<?xindex> }", "scf.forall", "has no bound"},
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

// firstKernels returns the first-choice kernel of each launch in a function, and fails if that loops on the host.
func firstKernels(t *testing.T, text, function string) (kernels []*kir.Kernel) {
	t.Helper()
	funcs := lowered(t, text, lower.Options{Func: function}).Funcs
	for stmt := range funcs[len(funcs)-1].Body.All() {
		switch s := stmt.(type) {
		case *kir.Launch:
			kernels = append(kernels, s.Kernels[0])
		case *kir.For:
			t.Errorf("@%s loops on the host", function)
		}
	}
	return kernels
}

func statementsOf[S kir.Stmt](k *kir.Kernel) (n int) {
	for stmt := range k.Body.All() {
		if _, ok := stmt.(S); ok {
			n++
		}
	}
	return n
}

func TestEachLoopIsOneKernelOfItsFamily(t *testing.T) {
	text := read(t, "testdata/loop_kernels.mlir") + strings.NewReplacer("@main", "@tiles", "@show", "@show_tensor").Replace(read(t, "testdata/loop_tiles.mlir"))
	for _, test := range []struct {
		function            string
		family              kir.Family
		barriers, gridSyncs int
	}{
		{"cache_store", kir.ParallelLoop, 0, 0}, {"tiled_product", kir.ParallelLoop, 0, 0}, {"row_sums", kir.ParallelLoop, 0, 0},
		{"reverse_rows", kir.BlockLoop, 2, 0}, {"diffuse", kir.TimeLoop, 0, 2}, {"eliminate", kir.TimeLoop, 3, 0},
		{"smooth_rows", kir.TimeLoop, 0, 2}, {"running_sum", kir.SerialLoop, 0, 0}, {"diagonal", kir.ParallelLoop, 0, 0},
		{"tiled_matmul", kir.BlockLoop, 1, 0}, {"center_rows", kir.BlockLoop, 1, 0}, {"staged", kir.BlockLoop, 1, 0},
	} {
		kernels := firstKernels(t, text, test.function)
		if len(kernels) != 1 {
			t.Fatalf("@%s has %d launches", test.function, len(kernels))
		}
		if k := kernels[0]; k.Family != test.family || statementsOf[*kir.BlockSync](k) != test.barriers || statementsOf[*kir.GridSync](k) != test.gridSyncs {
			t.Errorf("@%s is a %s with %d barriers and %d grid barriers", test.function, k.Family, statementsOf[*kir.BlockSync](k), statementsOf[*kir.GridSync](k))
		}
	}
	if kernels := firstKernels(t, text, "accumulate"); statementsOf[*kir.AllReduce](kernels[0]) != 2 {
		t.Error("@accumulate is no reduction")
	}
	if kernels := firstKernels(t, strings.ReplaceAll(text, "fastmath<reassoc>", ""), "accumulate"); kernels[0].Family != kir.SerialLoop {
		t.Error("a sum is reordered without reassoc")
	}
}

func TestAttentionIsParallelOverHeads(t *testing.T) {
	loops := slices.DeleteFunc(firstKernels(t, read(t, "../examples/transformer_layer.mlir"), "layer"), func(k *kir.Kernel) bool {
		return !strings.HasSuffix(k.Name, "_loop")
	})
	if len(loops) != 2 {
		t.Fatalf("%d kernels come from loops", len(loops))
	}
	if stores := loops[0]; stores.Family != kir.ParallelLoop || statementsOf[*kir.For](stores) > 0 {
		t.Error("the cache is not stored by a thread for each element")
	}
	if k := loops[1]; k.Family != kir.BlockLoop || !k.Grid[0].Is(4) || !k.Block[0].Is(32) || statementsOf[*kir.BlockSync](k) > 0 || len(k.Variants[0].When) > 0 {
		t.Error("attention is not a block for each head, with a thread for each element and no barrier")
	}
}

func TestALimitOnALoadedLengthDoesNotSizeTheGrid(t *testing.T) {
	for limit, family := range map[string]kir.Family{"%tile": kir.ParallelLoop, "%huge": kir.BlockLoop, "%n": kir.BlockLoop} {
		k := firstKernels(t, `func.func @f(%lengths: memref<4096xindex>, %m: memref<4096x?xindex>, %n: index) {
		  %c0 = arith.constant 0 : index
		  %c1 = arith.constant 1 : index
		  %tile = arith.constant 64 : index
		  %huge = arith.constant 2147483647 : index
		  affine.for %i = 0 to 4096 {
		    %length = affine.load %lengths[%i] : memref<4096xindex>
		    %stop = arith.minsi %length, `+limit+` : index
		    scf.for %j = %c0 to %stop step %c1 { memref.store %j, %m[%i, %j] : memref<4096x?xindex> }
		  }
		  return
		}`, "f")[0]
		if blocks, fixed := k.Grid[0].Constant(); k.Family != family || !fixed || blocks > 4096 {
			t.Errorf("with the limit %s, it is a %s with %d blocks", limit, k.Family, blocks)
		}
	}
}

func TestOnlyTheInsideOfADeepNestIsAKernel(t *testing.T) {
	const depth = 100
	var text strings.Builder
	for i := range depth {
		fmt.Fprintf(&text, "affine.for %%i%d = 0 to %%n {\n", i)
	}
	text.WriteString("affine.store %n, %m[%i99] : memref<?xindex>\n" + strings.Repeat("}\n", depth))
	body := lowered(t, "func.func @f(%m: memref<?xindex>, %n: index) {\n"+text.String()+"return\n}", lower.Options{}).Funcs[0].Body
	if loops := statementsOf[*kir.For](body.Kernels()[0]); loops != 31 {
		t.Errorf("each thread has %d loops", loops)
	}
}

func TestHoverSaysWhyALoopIsSerial(t *testing.T) {
	const load = "%v = affine.load %x[%i] : memref<?xf32>\n"
	for body, want := range map[string]string{
		load + "%c = arith.cmpf ord, %v, %v : f32\ncf.assert %c, \"NaN\"": "So does its loop: it may return an error.",
		load + "affine.store %v, %x[%i + 1] : memref<?xf32>":              "the loop over i is serial: one trip may write an element of x that another uses",
		load + "vector.print %v : f32":                                    "It runs on the host. So does its loop: it prints.",
		load + "affine.for %j = 1 to 2000000 {\n%w = affine.load %x[%j - 1] : memref<?xf32>\naffine.store %w, %y[%j] : memref<?xf32>\n}\n" +
			"affine.for %j = 0 to 2000000 {\naffine.store %v, %x[%j] : memref<?xf32>\n}": "each loop inside it fills the GPU",
	} {
		text := "func.func @f(%x: memref<?xf32>, %y: memref<?xf32>, %n: index) {\naffine.for %i = 0 to %n {\n" + body + "\n}\nreturn\n}"
		if kernel, whyNone := hover(t, text, "%v ="); !strings.Contains(kernel+whyNone, want) {
			t.Errorf("got %q, want %q in it", kernel+whyNone, want)
		}
		hoverAgreesWithExport(t, text, true)
	}
}

func TestHoverSurvivesLoopsWithALineMissing(t *testing.T) {
	for _, name := range []string{"affine", "parallel", "branches", "loop_tiles"} {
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
