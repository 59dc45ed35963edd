package lower_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

// convertAll has a kernel take each element of a constant through some ops, from %a to %r, and prints the results.
func (s *script) convertAll(elem string, values []string, ops ...string) {
	s.tabulate(elem, values, values[:1], ops)
}

// eightBitProgram converts to and from each f8 type. MLIR cannot run conversions from f64 or i32,
// so unless direct they are replaced by ones from f32 that must give the same.
func eightBitProgram(direct bool) string {
	var codes, floats, doubles []string
	for code := range 256 {
		codes = append(codes, fmt.Sprint(int8(code)))
	}
	for high := uint32(108 << 4); high < 145<<4; high++ { // Each f8 value and each tie has 19 low zeros.
		near := high<<19 | high&4<<29
		for _, step := range []int{-1, 0, 1} {
			floats = append(floats, fmt.Sprintf("0x%08X", int(near)+step))
			doubles = append(doubles, fmt.Sprintf("0x%016X", math.Float64bits(float64(math.Float32frombits(near)))+uint64(step)))
		}
	}
	special := []string{"0.0", "-0.0", "0x7F800000", "0xFF800000", "0x7FC00000", "0xFFC00000", "0x7FE00000", "0x7F800001", "1.0e-40", "3.0e38"}
	integers := []string{"0", "17", "-19", "464", "465", "61439", "-61440", "2147483647"}
	finite := []string{"-2.5", "-0.0", "0.015625", "0.375", "1.75", "448.0"}

	var main script
	for _, f8 := range []string{"f8E4M3FN", "f8E5M2"} {
		spell := strings.NewReplacer("f8", f8).Replace
		const toBits = "\n%r = arith.bitcast %x : f8 to i8 => i8"
		narrow := spell("%x = arith.truncf $a : $t to f8" + toBits)
		main.convertAll("i8", codes, spell("%x = arith.bitcast $a : i8 to f8\n%y = arith.extf %x : f8 to f32\n%r = arith.bitcast %y : f32 to i32 => i32"))
		main.convertAll("f32", slices.Concat(floats, special), narrow)
		if direct {
			main.convertAll("f64", doubles, narrow)
			main.convertAll("i32", integers, spell("%x = arith.sitofp $a : i32 to f8"+toBits))
		} else {
			main.convertAll("f32", floats, narrow)
			main.convertAll("i32", integers, spell("%w = arith.sitofp $a : i32 to f32\n%x = arith.truncf %w : f32 to f8"+toBits))
		}
		main.tabulate(f8, finite, finite[2:], formats(spell("%x = arith.OP $a, $b : $t"+toBits), "addf subf mulf divf"))
	}
	return main.asMain()
}

func TestEightBitFloatsAreBitExact(t *testing.T) {
	t.Parallel()
	prints(t, export(t, eightBitProgram(true), lower.Options{}), judge.Reference(t, eightBitProgram(false)), 0)
	for _, arch := range []string{"sm_75", "sm_90"} {
		const text = `func.func @f(%x: tensor<?xf8E4M3FN>, %y: tensor<?xf64>) -> (tensor<?xf8E4M3FN>, tensor<?xf8E5M2>) {
		  %two = arith.constant 2.0 : f8E4M3FN
		  %c0 = arith.constant 0 : index
		  %n = tensor.dim %x, %c0 : tensor<?xf8E4M3FN>
		  %twos = tensor.splat %two[%n] : tensor<?xf8E4M3FN>
		  %doubled = arith.mulf %x, %twos : tensor<?xf8E4M3FN>
		  %narrow = arith.truncf %y : tensor<?xf64> to tensor<?xf8E5M2>
		  return %doubled, %narrow : tensor<?xf8E4M3FN>, tensor<?xf8E5M2>
		}`
		sass, log := judge.Cubin(t, export(t, text, lower.Options{Arch: arch}), arch)
		if spill.MatchString(log) || strings.Contains(sass, "F2FP.SATFINITE.E4M3") != (arch == "sm_90") {
			t.Errorf("%s: want no stack, and the conversion instruction just where it exists:\n%s", arch, log)
		}
	}
}

