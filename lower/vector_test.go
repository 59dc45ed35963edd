package lower_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

// vectorInputs defines what the cases read. %two and %three are not constants.
const vectorInputs = `
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%three = arith.addi %two, %c1 : index
%pad = arith.constant -9.0 : f32
%a = vector.load %m[%c0, %c1] : memref<5x6xf32>, vector<4xf32>
%b = vector.load %m[%two, %two] : memref<5x6xf32>, vector<4xf32>
%p = vector.transfer_read %m[%c1, %c1], %pad : memref<5x6xf32>, vector<2x3xf32>
%q = vector.transfer_read %m[%c0, %two], %pad : memref<5x6xf32>, vector<3x4xf32>
%ints = arith.fptosi %b : vector<4xf32> to vector<4xi32>
%x = vector.extract %a[1] : f32 from vector<4xf32>
%some = arith.constant dense<[true, false, true, true]> : vector<4xi1>
%first = vector.create_mask %three : vector<4xi1>
%spots = arith.constant dense<[3, 0, 5, 1]> : vector<4xi32>
`

const matmulTraits = `{indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], ` +
	`iterator_types = ["parallel", "parallel", "reduction"]}`

// Each case defines %r, of the given type, or stores to %m, a memref<5x6xf32>. <T> stands for vector<T>.
var vectorCases = []struct{ result, body string }{
	{"4xf32", "%s = arith.mulf %a, %b : <4xf32>\n%t = math.absf %s : <4xf32>\n%r = vector.fma %t, %a, %s : <4xf32>"},
	{"4xf32", "%c = arith.cmpf ogt, %a, %b : <4xf32>\n%s = arith.select %c, %a, %b : <4xi1>, <4xf32>\n%d = arith.cmpi ne, %two, %c1 : index\n%r = arith.select %d, %s, %a : <4xf32>"},
	{"4xi32", "%lo, %hi = arith.mului_extended %ints, %ints : <4xi32>\n%r = arith.subi %lo, %hi : <4xi32>"},
	{"2x2x3xf32", "%s = vector.extract_strided_slice %p {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : <2x3xf32> to <2x1xf32>\n%r = vector.broadcast %s : <2x1xf32> to <2x2x3xf32>"},
	{"4xf32", "%z = vector.broadcast %x : f32 to <f32>\n%y = arith.addf %z, %z : <f32>\n%r = vector.broadcast %y : <f32> to <4xf32>"},
	{"3x2x2xf32", "%t = vector.transpose %q, [1, 0] : <3x4xf32> to <4x3xf32>\n%s = vector.shape_cast %t : <4x3xf32> to <2x3x2xf32>\n%u = vector.transpose %s, [2, 0, 1] : <2x3x2xf32> to <2x2x3xf32>\n" +
		"%w = vector.shape_cast %u : <2x2x3xf32> to <6x2xf32>\n%y = vector.transpose %w, [1, 0] : <6x2xf32> to <2x6xf32>\n%r = vector.shape_cast %y : <2x6xf32> to <3x2x2xf32>"},
	{"4xf32", "%e = vector.extract %q[1, %three] : f32 from <3x4xf32>\n%row = vector.extract %q[2] : <4xf32> from <3x4xf32>\n%r = vector.insert %e, %row[%two] : f32 into <4xf32>"},
	{"3x4xf32", "%s = vector.insert %a, %q[1] : <4xf32> into <3x4xf32>\n%t = vector.insert %x, %s[2, 3] : f32 into <3x4xf32>\n%r = arith.subf %t, %q : <3x4xf32>"},
	{"3x4xf32", "%r = vector.insert_strided_slice %p, %q {offsets = [1, 1], strides = [1, 1]} : <2x3xf32> into <3x4xf32>"},
	{"2x2xf32", "%e:4 = vector.to_elements %a : <4xf32>\n%r = vector.from_elements %e#3, %x, %pad, %e#0 : <2x2xf32>"},
	{"5xf32", "%r = vector.shuffle %a, %b [7, 0, 4, 3, 3] : <4xf32>, <4xf32>"},
	{"3x4xf32", "%s = vector.broadcast %a : <4xf32> to <1x4xf32>\n%r = vector.shuffle %s, %q [3, 0, 1] : <1x4xf32>, <3x4xf32>"},
	{"8xf32", "%even, %odd = vector.deinterleave %a : <4xf32> -> <2xf32>\n%s = vector.interleave %odd, %even : <2xf32> -> <4xf32>\n%r = vector.interleave %s, %b : <4xf32> -> <8xf32>"},
	{"4xi32", "%s = vector.step : <4xindex>\n%t = arith.muli %s, %s : <4xindex>\n%r = arith.index_cast %t : <4xindex> to <4xi32>"},
	{"3x4xi32", "%s = vector.create_mask %two, %three : <3x4xi1>\n%t = vector.constant_mask [3, 1] : <3x4xi1>\n%u = arith.xori %s, %t : <3x4xi1>\n%r = arith.extui %u : <3x4xi1> to <3x4xi32>"},
	{"8xi16", "%r = vector.bitcast %b : <4xf32> to <8xi16>"},
	{"2xi64", "%r = vector.bitcast %ints : <4xi32> to <2xi64>"},
	{"8xi32", "%s = vector.shuffle %some, %first [0, 1, 2, 3, 7, 6, 1, 0] : <4xi1>, <4xi1>\n%t = vector.bitcast %s : <8xi1> to <1xi8>\n%u = arith.addi %t, %t : <1xi8>\n" +
		"%w = vector.bitcast %u : <1xi8> to <8xi1>\n%r = arith.extsi %w : <8xi1> to <8xi32>"},
	{"3xf32", "%s = vector.reduction <add>, %a, %x : <4xf32> into f32\n%t = vector.reduction <minnumf>, %b : <4xf32> into f32\n" +
		"%u = vector.mask %some { vector.reduction <mul>, %a : <4xf32> into f32 } : <4xi1> -> f32\n%r = vector.from_elements %s, %t, %u : <3xf32>"},
	{"1xf32", "%z = arith.constant dense<-0.0> : <4xf32>\n%s = vector.reduction <add>, %z : <4xf32> into f32\n%r = vector.broadcast %s : f32 to <1xf32>"},
	{"2xi32", "%s = vector.reduction <maxui>, %ints : <4xi32> into i32\n%t = vector.reduction <xor>, %ints : <4xi32> into i32\n%r = vector.from_elements %s, %t : <2xi32>"},
	{"4xf32", "%r = vector.multi_reduction <maximumf>, %q, %a [0] : <3x4xf32> to <4xf32>"},
	{"1xf32", "%s = vector.multi_reduction <add>, %q, %x [0, 1] : <3x4xf32> to f32\n%r = vector.broadcast %s : f32 to <1xf32>"},
	{"3x4xf32", "%s:2 = vector.scan <add>, %q, %a {inclusive = false, reduction_dim = 0} : <3x4xf32>, <4xf32>\n" +
		"%t:2 = vector.scan <mul>, %s#0, %a {inclusive = true, reduction_dim = 0} : <3x4xf32>, <4xf32>\n%r = vector.insert %s#1, %t#0[0] : <4xf32> into <3x4xf32>"},
	{"4x4xf32", "%s = vector.outerproduct %a, %b : <4xf32>, <4xf32>\n%t = vector.outerproduct %b, %x, %a : <4xf32>, f32\n%r = vector.outerproduct %t, %a, %s {kind = #vector.kind<maxnumf>} : <4xf32>, <4xf32>"},
	{"2x4xf32", "%s = vector.broadcast %a : <4xf32> to <2x4xf32>\n%r = vector.contract " + matmulTraits + " %p, %q, %s : <2x3xf32>, <3x4xf32> into <2x4xf32>"},
	{"4xf32", "%r = vector.maskedload %m[%two, %three], %first, %a : memref<5x6xf32>, <4xi1>, <4xf32> into <4xf32>"},
	{"4xf32", "%r = vector.gather %m[%c1, %c0][%spots], %some, %a : memref<5x6xf32>, <4xi32>, <4xi1>, <4xf32> into <4xf32>"},
	{"4xf32", "%r = vector.expandload %m[%three, %c1], %some, %a : memref<5x6xf32>, <4xi1>, <4xf32> into <4xf32>"},
	{"2xf32", "%r = affine.vector_load %m[1, 3] : memref<5x6xf32>, <2xf32>"},
	{"3x5xf32", "%r = vector.transfer_read %m[%three, %two], %pad : memref<5x6xf32>, <3x5xf32>"},
	{"2x6xf32", "%r = vector.transfer_read %m[%two, %c0], %pad {in_bounds = [true, true]} : memref<5x6xf32>, <2x6xf32>"},
	{"4x2x3xf32", "%s = vector.create_mask %two, %three : <3x4xi1>\n" +
		"%r = vector.transfer_read %m[%c1, %three], %pad, %s {in_bounds = [false, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<5x6xf32>, <4x2x3xf32>"},
	{"4xf32", "%r = vector.mask %some { vector.transfer_read %m[%two, %c1], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<5x6xf32>, <4xf32> } : <4xi1> -> <4xf32>"},
	{"4xf32", "%s:2 = scf.for %i = %c0 to %three step %c1 iter_args(%u = %a, %w = %b) -> (<4xf32>, <4xf32>) {\n%n = arith.addf %u, %w : <4xf32>\nscf.yield %n, %u : <4xf32>, <4xf32>\n}\n%r = arith.mulf %s#0, %s#1 : <4xf32>"},
	{"2x2xf32", "%s = vector.shape_cast %a : <4xf32> to <2x2xf32>\n%r = affine.for %i = 0 to 3 iter_args(%u = %s) -> <2x2xf32> {\n%t = vector.transpose %u, [1, 0] : <2x2xf32> to <2x2xf32>\n" +
		"%n = arith.addf %t, %s : <2x2xf32>\naffine.yield %n : <2x2xf32>\n}"},
	{"4xf32", "%y, %r = scf.while (%e = %x, %u = %a) : (f32, <4xf32>) -> (f32, <4xf32>) {\n%big = arith.constant 50.0 : f32\n%go = arith.cmpf olt, %e, %big : f32\nscf.condition(%go) %e, %u : f32, <4xf32>\n" +
		"} do {\n^bb0(%e: f32, %u: <4xf32>):\n%n = arith.subf %e, %pad : f32\n%s = vector.broadcast %e : f32 to <4xf32>\n%t = arith.addf %s, %u : <4xf32>\nscf.yield %n, %t : f32, <4xf32>\n}"},
	{"4xf32", "%c = arith.cmpi ult, %two, %three : index\n%r = scf.if %c -> <4xf32> {\n%s = arith.negf %a : <4xf32>\nscf.yield %s : <4xf32>\n} else {\nscf.yield %b : <4xf32>\n}"},
	{"", "vector.store %a, %m[%three, %two] : memref<5x6xf32>, <4xf32>\naffine.vector_store %b, %m[0, 1] : memref<5x6xf32>, <4xf32>"},
	{"", "vector.maskedstore %m[%c1, %three], %first, %a : memref<5x6xf32>, <4xi1>, <4xf32>\nvector.compressstore %m[%three, %c0], %some, %b : memref<5x6xf32>, <4xi1>, <4xf32>"},
	{"", "vector.scatter %m[%two, %c0][%spots], %some, %a : memref<5x6xf32>, <4xi32>, <4xi1>, <4xf32>"},
	{"", "vector.transfer_write %q, %m[%three, %three] : <3x4xf32>, memref<5x6xf32>"},
	{"", "%s = vector.create_mask %three, %two : <4x3xi1>\nvector.transfer_write %q, %m[%three, %c1], %s {permutation_map = affine_map<(i, j) -> (j, i)>} : <3x4xf32>, memref<5x6xf32>"},
}

