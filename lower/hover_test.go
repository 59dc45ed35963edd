package lower_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/workspace"
	"irls/lower"
)

// hover returns what KernelAt says of the op at the first occurrence of some text.
func hover(t testing.TB, text, at string) (kernel, whyNone string) {
	t.Helper()
	op, program := workspace.Open(text).At(int32(strings.Index(text, at)))
	kernel, whyNone, err := lower.KernelAt(t.Context(), program, op, lower.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return kernel, whyNone
}

var kernelHeader = regexp.MustCompile(`(?m)^kernel (\S+)`)

// hoverAgreesWithExport checks that each op shows one of the module's kernels, and each of those is shown.
// Unless exact, it lets the two differ in how they spell a dynamic size that comes from another segment.
func hoverAgreesWithExport(t *testing.T, text string, exact bool) {
	program, exported := check(t, text), lowered(t, text, lower.Options{}).Text().Text
	shown := map[string]bool{}
	for op := range program.Root().Walk() {
		kernel, whyNone, err := lower.KernelAt(t.Context(), program, op, lower.Options{})
		if err != nil || (kernel == "") == (whyNone == "") {
			t.Fatalf("%s: kernel %q, reason %q, error %v", op.Name, kernel, whyNone, err)
		}
		for _, header := range kernelHeader.FindAllStringSubmatch(kernel, -1) {
			if shown[header[1]] = true; !strings.Contains(exported, header[0]+" ") {
				t.Fatalf("export has no %s", header[0])
			}
		}
		rest := exported
		for line := range strings.Lines(kernel) {
			var found bool
			if strings.TrimSpace(line) == "..." || !exact && strings.Contains(kernel, "_size") {
				continue
			}
			if _, rest, found = strings.Cut(rest, line); !found {
				t.Fatalf("hover on %s shows\n%s\nbut export lacks %q:\n%s", op.Name, kernel, line, exported)
			}
		}
	}
	for _, header := range kernelHeader.FindAllStringSubmatch(exported, -1) {
		if !shown[header[1]] {
			t.Errorf("no op shows the kernel %s", header[1])
		}
	}
}

func TestHoverShowsTheExportedKernel(t *testing.T) {
	eachProgram(t, func(t *testing.T, text string) { hoverAgreesWithExport(t, text, true) })
}

func TestHoverInAFileThatCannotBeExported(t *testing.T) {
	const text = `
func.func @f(%x: tensor<8xf32>, %m: memref<8xf32>) {
  %foreign = other.make %x : tensor<8xf32>
  %broken = arith.mulf %x, %undefined : tensor<8xf32>
  %refused = builtin.unrealized_conversion_cast %m : memref<8xf32> to tensor<8xf32>
  %sum = arith.addf %foreign, %broken : tensor<8xf32>
  %bad_body = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%sum : tensor<8xf32>) {
  ^bb0(%v: f32):
    %w = math.sqrt %missing : f32
    linalg.yield %w : f32
  } -> tensor<8xf32>
  %product = arith.mulf %bad_body, %refused : tensor<8xf32>
  %n = arith.constant 1 : i32
  %view = tensor.extract_slice %product[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  return
}`
	for at, want := range map[string]string{
		"%sum =": "foreign_vec[k] + broken_vec[k]", "%product =": "bad_body_vec[k] * refused_vec[k]",
		"%foreign =": "unknown", "%broken =": "has an error", "%refused =": "cannot be exported yet",
		"%w =": "math.sqrt has an error", "%n =": "on the host", "%view =": "no kernel of its own", "func.func": "not inside",
	} {
		if kernel, whyNone := hover(t, text, at); !strings.Contains(kernel+whyNone, want) {
			t.Errorf("at %s: got %q, want %q in it", at, kernel+whyNone, want)
		}
	}
}

// chain returns a function of n additions with nothing between them, and the one in the middle.
func chain(t testing.TB, n int) (ir.Program, *ir.Op) {
	var text strings.Builder
	text.WriteString("func.func @f(%v0: tensor<?xf32>) {\n")
	for i := range n {
		fmt.Fprintf(&text, "%%v%d = arith.addf %%v%d, %%v0 : tensor<?xf32>\n", i+1, i)
	}
	program := check(t, text.String()+"return\n}")
	function := program.Root().Regions[0].Entry().Ops()[0]
	return program, function.Regions[0].Ops[n/2]
}

func TestHoverDoesNotGrowWithTheFunction(t *testing.T) {
	allocations := func(n int) float64 {
		program, op := chain(t, n)
		return testing.AllocsPerRun(1, func() {
			if kernel, whyNone, err := lower.KernelAt(t.Context(), program, op, lower.Options{}); strings.Count(kernel, "\n") > 40 || kernel == "" {
				t.Fatal(kernel, whyNone, err)
			}
		})
	}
	if short, long := allocations(2048), allocations(32768); long > 1.2*short {
		t.Errorf("%.0f allocations in a short function, but %.0f in a long one", short, long)
	}
}

func BenchmarkKernelAt(b *testing.B) {
	text := read(b, "../examples/softmax.mlir")
	op, program := workspace.Open(text).At(int32(strings.Index(text, "math.exp")))
	for b.Loop() {
		_, _, _ = lower.KernelAt(b.Context(), program, op, lower.Options{})
	}
}

func BenchmarkModuleOf100Ops(b *testing.B) {
	program, _ := chain(b, 100)
	for b.Loop() {
		_, _ = lower.Module(b.Context(), program, lower.Options{})
	}
}

func TestHoverOnTilesInALoop(t *testing.T) {
	hoverAgreesWithExport(t, `
!tile = memref<8x64xf32, strided<[64, 1], offset: ?>>
func.func @tiles(%a: memref<32x64xf32>, %b: memref<32x64xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  scf.for %i = %c0 to %c32 step %c8 {
    %x = memref.subview %a[%i, 0] [8, 64] [1, 1] : memref<32x64xf32> to !tile
    %y = memref.subview %b[%i, 0] [8, 64] [1, 1] : memref<32x64xf32> to !tile
    linalg.add ins(%x, %y : !tile, !tile) outs(%y : !tile)
  }
  return
}`, true)
}