// LLVM takes a rounding mode for a promise about the environment, so mlir-runner cannot judge these.
func TestRoundingModes(t *testing.T) {
	t.Parallel()
	var main script
	var want strings.Builder
	const modes = "downward upward toward_zero to_nearest_away"
	for _, test := range []struct {
		from, to, bits string
		cases          []string // a value, then its bits in each mode
	}{
		{"f32", "f16", "i16", []string{
			"1.0 3C00 3C00 3C00 3C00", "1.00048828125 3C00 3C01 3C00 3C01", "-1.00048828125 BC01 BC00 BC00 BC01", "1.0009 3C00 3C01 3C00 3C01",
			"1.0001 3C00 3C01 3C00 3C00", "1.0e6 7BFF 7C00 7BFF 7C00", "-1.0e-9 8001 8000 8000 8000", "0xFF800000 FC00 FC00 FC00 FC00",
		}},
		{"f64", "bf16", "i16", []string{"1.00390625 3F80 3F81 3F80 3F81", "1.003906249999 3F80 3F81 3F80 3F80", "-1.0e300 FF80 FF7F FF7F FF80"}},
		{"f64", "f32", "i32", []string{"0.1 3DCCCCCC 3DCCCCCD 3DCCCCCC 3DCCCCCD", "16777217.0 4B800000 4B800001 4B800000 4B800001"}},
	} {
		var values []string
		for _, line := range test.cases {
			fields := strings.Fields(line)
			values = append(values, fields[0])
			for _, field := range fields[1:] {
				code, _ := strconv.ParseInt(field, 16, 64)
				fmt.Fprintln(&want, code)
			}
		}
		main.convertAll(test.from, values, formats(fmt.Sprintf("%%x = arith.truncf $a OP : $t to %s\n%%y = arith.bitcast %%x : %[1]s to %s\n"+
			"%%r = arith.extui %%y : %[2]s to i64 => i64", test.to, test.bits), modes)...)
	}
	cuda := export(t, main.asMain(), lower.Options{})
	prints(t, cuda, want.String(), 0)
	judge.Cubin(t, cuda, "sm_75")
}

func TestConstantsOutOfRangeDrawNoWarning(t *testing.T) {
	t.Parallel()
	judge.Cubin(t, export(t, `
func.func @f(%n: i32, %x: f32, %m: tensor<8xi32>) -> (i32, i32, f32, f32, i32, f32, index, tensor<8xi32>) {
  %five = arith.constant 5 : i32
  %zero = arith.remsi %five, %five : i32
  %least = arith.constant -2147483648 : i32
  %six = arith.constant -6 : i32
  %minus_one = arith.remsi %six, %five : i32
  %by_zero = arith.divsi %n, %zero : i32
  %overflow = arith.divsi %least, %minus_one : i32
  %tiny = arith.constant 1.0e-30 : f32
  %nothing = arith.subf %tiny, %tiny : f32
  %infinite = arith.divf %x, %nothing : f32
  %underflow = arith.mulf %tiny, %tiny : f32
  %one = arith.constant 1.0 : f32
  %huge = arith.divf %one, %tiny : f32
  %whole = arith.fptosi %huge : f32 to i32
  %small = arith.constant 1.0e-300 : f64
  %twice = arith.addf %small, %small : f64
  %flushed = arith.truncf %twice : f64 to f32
  %i = arith.index_cast %n : i32 to index
  %none = arith.index_cast %zero : i32 to index
  %wide = arith.remsi %i, %none : index
  %fives = arith.constant dense<5> : tensor<8xi32>
  %zeros = arith.xori %fives, %fives : tensor<8xi32>
  %each = arith.divsi %m, %zeros : tensor<8xi32>
  return %by_zero, %overflow, %infinite, %underflow, %whole, %flushed, %wide, %each : i32, i32, f32, f32, i32, f32, index, tensor<8xi32>
}`, lower.Options{}), "sm_90")
}

func TestHalfMathAndHugeOutputsCompile(t *testing.T) {
	t.Parallel()
	cuda := export(t, `
func.func @curve(%x: tensor<64xf16>) -> tensor<64xf16> {
  %lowest = arith.constant dense<0xFC00> : tensor<64xf16>
  %0 = math.sinh %x : tensor<64xf16>
  %1 = math.erf %0 : tensor<64xf16>
  %2 = math.absf %1 : tensor<64xf16>
  %3 = math.powf %2, %x : tensor<64xf16>
  %4 = arith.maximumf %3, %lowest : tensor<64xf16>
  return %4 : tensor<64xf16>
}
func.func @spread(%row: memref<66000xi8>, %table: memref<66000x66000xi8>) {
  linalg.broadcast ins(%row : memref<66000xi8>) outs(%table : memref<66000x66000xi8>) dimensions = [0]
  return
}`, lower.Options{})
	judge.Cubin(t, cuda, "sm_90")
	_, spread, _ := strings.Cut(cuda, "\nspread_table(")
	if spread, _, _ = strings.Cut(spread, "\n}"); !regexp.MustCompile(`int64_t\(blockIdx\.x\)`).MatchString(spread) {
		t.Errorf("the position of a thread is not computed in 64 bits:\n%s", cuda)
	}
}