var bareVector = regexp.MustCompile(`([ (])<(\d|f32)`)

// vectorProgram runs each case in a function of its own, between open and close, and prints its outcome.
func vectorProgram(open, close string) string {
	var functions, main script
	var numbers []string
	for i := range 30 {
		numbers = append(numbers, strconv.Itoa(i*7%19-6)+".5")
	}
	start := main.def("vector.shape_cast %s : <30xf32> to <5x6xf32>", main.def("arith.constant dense<[%s]> : <30xf32>", strings.Join(numbers, ", ")))
	m, zero, two := main.def("memref.alloc() : memref<5x6xf32>"), main.index(0), main.index(2)
	for i, test := range vectorCases {
		main.do("vector.transfer_write %s, %s[%s, %[3]s] : <5x6xf32>, memref<5x6xf32>", start, m, zero)
		out, t, body := m, "5x6xf32", test.body
		if test.result != "" {
			t = test.result
			out = main.def("memref.alloc() : memref<%s>", t)
			body += fmt.Sprintf("\nvector.transfer_write %%r, %%out[%s] : <%s>, memref<%[2]s>", strings.Repeat(", %c0", strings.Count(t, "x"))[2:], t)
		}
		functions.do("func.func @case%d(%%m: memref<5x6xf32>, %%out: memref<%s>, %%two: index) {\n%s%s%s\n%s\nreturn\n}", i, t, open, vectorInputs, body, close)
		main.do("func.call @case%d(%s, %s, %s) : (memref<5x6xf32>, memref<%s>, index) -> ()", i, m, out, two, t)
		pad := main.def("arith.constant %s", map[string]string{"f32": "0.0 : f32", "i16": "0 : i16", "i32": "0 : i32", "i64": "0 : i64"}[t[len(t)-3:]])
		outcome := main.def("vector.transfer_read %s[%s], %s : memref<%s>, <%[4]s>", out, strings.Repeat(", "+zero, strings.Count(t, "x"))[2:], pad, t)
		main.do("vector.print %s : <%s>", outcome, t)
	}
	return bareVector.ReplaceAllString(functions.String()+main.asMain(), "${1}vector<$2")
}

