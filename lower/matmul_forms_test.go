package lower_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/cudagen"
	"irls/internal/judge"
	"irls/internal/kir"
	"irls/lower"
)

// A form is a function of three tensors that the random products cannot stand for.
type form struct {
	name     string
	operands [3]string // such as "2x16xf32"; the result has the type of the last
	body     string    // it defines %r from %a, %b and %c, whose types are $A, $B and $C
	launches string    // the family of each one's first kernel
}

func (f form) function() string {
	types := strings.NewReplacer("$A", "tensor<"+f.operands[0]+">", "$B", "tensor<"+f.operands[1]+">", "$C", "tensor<"+f.operands[2]+">")
	return types.Replace("func.func @" + f.name + "(%a: $A, %b: $B, %c: $C) -> $C {\n" + f.body + "\nreturn %r : $C\n}\n")
}

func padded(elem, value, widths, to string) string {
	return fmt.Sprintf(`%%border = arith.constant %s : %s
		%%p = tensor.pad %%a low[%s] high[%[3]s] {
		^bb0(%%i: index, %%j: index, %%k: index, %%l: index):
		  tensor.yield %%border : %[2]s
		} : $A to tensor<%[4]s>
		`, value, elem, widths, to)
}

var forms = []form{
	{"nhwc", [3]string{"2x7x9x16xf16", "3x3x16x24xf16", "2x4x5x24xf32"}, padded("f16", "0.0", "0, 1, 1, 0", "2x9x11x16xf16") +
		`%r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : vector<2xi64>, dilations = dense<1> : vector<2xi64>}
		  ins(%p, %b : tensor<2x9x11x16xf16>, $B) outs(%c : $C) -> $C`, "matmul"},
	{"nchw", [3]string{"2x3x8x8xf32", "20x3x3x3xf32", "2x20x8x8xf32"}, padded("f32", "2.0", "0, 0, 2, 2", "2x3x12x12xf32") +
		`%r = linalg.conv_2d_nchw_fchw {strides = dense<1> : vector<2xi64>, dilations = dense<2> : vector<2xi64>}
		  ins(%p, %b : tensor<2x3x12x12xf32>, $B) outs(%c : $C) -> $C`, "matmul"},
	{"packed", [3]string{"3x5x8x8xf16", "2x5x16x8xf16", "3x2x8x16xf32"}, `%r = linalg.mmt4d ins(%a, %b : $A, $B) outs(%c : $C) -> $C`, "matmul"},
	{"heads", [3]string{"24x48xf16", "24x16xf16", "3x24x24xf32"}, `
		%split = tensor.expand_shape %a [[0], [1, 2]] output_shape [24, 3, 16] : $A into tensor<24x3x16xf16>
		%e = tensor.empty() : tensor<3x24x16xf16>
		%q = linalg.transpose ins(%split : tensor<24x3x16xf16>) outs(%e : tensor<3x24x16xf16>) permutation = [1, 0, 2]
		%k = linalg.broadcast ins(%b : $B) outs(%e : tensor<3x24x16xf16>) dimensions = [0]
		%s = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>,
		  affine_map<(b, m, n, k) -> (b, m, n)>] ins(%q, %k : tensor<3x24x16xf16>, tensor<3x24x16xf16>) outs(%c : $C) -> $C
		%flat = tensor.collapse_shape %s [[0, 1, 2]] : $C into tensor<1728xf32>
		%squares = arith.mulf %flat, %flat : tensor<1728xf32>
		%r = tensor.expand_shape %squares [[0, 1, 2]] output_shape [3, 24, 24] : tensor<1728xf32> into $C`, "matmul"},
	{"symmetric", [3]string{"20x16xf32", "16x20xf32", "20x20xf32"}, `
		%p = linalg.matmul ins(%a, %b : $A, $B) outs(%c : $C) -> $C
		%t = linalg.transpose ins(%p : $C) outs(%c : $C) permutation = [1, 0]
		%r = arith.addf %p, %t : $C`, "matmul pointwise"},
	{"computed", [3]string{"20x16xf32", "16x20xf32", "20x20xf32"}, `
		%twice = arith.addf %a, %a : $A
		%start = arith.mulf %c, %c : $C
		%r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
		  iterator_types = ["parallel", "parallel", "reduction"]} ins(%twice, %b : $A, $B) outs(%start : $C) {
		^bb0(%x: f32, %y: f32, %sum: f32):
		  %term = arith.mulf %x, %y : f32
		  %next = arith.addf %sum, %term : f32
		  linalg.yield %next : f32
		} -> $C`, "pointwise matmul"},
	{"splat", [3]string{"20x16xf16", "16x20xf16", "20x20xf32"}, `
		%twos = arith.constant dense<2.0> : $B
		%r = linalg.matmul ins(%a, %twos : $A, $B) outs(%c : $C) -> $C`, "matmul"},
}

