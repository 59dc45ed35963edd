package lower_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

// A warpProduct is one use of tvm_mma_sync or tvm_bmma_sync.
type warpProduct struct {
	m, n, k          int
	input, c, d      string
	aLayout, bLayout string
	bitOp            string
}

// warpProducts returns those that an architecture is the first to have, of those that CUDA still has.
func warpProducts(sm int) (all []warpProduct) {
	three := [][3]int{{16, 16, 16}, {32, 8, 16}, {8, 32, 16}}
	for _, row := range []struct {
		inputs, sums, bitOp string
		shapes              [][3]int
		sm                  int
	}{
		{"f16", "f16 f32", "", three, 75}, {"s8 u8", "s32", "", three, 75}, {"bf16", "f32", "", three, 80},
		{"tf32", "f32", "", [][3]int{{16, 16, 8}}, 80}, {"f64", "f64", "", [][3]int{{8, 8, 4}}, 80}, {"s4 u4", "s32", "", [][3]int{{8, 8, 32}}, 75},
		{"b1", "s32", "xor", [][3]int{{8, 8, 128}}, 75}, {"b1", "s32", "and", [][3]int{{8, 8, 128}}, 80},
	} {
		for input := range strings.FieldsSeq(row.inputs) {
			for _, shape := range row.shapes {
				for c := range strings.FieldsSeq(row.sums) {
					for d := range strings.FieldsSeq(row.sums) {
						for _, layouts := range []string{"rowcol", "rowrow", "colcol", "colrow"} {
							if row.sm == sm && (layouts == "rowcol" || dtypes[input].bits >= 8) {
								all = append(all, warpProduct{shape[0], shape[1], shape[2], input, c, d, layouts[:3], layouts[3:], row.bitOp})
							}
						}
					}
				}
			}
		}
	}
	return all
}

// laidOut returns the rows, or the columns, of a matrix, each with some padding after it; and their stride.
func laidOut(matrix [][]int, layout string, padding int) (values []int, stride int) {
	lines, length := len(matrix), len(matrix[0])
	if layout == "col" {
		lines, length = length, lines
	}
	stride = length + padding
	values = make([]int, lines*stride)
	for i, row := range matrix {
		for j, value := range row {
			values[map[string]int{"row": i*stride + j, "col": j*stride + i}[layout]] = value
		}
	}
	return values, stride
}

// A wmmaArray has two fragments, of which the second is used.
type wmmaArray struct{ name, t string }

func (p *warpProgram) fragment(w warpProduct, role, t, layout string) wmmaArray {
	elem := strings.NewReplacer("s", "i", "u", "ui", "b1", "i1").Replace(t)
	if role != "accumulator" {
		layout = "." + layout + "_major"
	} else {
		layout = ""
	}
	array := fmt.Sprintf(`memref<2x%s, "wmma.%s.m%dn%dk%d%s">`, elem, role, w.m, w.n, w.k, layout)
	return wmmaArray{p.def("memref.alloca() : %s", array), array}
}

// copyTile loads a fragment from %in_ELEM, or stores it in %out_ELEM.
func (p *warpProgram) copyTile(verb string, f wmmaArray, elem string, start, size, stride int, layout string) {
	t := fmt.Sprintf("memref<%dx%s, strided<[1], offset: %d>>", size, elem, start)
	tile := p.def("memref.subview %%%s_%s[%d] [%d] [1] : memref<?x%[2]s> to %[5]s", map[string]string{"load": "in", "store": "out"}[verb], elem, start, size, t)
	p.do(`tir.tvm_%s_matrix_sync(%s, %%c1, %s, %s) {layout = "%s_major"} : (%s, index, %s, index) -> ()`, verb, f.name, tile, p.index(stride), layout, f.t, t)
}

func (p *warpProgram) multiplyFragments(random *rand.Rand, w warpProduct) {
	anyLayout := func() string { return []string{"row", "col"}[random.IntN(2)] }
	load := func(role, t, layout string, rows, cols int) (wmmaArray, [][]int) {
		d, f := dtypes[t], p.fragment(w, role, t, layout)
		matrix := d.matrix(random, rows, cols)
		length := map[string]int{"row": cols, "col": rows}[layout]
		values, stride := laidOut(matrix, layout, 128/d.bits-length%(128/d.bits))
		elem, bytes := d.elem, d.pack(values)
		if d.bits < 8 && role == "matrix_b" {
			elem = "i32"
		} else if t == "u8" {
			elem = "ui8"
		}
		p.copyTile("load", f, elem, p.input(elem, bytes), len(bytes)/bytesOfElem(elem), stride, layout)
		return f, matrix
	}
	left, a := load("matrix_a", w.input, w.aLayout, w.m, w.k)
	right, b := load("matrix_b", w.input, w.bLayout, w.k, w.n)
	start, sums := load("accumulator", w.c, anyLayout(), w.m, w.n)
	result, op, attrs := start, "mma", ""
	if w.d != w.c {
		result = p.fragment(w, "accumulator", w.d, "")
	}
	if w.bitOp != "" {
		op, attrs = "bmma", fmt.Sprintf(", bit_op = %q", w.bitOp)
	}
	p.do("tir.tvm_%s_sync(%s, %%c1, %s, %%c1, %s, %%c1, %s, %%c1) {k = %d%s} : (%s, index, %s, index, %s, index, %s, index) -> ()",
		op, result.name, left.name, right.name, start.name, w.k, attrs, result.t, left.t, right.t, start.t)
	for i := range sums {
		for j := range sums[i] {
			sums[i][j] = sumOfProducts(a, b, i, j, sums[i][j], w.bitOp == "xor", false)
		}
	}
	layout, elem := anyLayout(), dtypes[w.d].elem
	values, stride := laidOut(sums, layout, 0)
	p.copyTile("store", result, elem, p.expect(elem, values), len(values), stride, layout)
}

func TestEachWmmaFormComputesAndAssembles(t *testing.T) {
	for _, sm := range []int{75, 80} {
		t.Run(fmt.Sprint(sm), func(t *testing.T) {
			t.Parallel()
			p, random, products := newWarpProgram(), rand.New(rand.NewPCG(6, uint64(sm))), warpProducts(sm)
			for _, w := range products {
				p.multiplyFragments(random, w)
			}
			if got := strings.Count(p.check(t, sm), "MMA"); got < len(products) {
				t.Errorf("%d matrix instructions for %d ops", got, len(products))
			}
		})
	}
}

func TestTheGemmExampleEqualsLinalgMatmul(t *testing.T) {
	t.Parallel()
	text := regexp.MustCompile(`(to 256|to 384) step \d+`).ReplaceAllString(read(t, "../examples/tensor_core_gemm.mlir"), "$1")
	plain := text[strings.Index(text, "func.func private @sample"):] + `
func.func @gemm(%a: !matrix, %b: !matrix, %c: memref<?x?xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : memref<?x?xf32>)
  return
}`
	want := judge.Reference(t, "!matrix = memref<?x?xf16>\n"+plain)
	if got := strings.Count(want, "\n"); got != 256*384 {
		t.Fatalf("mlir-runner printed %d of the elements", got)
	}
	prints(t, export(t, text, lower.Options{}), want, 0)
}