func TestVectorOps(t *testing.T) {
	const launch = "%one = arith.constant 1 : index\ngpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {"
	want := judge.Reference(t, vectorProgram("", ""))
	for name, text := range map[string]string{"host": vectorProgram("", ""), "kernel": vectorProgram(launch, "gpu.terminator\n}")} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cuda := export(t, text, lower.Options{})
			if got, log, err := emulate(t, cuda); err != nil || got != want {
				t.Errorf("%v\n%s\ngot:\n%s\nwant:\n%s", err, log, got, want)
			}
			if _, log := judge.Cubin(t, cuda, "sm_90"); spill.MatchString(log) {
				t.Errorf("a vector is not in registers:\n%s", log)
			}
		})
	}
}

// MLIR's passes lower none of these, so the outcome is stated.
func TestVectorOpsThatMLIRCannotRun(t *testing.T) {
	t.Parallel()
	agreesWithMLIR(t, bareVector.ReplaceAllString(`
// prints: ( ( 1, 2, 3 ), ( 4, 5, 6 ) )
// prints: ( ( 0, 1 ), ( 0, 4 ) )
// prints: ( 4, -1, 6, 7 )
// prints: ( ( 7, 7 ), ( 4, 5 ) )
// prints: ( ( 1, 4 ), ( 16, 25 ) )
// prints: ( ( 1, 2, 3 ), ( 4, 5, 6 ) )
// prints: ( ( 1, 2, 3 ), ( 7, 7, 7 ) )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %zeros = arith.constant dense<0> : <3x4xi32>
  %six = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : <2x3xi32>
  %m = memref.alloc() : memref<3x4xi32>
  vector.store %zeros, %m[%c0, %c0] : memref<3x4xi32>, <3x4xi32>
  vector.store %six, %m[%c1, %c1] : memref<3x4xi32>, <2x3xi32>
  %back = vector.load %m[%c1, %c1] : memref<3x4xi32>, <2x3xi32>
  vector.print %back : <2x3xi32>
  %corner = affine.vector_load %m[1, 0] : memref<3x4xi32>, <2x2xi32>
  vector.print %corner : <2x2xi32>

  %c2 = arith.constant 2 : index
  %some = arith.constant dense<[true, false, true, true]> : <4xi1>
  %others = arith.constant dense<-1> : <4xi32>
  %row = vector.mask %some, %others { vector.transfer_read %m[%c2, %c1], %seven : memref<3x4xi32>, <4xi32> } : <4xi1> -> <4xi32>
  vector.print %row : <4xi32>

  %sevens = vector.broadcast %seven : i32 to <2x2xi32>
  %square = vector.extract_strided_slice %six {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]} : <2x3xi32> to <2x2xi32>
  %lower = vector.extract %square[%c1] : <2xi32> from <2x2xi32>
  %mixed = vector.insert %lower, %sevens[%c1] : <2xi32> into <2x2xi32>
  vector.print %mixed : <2x2xi32>
  %diagonal = arith.constant dense<[[[true, false], [false, true]], [[true, false], [false, true]]]> : <2x2x2xi1>
  %none = arith.constant dense<0> : <2x2xi32>
  %twice = vector.broadcast %square : <2x2xi32> to <2x2x2xi32>
  %turned = vector.transpose %twice, [1, 0, 2] : <2x2x2xi32> to <2x2x2xi32>
  %squares = vector.mask %diagonal { vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]} %square, %turned, %none : <2x2xi32>, <2x2x2xi32> into <2x2xi32> } : <2x2x2xi1> -> <2x2xi32>
  vector.print %squares : <2x2xi32>

  %rows = memref.alloc() : memref<2xvector<3xi32>>
  %pad = vector.broadcast %seven : i32 to <3xi32>
  vector.transfer_write %six, %rows[%c0] : <2x3xi32>, memref<2xvector<3xi32>>
  %whole = vector.transfer_read %rows[%c0], %pad : memref<2xvector<3xi32>>, <2x3xi32>
  vector.print %whole : <2x3xi32>
  vector.transfer_write %six, %rows[%c1] : <2x3xi32>, memref<2xvector<3xi32>>
  %past = vector.transfer_read %rows[%c1], %pad : memref<2xvector<3xi32>>, <2x3xi32>
  vector.print %past : <2x3xi32>
  return
}`, "${1}vector<$2"), 0)
}