// addForm also checks what the form launches.
func (p *matmulProgram) addForm(t *testing.T, f form, arch string) {
	t.Helper()
	var families []string
	for stmt := range lowered(t, f.function(), lower.Options{Arch: arch}).Funcs[0].Body.All() {
		if launch, ok := stmt.(*kir.Launch); ok {
			families = append(families, string(launch.Kernels[0].Family))
		}
	}
	if got := strings.Join(families, " "); got != f.launches {
		t.Errorf("@%s launches %s, want %s", f.name, got, f.launches)
	}
	p.functions += f.function()
	var args, types []string
	var shape []int
	var elem string
	for _, operand := range f.operands {
		words := strings.Split(operand, "x")
		shape, elem = make([]int, len(words)-1), words[len(words)-1]
		for i := range shape {
			shape[i], _ = strconv.Atoi(words[i])
		}
		types = append(types, shapedType(shape, elem))
		args = append(args, p.numbers(shape, elem, shapedType(shape, elem)))
	}
	p.digest(p.def("func.call @%s(%s) : (%s) -> %s", f.name, strings.Join(args, ", "), strings.Join(types, ", "), types[2]), types[2], shape, elem)
}

func TestContractionsOfEveryForm(t *testing.T) {
	t.Parallel()
	var p matmulProgram
	for _, f := range forms {
		p.addForm(t, f, "sm_90")
	}
	p.check(t, "sm_90")
}

// The three matrices are parts of one buffer, in types that leave everything open.
func TestMatmulOnMemRefsPicksItsKernel(t *testing.T) {
	t.Parallel()
	var p matmulProgram
	p.functions = `!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
		func.func @in_place(%a: !any, %b: !any, %c: !any) {
		  linalg.matmul ins(%a, %b : !any, !any) outs(%c : !any)
		  return
		}
		`
	const whole, tensor = "memref<2048xf32>", "tensor<2048xf32>"
	var want []string
	for _, test := range []struct {
		kernel  string
		offsets [3]int
		strides string
	}{
		{"in_place_c", [3]int{0, 500, 1000}, "24, 1"},
		{"in_place_c_unaligned", [3]int{1, 500, 1000}, "24, 1"},
		{"in_place_c_unaligned", [3]int{0, 500, 1000}, "1, 24"},
		{"in_place_c_in_order", [3]int{0, 500, 950}, "24, 1"},
	} {
		buffer := p.def("memref.alloc() : %s", whole)
		p.do("bufferization.materialize_in_destination %s in writable %s : (%s, %s) -> ()", p.numbers([]int{2048}, "f32", tensor), buffer, tensor, whole)
		var views []string
		for _, offset := range test.offsets {
			layout := fmt.Sprintf("memref<20x20xf32, strided<[%s], offset: %d>>", test.strides, offset)
			view := p.def("memref.reinterpret_cast %s to offset: [%d], sizes: [20, 20], strides: [%s] : %s to %s", buffer, offset, test.strides, whole, layout)
			views = append(views, p.def("memref.cast %s : %s to !any", view, layout))
		}
		p.do("func.call @in_place(%s) : (!any, !any, !any) -> ()", strings.Join(views, ", "))
		p.digest(p.def("bufferization.to_tensor %s restrict : %s to %s", buffer, whole, tensor), tensor, []int{2048}, "f32")
		want = append(want, test.kernel)
	}
	text := p.functions + p.asMain()
	trace := prints(t, cudagen.Source(lowered(t, text, lower.Options{}), cudagen.Options{Trace: true}).Text, judge.Reference(t, text), 0)
	var got []string
	for _, match := range regexp.MustCompile(`launch in_place (\w+)`).FindAllStringSubmatch(trace, -1) {
		got = append(got, match[1])
	}
	if !slices.Equal(got, want) {
		t.Errorf("it launched %v, want %v", got, want)
	}
}
