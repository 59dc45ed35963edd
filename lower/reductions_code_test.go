package lower_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/lower"
)

const reductionsFile = "testdata/reductions.mlir"

// Each edit makes a function look like one of the patterns, without being it.
func TestReductionsAreRecognizedOnlyWhereTheyAreExact(t *testing.T) {
	text := read(t, reductionsFile)
	for _, test := range []struct{ function, pattern, old, new string }{
		{"long_variances", "welford", "dense<40000.0>", "dense<39999.0>"},
		{"long_variances", "welford", "ins(%x, %mean :", "ins(%given, %mean :"},
		{"long_variances", "welford", "%zeros = arith.constant dense<0.0> : tensor<2xf32>", "%zeros = arith.constant dense<1.0> : tensor<2xf32>"},
		{"long_variances", "welford", "arith.mulf %d, %d", "arith.mulf %d, %a"},
		{"channel_variances", "welford", "0.000244140625", "0.00025"},
		{"channel_variances", "welford", "arith.constant 2.0", "arith.constant 4.0"},
		{"argmax_with_nans", "argmax(", "cmpf ogt", "cmpf oge"},
		{"argmax_with_nans", "argmax(", "cmpf ogt", "cmpf ugt"},
		{"argmax_with_nans", "argmax(", "arith.maximumf %a, %most", "arith.minimumf %a, %most"},
		{"argmax_with_nans", "argmax(", "%wins, %here, %at : i32", "%wins, %at, %here : i32"},
		{"argmax_with_nans", "argmax(", "%j = linalg.index 1 : index\n    %here = arith.index_cast", "%j = linalg.index 0 : index\n    %here = arith.index_cast"},
		{"small_totals", "argmin(", "arith.minsi", "arith.minui"},
	} {
		has := func(text string) bool {
			return strings.Contains(lowered(t, text, lower.Options{Func: test.function}).Text().Text, test.pattern)
		}
		if !has(text) || has(strings.ReplaceAll(text, test.old, test.new)) {
			t.Errorf("@%s should have %s, but not with %q for %q", test.function, test.pattern, test.new, test.old)
		}
	}
}

func TestWindowsStayInOneThread(t *testing.T) {
	module := lowered(t, `
func.func @pool(%x: tensor<1x32x32x16xf32>, %window: tensor<2x2xf32>, %y: tensor<1x16x16x16xf32>) -> tensor<1x16x16x16xf32> {
  %r = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>} ins(%x, %window : tensor<1x32x32x16xf32>, tensor<2x2xf32>)
      outs(%y : tensor<1x16x16x16xf32>) -> tensor<1x16x16x16xf32>
  return %r : tensor<1x16x16x16xf32>
}`, lower.Options{})
	if family := module.Funcs[0].Kernels()[0].Family; family != "pointwise" {
		t.Errorf("the family is %s", family)
	}
}

// If they all stayed in one kernel that no family takes, each element would compute its column's totals anew.
func TestManyOuterReductionsAreCut(t *testing.T) {
	var s script
	x, matrix := "%x", tensorType(300, 64)
	for range 8 {
		x = s.def("linalg.softmax dimension(0) ins(%s : %s) outs(%%x : %[2]s) -> %[2]s", x, matrix)
	}
	text := fmt.Sprintf("func.func @f(%%x: %s) -> %[1]s {\n%sreturn %s : %[1]s\n}", matrix, &s, x)
	for _, k := range lowered(t, text, lower.Options{}).Funcs[0].Kernels() {
		if k.Family != "persistent-outer" {
			t.Errorf("%s is %s", k.Name, k.Family)
		}
	}
}

var narrowPosition = regexp.MustCompile(`int (row|col|start\w*) =`)

func TestReductionsPast32Bits(t *testing.T) {
	for _, r := range []*reducer{
		{kind: "sum", shape: []int{1 << 32}, axes: []int{0}},
		{kind: "sum", shape: []int{1 << 16, 1 << 16}, axes: []int{0}},
		{kind: "softmax", shape: []int{512, 1 << 23}, axes: []int{0}},
		{kind: "normalize", shape: []int{1 << 14, 1 << 18}, axes: []int{0}},
		{kind: "variance", shape: []int{1 << 32, 4}, axes: []int{0}},
	} {
		cuda := export(t, r.function("f"), lower.Options{})
		if narrow := narrowPosition.FindString(cuda); narrow != "" || r.shape[0] > 1<<31 && regexp.MustCompile(`int32_t \w+_count`).MatchString(cuda) {
			t.Errorf("%s of %v counts in 32 bits: %s", r.kind, r.shape, narrow)
		}
	}
}

// Emulation cannot notice a missing fence.
func TestMachineCodeOfReductions(t *testing.T) {
	const tickets = "LDG.E.128 BAR.SYNC MEMBAR.SC.GPU ATOMG.E.INC.STRONG.GPU LDG.E.STRONG.GPU"
	for _, test := range []struct {
		reducer
		present, absent string
	}{
		{reducer{kind: "sum", shape: []int{1 << 26}, axes: []int{0}}, tickets + " SHFL.BFLY", "NANOSLEEP ATOMG.E.ADD REDG"},
		{reducer{kind: "sum", shape: []int{8192, 4096}, axes: []int{0}}, tickets + " STS.128", "NANOSLEEP ATOMG.E.ADD REDG"},
		{reducer{kind: "softmax", shape: []int{512, 65536}, axes: []int{0}}, "LDG.E.128 STS BAR.SYNC LDS STG.E.128", "ATOMG MEMBAR"},
		{reducer{kind: "normalize", shape: []int{4000, 4096}, axes: []int{0}}, "LDG.E.128 MEMBAR.SC.GPU ATOMG.E.ADD.STRONG.GPU NANOSLEEP", "ATOMG.E.ADD.F32 REDG"},
	} {
		t.Run(fmt.Sprint(test.kind, test.shape), func(t *testing.T) {
			t.Parallel()
			sass, log := judge.Cubin(t, export(t, test.function("f"), lower.Options{Arch: "sm_90"}), "sm_90")
			if spill.MatchString(log) {
				t.Errorf("registers spill:\n%s", log)
			}
			for opcode := range strings.FieldsSeq(test.present + " " + test.absent) {
				if wanted := strings.Contains(test.present+" ", opcode+" "); strings.Contains(sass, " "+opcode) != wanted {
					t.Errorf("%s is wanted: %t", opcode, wanted)
				}
			}
		})
	}
}

func TestARowThatNearlyFillsTheRegistersDoesNotSpill(t *testing.T) {
	t.Parallel()
	r := reducer{kind: "softmax", shape: []int{64, 30000}, axes: []int{1}}
	if _, log := judge.Cubin(t, export(t, r.function("f"), lower.Options{Arch: "sm_80"}), "sm_80"); spill.MatchString(log) {
		t.Errorf("registers spill:\n%s", log)
	}
}

func TestReductionsRepeatBitForBit(t *testing.T) {
	cuda := strings.ReplaceAll(export(t, read(t, reductionsFile), lower.Options{}), `"%g`, `"%a`)
	var outputs []string
	for _, order := range []string{"2", "5"} {
		t.Setenv("IRLS_SEED", order)
		got, log, err := emulate(t, cuda)
		if err != nil {
			t.Fatalf("%v\n%s", err, log)
		}
		outputs = append(outputs, got)
	}
	if !strings.Contains(outputs[0], "0x1.") || outputs[0] != outputs[1] {
		t.Errorf("two orders of the blocks give\n%s\nand\n%s", outputs[0], outputs[1])
	}
}