func TestLargeVectorsStayShort(t *testing.T) {
	cuda := export(t, bareVector.ReplaceAllString(`func.func @f(%m: memref<?x64xf32>, %a: <32x64xf32>, %i: index, %pad: f32) -> <64x32xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %c0], %pad {in_bounds = [true, true]} : memref<?x64xf32>, <32x64xf32>
  %sum = arith.addf %v, %a : <32x64xf32>
  %turned = vector.transpose %sum, [1, 0] : <32x64xf32> to <64x32xf32>
  return %turned : <64x32xf32>
}`, "${1}vector<$2"), lower.Options{})
	if strings.Count(cuda, "\n") > 80 || !strings.Contains(cuda, "copy_async(v, &m[i * 64], 2048, stream)") {
		t.Errorf("it is long, or does not read its rows with one copy:\n%s", cuda)
	}
}

func TestControlFlowRefusals(t *testing.T) {
	const choose = "%r = scf.if %c -> TYPE {\nFIRST\nscf.yield %a : TYPE\n} else {\nscf.yield %b : TYPE\n}\nreturn %r : TYPE\n}"
	for _, test := range []struct{ of, first, at, reason string }{
		{"memref<4xf32>", "%a = memref.alloca() : memref<4xf32>", "memref.alloca", "would not last"},
		{"tensor<?xf32>", "%k = memref.load %n[] : memref<index>\n%a = tensor.empty(%k) : tensor<?xf32>", "return", "must follow from"},
	} {
		text := "func.func @f(%c: i1, %b: TYPE, %n: memref<index>) -> TYPE {\n" + choose
		refuses(t, strings.NewReplacer("TYPE", test.of, "FIRST", test.first).Replace(text), test.at, test.reason)
	}
}
