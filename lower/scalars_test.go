package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

// tabulate prints what some ops give for each pair of values, computed in a kernel. Each op is a format
// for its text, given two operands and their type, followed by " => " and its result type if that differs.
func (s *script) tabulate(elem string, left, right []string, ops []string) {
	zero, one, rows, columns := s.index(0), s.index(1), s.index(len(left)), s.index(len(right))
	constant := func(values []string) (name, tensor string) {
		tensor = fmt.Sprintf("tensor<%dx%s>", len(values), elem)
		return s.def("arith.constant dense<[%s]> : %s", strings.Join(values, ", "), tensor), tensor
	}
	as, aType := constant(left)
	bs, bType := constant(right)
	var results [][3]string // the name, the type of the tensor and that of its elements
	for _, op := range ops {
		op, result, _ := strings.Cut(op, " => ")
		if result == "" {
			result = elem
		}
		text := strings.NewReplacer("$a", "%a", "$b", "%b", "$t", elem).Replace(op)
		tensor := fmt.Sprintf("tensor<%dx%dx%s>", len(left), len(right), result)
		results = append(results, [3]string{s.def(`linalg.generic {iterator_types = ["parallel", "parallel"],
			indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]}
			ins(%s, %s : %s, %s) outs(%s : %s) {
			^bb0(%%a: %s, %%b: %[7]s, %%unused: %s):
			%s
			linalg.yield %%r : %[8]s
			} -> %[6]s`, as, bs, aType, bType, s.def("tensor.empty() : %s", tensor), tensor, elem, result, text), tensor, result})
	}
	s.do("scf.for %%i = %s to %s step %s {\nscf.for %%j = %[1]s to %[4]s step %[3]s {", zero, rows, one, columns)
	for _, r := range results {
		value, elem := s.def("tensor.extract %s[%%i, %%j] : %s", r[0], r[1]), r[2]
		if strings.HasSuffix(elem, "f16") {
			value, elem = s.def("arith.extf %s : %s to f32", value, elem), "f32"
		}
		s.do("vector.print %s : %s", value, elem)
	}
	s.do("}}")
}

func formats(format, names string) []string {
	var ops []string
	for name := range strings.FieldsSeq(names) {
		ops = append(ops, strings.ReplaceAll(format, "OP", name))
	}
	return ops
}

func TestIntegerOps(t *testing.T) {
	for _, bits := range []int{1, 8, 16, 32, 64} {
		elem := fmt.Sprintf("i%d", bits)
		t.Run(elem, func(t *testing.T) {
			t.Parallel()
			least, most := fmt.Sprint(int64(-1)<<(bits-1)), fmt.Sprint(^(int64(-1) << (bits - 1)))
			all, divisors, shifts := []string{least, "-7", "-1", "0", "1", "6", most}, []string{least, "-3", "1", "7", most}, []string{"0", "1", fmt.Sprint(bits - 1)}
			ops := formats("%r = arith.OP $a, $b : $t", "addi subi muli andi ori xori minsi maxsi minui maxui")
			ops = append(ops, formats("%r = arith.cmpi OP, $a, $b : $t => i1", "eq ne slt sle sgt sge ult ule ugt uge")...)
			ops = append(ops, formats("%r = math.OP $a : $t", "absi ctlz cttz ctpop")...)
			ops = append(ops, formats("%low, %r = arith.OP $a, $b : $t", "mulsi_extended mului_extended")...)
			ops = append(ops, formats("%r = arith.OP $a : $t to index => index", "index_cast index_castui")...)
			ops = append(ops, formats("%r = arith.OP $a : $t to f32 => f32", "sitofp uitofp")...)
			ops = append(ops, "%sum, %r = arith.addui_extended $a, $b : $t, i1 => i1", "%r = arith.uitofp $a : $t to f16 => f16")
			if bits < 64 {
				ops = append(ops, formats("%r = arith.OP $a : $t to i64 => i64", "extsi extui")...)
			}
			var main script
			if bits == 1 {
				all, divisors, shifts = []string{"false", "true"}, []string{"true"}, []string{"false"}
				main.tabulate(elem, all, divisors, formats("%r = arith.OP $a, $b : $t", "divui remui"))
			} else {
				ops = append(ops, "%r = arith.trunci $a : $t to i1 => i1")
				main.tabulate(elem, all, divisors, formats("%r = arith.OP $a, $b : $t", "divsi divui remsi remui floordivsi ceildivsi ceildivui"))
			}
			main.tabulate(elem, all, all, ops)
			main.tabulate(elem, all, shifts, formats("%r = arith.OP $a, $b : $t", "shli shrsi shrui"))
			agreesWithMLIR(t, main.asMain(), 0)
			if bits == 8 || bits == 64 {
				judge.Cubin(t, export(t, main.asMain(), lower.Options{}), "sm_80")
			}
		})
	}
}

func TestFloatOps(t *testing.T) {
	for elem, special := range map[string][]string{
		"f16": {"0x7C00", "0xFC00", "0x7E00"}, "bf16": {"0x7F80", "0xFF80", "0x7FC0"},
		"f32": {"0x7F800000", "0xFF800000", "0x7FC00000"}, "f64": {"0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"},
	} {
		t.Run(elem, func(t *testing.T) {
			t.Parallel()
			finite := []string{"-2.5", "-0.0", "0.0", "0.3", "1.5", "100.0"}
			ops := formats("%r = arith.OP $a, $b : $t", "addf subf mulf divf maximumf minimumf maxnumf minnumf")
			ops = append(ops, formats("%r = arith.cmpf OP, $a, $b : $t => i1", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true")...)
			ops = append(ops, "%r = arith.negf $a : $t", "%r = math.copysign $a, $b : $t", "%r = math.absf $a : $t", "%r = math.sqrt $a : $t")
			if !strings.HasSuffix(elem, "f16") {
				ops = append(ops, formats("%r = math.OP $a : $t", `acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1
					floor log log10 log1p log2 round roundeven rsqrt sin sinh tan tanh trunc`)...)
				ops = append(ops, formats("%r = OP $a, $b : $t", "math.atan2 math.powf arith.remf")...)
				ops = append(ops, formats("%r = math.OP $a : $t => i1", "isnan isfinite")...)
				ops = append(ops, "%r = math.fma $a, $b, $a : $t", "%r = arith.truncf $a : $t to f16 => f16",
					"%n = arith.constant -3 : i32\n%r = math.fpowi $a, %n : $t, i32")
			}
			var main script
			all := append(special, finite...)
			main.tabulate(elem, all, all, ops)
			main.tabulate(elem, finite, finite[:1], []string{"%r = arith.fptosi $a : $t to i8 => i8"})
			main.tabulate(elem, finite[2:], finite[:1], []string{"%r = arith.fptoui $a : $t to i64 => i64"})
			agreesWithMLIR(t, main.asMain(), 2e-5)
			judge.Cubin(t, export(t, main.asMain(), lower.Options{}), "sm_80")
		})
	}
}
