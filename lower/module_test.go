package lower_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/kir"
	"irls/lower"
)

func kernelCount(cuda string) int { return strings.Count(cuda, "__global__") }

func TestOnlyKernelsThatAreTheSameProgramAreShared(t *testing.T) {
	const layer = `
func.func @NAME(%x: tensor<64xi32>, %y: tensor<64xi32>) -> tensor<64xi32> {
  %c = arith.constant dense<3> : tensor<64xi32>
  %d = arith.subi %x, %y : tensor<64xi32>
  %e = arith.muli %d, %x : tensor<64xi32>
  %r = arith.divsi %e, %c : tensor<64xi32>
  return %r : tensor<64xi32>
}`
	for _, c := range []struct {
		edits   []string
		kernels int
	}{
		{[]string{"%d", "%difference", "%x", "%input", "\n  %e", "\n\n  %e"}, 1},
		{[]string{"\n", " "}, 1},
		{[]string{"%x, %y :", "%y, %x :", "%d, %x", "%d, %y"}, 1}, // only the arguments differ
		{[]string{"%d, %x", "%d, %y"}, 2},
		{[]string{"dense<3>", "dense<5>"}, 2},
		{[]string{"divsi", "divui"}, 2},
		{[]string{"i32", "i64"}, 2},
		{[]string{"64x", "68x"}, 2},
	} {
		other := strings.NewReplacer(append(c.edits, "NAME", "g")...).Replace(layer)
		if cuda := export(t, strings.Replace(layer, "NAME", "f", 1)+other, lower.Options{}); kernelCount(cuda) != c.kernels {
			t.Errorf("with %q there are %d kernels, want %d:\n%s", c.edits, kernelCount(cuda), c.kernels, cuda)
		}
	}
}

func TestASharedKernelNamesAllItsSources(t *testing.T) {
	const twice, double = 6, 12 // the lines of the two additions
	module := lowered(t, read(t, "testdata/workspace.mlir"), lower.Options{Func: "eightfold"})
	listing := cudagen.Source(module, cudagen.Options{Trace: true})
	for _, want := range []string{fmt.Sprintf("also the kernel of line %d.", double), `trace_launch("twice twice_y"`, `trace_launch("double twice_y"`} {
		if !strings.Contains(listing.Text, want) || kernelCount(listing.Text) != 1 {
			t.Fatalf("want one kernel, and %q:\n%s", want, listing.Text)
		}
	}
	sum := slices.IndexFunc(strings.Split(listing.Text, "\n"), func(line string) bool { return strings.Contains(line, "y_vec[k] =") })
	if !slices.Equal(listing.Origins[sum], []int{twice, double}) {
		t.Errorf("the sum comes from the lines %v", listing.Origins[sum])
	}
}

// layers returns a function that passes a tensor through a chain of calls, each of which needs a workspace.
func layers(tensor string, n int) string {
	var s script
	s.do("func.func private @step(%%x: !t) -> !t { %%y = arith.addf %%x, %%x : !t\n return %%y : !t }")
	s.do("func.func private @layer(%%x: !t) -> !t { %%y = call @step(%%x) : (!t) -> !t\n %%z = call @step(%%y) : (!t) -> !t\n return %%z : !t }")
	s.do("func.func @model(%%x: !t) -> !t {")
	last := "%x"
	for range n {
		last = s.def("call @layer(%s) : (!t) -> !t", last)
	}
	return "!t = " + tensor + "\n" + s.String() + "return " + last + " : !t\n}\n"
}

func TestTheWorkspaceHoldsOnlyWhatIsLiveAndCannotWrap(t *testing.T) {
	const outer = `
func.func private @use(%x: tensor<?x?xf32>) { return }
func.func @outer(%n: index, %x: f32) {
  %square = tensor.splat %x[%n, %n] : tensor<?x?xf32>
  call @use(%square) : (tensor<?x?xf32>) -> ()
  return
}
func.func @guarded(%n: index, %x: f32) {
  %most = arith.constant 1024 : index
  %small = arith.cmpi sle, %n, %most : index
  scf.if %small {
    func.call @outer(%n, %x) : (index, f32) -> ()
    %square = tensor.splat %x[%n, %n] : tensor<?x?xf32>
    func.call @use(%square) : (tensor<?x?xf32>) -> ()
  } else {
    %row = tensor.splat %x[%n, %most] : tensor<?x?xf32>
    func.call @use(%row) : (tensor<?x?xf32>) -> ()
  }
  return
}`
	renamed := func(name, text string) string {
		return strings.NewReplacer("!t", "!"+name, "@model", "@"+name, "@layer", "@layer_"+name, "@step", "@step_"+name).Replace(text)
	}
	text := renamed("fixed", layers("tensor<1000xf32>", 30)) + renamed("rows", layers("tensor<?x64xf32>", 30)) +
		renamed("ragged", layers("tensor<?xf32>", 30)) + renamed("huge", layers("tensor<72057594037927936xf64>", 3)) + outer
	const queries = `
#include <stdio.h>
int main() {
  const size_t none = INT64_MAX;
  printf("%zu %zu %zu %zu %zu\n", fixed_workspace_size(), rows_workspace_size(5), rows_workspace_size(0), ragged_workspace_size(65), outer_workspace_size(16, 0));
  printf("%d %d %d\n", huge_workspace_size() == none, rows_workspace_size(int64_t(1) << 56) == none, outer_workspace_size(int64_t(1) << 32, 0) == none);
  printf("%zu %zu\n", guarded_workspace_size(16, 0), guarded_workspace_size(int64_t(1) << 32, 0));
}`
	// At any time a layer has its input, its output and its own temporary.
	prints(t, export(t, text, lower.Options{})+queries, fmt.Sprintln(3*4096, 3*5*256, 0, 3*512, 1024, 1, 1, 1, 2*1024, 4096<<32), 0)
}

