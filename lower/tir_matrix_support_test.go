package lower_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/runner"
	"irls/lower"
)

// The tests of the tensor cores' ops take nothing from package mma, and nothing from the emulation.

// A dtype is a type of a matrix's elements.
type dtype struct {
	bits      int
	low, high int    // of the values to try, whose sums of products are exact in any type
	elem      string // of a buffer that holds it
}

var dtypes = map[string]dtype{
	"f16": {16, -4, 4, "f16"}, "bf16": {16, -9, 9, "bf16"}, "tf32": {32, -99, 99, "f32"}, "f32": {32, -99, 99, "f32"}, "f64": {64, -999, 999, "f64"},
	"s8": {8, -128, 127, "i8"}, "u8": {8, 0, 255, "i8"}, "s4": {4, -8, 7, "i8"}, "u4": {4, 0, 15, "i8"}, "b1": {1, 0, 1, "i8"},
	"s32": {32, -999, 999, "i32"}, "e4m3": {8, -15, 15, "f8E4M3FN"}, "e5m2": {8, -7, 7, "f8E5M2"},
}

// matrix returns random rows.
func (d dtype) matrix(random *rand.Rand, rows, cols int) [][]int {
	matrix := make([][]int, rows)
	for i := range matrix {
		for range cols {
			matrix[i] = append(matrix[i], d.low+random.IntN(d.high-d.low+1))
		}
	}
	return matrix
}

// pack lays values side by side, from the low bits up.
func (d dtype) pack(values []int) []byte {
	bytes := make([]byte, len(values)*d.bits/8)
	for i, value := range values {
		code := uint64(value)
		if d.elem[0] != 'i' {
			code, _ = ir.FloatNamed(d.elem).Format.Encode(float64(value))
		}
		for bit := range d.bits {
			at := i*d.bits + bit
			bytes[at/8] |= byte(code>>bit&1) << (at % 8)
		}
	}
	return bytes
}

func bytesOfElem(elem string) int {
	return map[string]int{"i8": 1, "ui8": 1, "f8E4M3FN": 1, "f8E5M2": 1, "i16": 2, "f16": 2, "bf16": 2, "f32": 4, "i32": 4, "f64": 8}[elem]
}

// sumOfProducts returns one element of A x B + C. An integer wraps unless it saturates.
func sumOfProducts(a, b [][]int, row, col, c int, xors, saturates bool) int {
	for k, x := range a[row] {
		if xors {
			c += x ^ b[k][col]
		} else {
			c += x * b[k][col]
		}
	}
	if saturates {
		return min(max(c, math.MinInt32), math.MaxInt32)
	}
	return int(int32(c))
}

// A warpProgram has one warp compute on constants, and prints what it stores.
type warpProgram struct {
	script                    // the kernel's body
	inputs  map[string][]byte // by their element type, as are the results
	results map[string][]int
}

func newWarpProgram() *warpProgram {
	return &warpProgram{inputs: map[string][]byte{}, results: map[string][]int{}}
}

// input returns where in %in_ELEM some more bytes start, which is a multiple of 32 bytes.
func (p *warpProgram) input(elem string, bytes []byte) int {
	start := len(p.inputs[elem])
	p.inputs[elem] = slices.Concat(p.inputs[elem], bytes, make([]byte, -len(bytes)&31))
	return start / bytesOfElem(elem)
}

// expect returns where in %out_ELEM some more values must be stored.
func (p *warpProgram) expect(elem string, values []int) int {
	p.results[elem] = append(p.results[elem], values...)
	return len(p.results[elem]) - len(values)
}

// finish returns the program, and what it must print.
func (p *warpProgram) finish() (text, want string) {
	var globals, before, after, printed strings.Builder
	for _, elem := range slices.Sorted(maps.Keys(p.inputs)) {
		t := fmt.Sprintf("memref<%dx%s>", len(p.inputs[elem])/bytesOfElem(elem), elem)
		fmt.Fprintf(&globals, "memref.global constant @in_%s : %s = dense<\"0x%X\">\n", elem, t, p.inputs[elem])
		fmt.Fprintf(&before, "%%all_%s = memref.get_global @in_%[1]s : %s\n%%in_%[1]s = memref.cast %%all_%[1]s : %[2]s to memref<?x%[1]s>\n", elem, t)
	}
	for _, elem := range slices.Sorted(maps.Keys(p.results)) {
		fmt.Fprintf(&before, "%%n_%s = arith.constant %d : index\n%%out_%[1]s = memref.alloc(%%n_%[1]s) : memref<?x%[1]s>\n", elem, len(p.results[elem]))
		whole := "arith.fptosi %x : " + elem + " to i64"
		if elem == "i32" {
			whole = "arith.extsi %x : i32 to i64"
		}
		fmt.Fprintf(&after, "affine.for %%i = 0 to %%n_%s {\n%%x = affine.load %%out_%[1]s[%%i] : memref<?x%[1]s>\n%%n = %s\nvector.print %%n : i64\n}\n", elem, whole)
		for _, value := range p.results[elem] {
			fmt.Fprintln(&printed, value)
		}
	}
	return globals.String() + "func.func @main() {\n%c1 = arith.constant 1 : index\n%c8 = arith.constant 8 : index\n%c4 = arith.constant 4 : index\n" + before.String() +
		"gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c4, %sz = %c1) {\n" +
		"%lane = gpu.lane_id\n" + p.String() + "gpu.terminator\n}\n" + after.String() + "return\n}\n", printed.String()
}

// check runs the program as an architecture would, and compiles it for that. It returns the machine code.
func (p *warpProgram) check(t *testing.T, sm int) string {
	t.Helper()
	text, want := p.finish()
	arch := fmt.Sprint("sm_", sm)
	cuda := export(t, text, lower.Options{Arch: arch})
	printsOn(t, arch, cuda, want)
	sass, report := judge.Cubin(t, cuda, arch)
	if spill.MatchString(report) {
		t.Errorf("a fragment is not in registers:\n%s", report)
	}
	return sass
}

// printsOn checks what a program prints when it is emulated with the rules of an architecture.
func printsOn(t *testing.T, arch, cuda, want string) {
	t.Helper()
	judge.Path(t, "c++")
	var got, log strings.Builder
	if err := runner.Run(t.Context(), runner.Options{Source: cuda, Device: runner.CPU, Arch: arch, Stdout: &got, Stderr: &log}); err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	if err := judge.SameNumbers(got.String(), want, 0); err != nil {
		t.Error(err)
	}
}