func TestNothingDividesAheadOfTheAssertThatGuardsIt(t *testing.T) {
	const text = `
func.func private @use(%x: tensor<?xf32>) { return }
func.func @part(%n: index, %d: index, %x: f32) -> tensor<?xf32> {
  %whole = tensor.splat %x[%n] : tensor<?xf32>
  call @use(%whole) : (tensor<?xf32>) -> ()
  %zero = arith.constant 0 : index
  %positive = arith.cmpi sgt, %d, %zero : index
  cf.assert %positive, "no parts"
  %size = arith.divsi %n, %d : index
  %part = tensor.splat %x[%size] : tensor<?xf32>
  call @use(%part) : (tensor<?xf32>) -> ()
  %twice = arith.addf %part, %part : tensor<?xf32>
  return %twice : tensor<?xf32>
}
func.func @caller(%n: index, %d: index, %x: f32) {
  %part = call @part(%n, %d, %x) : (index, index, f32) -> tensor<?xf32>
  call @use(%part) : (tensor<?xf32>) -> ()
  return
}`
	const queries = `
#include <stdio.h>
int main() {
  for (volatile int64_t d = 0; d <= 4; d = d + 4) {
    int64_t size;
    void *workspace;
    part_result_sizes(64, d, 0, &size);
    cudaMalloc(&workspace, caller_workspace_size(64, d, 0));
    printf("%d %d\n", int(size), caller(64, d, 0, workspace, nullptr) == cudaSuccess);
    cudaFree(workspace);
  }
}`
	prints(t, export(t, text, lower.Options{})+queries, "0 0\n16 1\n", 0)
}

func TestOnlyMemoryThatEscapesOrHasNoKnownSizeIsAllocated(t *testing.T) {
	const text = `
func.func private @release(%m: memref<8xf32>) {
  memref.dealloc %m : memref<8xf32>
  return
}
func.func @f(%x: f32, %n: index, %d: index) -> memref<8xf32> {
  %own = memref.alloc() : memref<8xf32>
  %returned = memref.alloc() : memref<8xf32>
  %lent = memref.alloc() : memref<8xf32>
  linalg.fill ins(%x : f32) outs(%own : memref<8xf32>)
  memref.copy %own, %returned : memref<8xf32> to memref<8xf32>
  memref.dealloc %own : memref<8xf32>
  call @release(%lent) : (memref<8xf32>) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %d step %c1 {
    %more = arith.addi %n, %c1 : index
    %share = arith.divui %n, %d : index
    %invariant = memref.alloca(%more) : memref<?xf32>
    %growing = memref.alloca(%i) : memref<?xf32>
    %divided = memref.alloca(%share) : memref<?xf32>
    memref.copy %invariant, %growing : memref<?xf32> to memref<?xf32>
    memref.copy %growing, %divided : memref<?xf32> to memref<?xf32>
    vector.print %i : index
  }
  %small = arith.cmpi slt, %n, %c1 : index
  scf.if %small {
    %guarded = memref.alloc(%n) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%guarded : memref<?xf32>)
  }
  return %returned : memref<8xf32>
}`
	var allocated []string
	for stmt := range lowered(t, text, lower.Options{}).Funcs[1].Body.All() {
		if s, ok := stmt.(*kir.Allocate); ok && s.Lifetime != kir.Workspace {
			allocated = append(allocated, s.Buffer.Name)
		} else if _, frees := stmt.(*kir.Free); frees {
			t.Error("a slice of the workspace is freed")
		}
	}
	if want := []string{"returned", "lent", "growing", "divided", "guarded"}; !slices.Equal(allocated, want) {
		t.Errorf("have allocations for %v, want %v", allocated, want)
	}
}

func TestOneMemsetClearsAllCountersForAllTrips(t *testing.T) {
	t.Parallel()
	const text = `
!a = tensor<16x2048xf32>
!b = tensor<2048x16xf32>
!c = tensor<16x16xf32>
func.func @main() {
  %zeros = arith.constant dense<0.0> : !c
  %b = arith.constant dense<0.5> : !b
  affine.for %i = 0 to 2 {
    %whole = arith.index_cast %i : index to i32
    %x = arith.sitofp %whole : i32 to f32
    %a = tensor.splat %x : !a
    %once = linalg.matmul ins(%a, %b : !a, !b) outs(%zeros : !c) -> !c
    %first = tensor.extract %once[%i, %i] : !c
    vector.print %first : f32
    %twice = linalg.matmul ins(%a, %b : !a, !b) outs(%once : !c) -> !c
    %second = tensor.extract %twice[%i, %i] : !c
    vector.print %second : f32
  }
  return
}`
	module := lowered(t, text, lower.Options{})
	cuda := cudagen.Source(module, cudagen.Options{}).Text
	counters, memsets := strings.Count(module.Text().Text, "in workspace zero"), strings.Count(cuda, "cudaMemsetAsync")
	if counters != 2 || memsets != 1 || strings.Index(cuda, "cudaMemsetAsync") > strings.LastIndex(cuda, "for (") {
		t.Fatalf("have %d counters and %d memsets, want 2 and 1 before the loop:\n%s", counters, memsets, module.Text().Text)
	}
	prints(t, cuda, expected(t, text), tolerance)
}
