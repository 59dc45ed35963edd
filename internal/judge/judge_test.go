package judge

import (
	"strings"
	"testing"
)

func TestSameNumbers(t *testing.T) {
	tests := []struct {
		got, want string
		tolerance float64
		same      bool
	}{
		{"1.00001 2", "1 2", 1e-4, true},
		{"1.001 2", "1 2", 1e-4, false},
		{"1000.05", "1000", 1e-4, true},
		{"1e-05", "0", 1e-4, true},
		{"1 2", "1 2 3", 1e-4, false},
		{"-nan", "nan", 0, true},
		{"nan", "1", 1e-4, false},
		{"1", "nan", 1e-4, false},
		{"-inf", "inf", 1e-4, false},
		{"1e+38", "inf", 1e-4, false},
		{"9007199254740993", "9007199254740992", 0, false},
		{"base@ = 0x55d3 rank = 1", "base@ = 0x0 rank = 1", 0, true},
	}
	for _, test := range tests {
		if err := SameNumbers(test.got, test.want, test.tolerance); (err == nil) != test.same {
			t.Errorf("SameNumbers(%q, %q, %g) = %v, want same = %t", test.got, test.want, test.tolerance, err, test.same)
		}
	}
}

func TestVerify(t *testing.T) {
	if ok, output := Verify(t, `"toy.print"() : () -> ()`); !ok {
		t.Errorf("an op of an unknown dialect was rejected:\n%s", output)
	}
	if ok, output := Verify(t, "func.func @f() -> i32 { return %x : i32 }"); ok || !strings.Contains(output, "undeclared SSA value") {
		t.Errorf("an undefined value gave ok = %t:\n%s", ok, output)
	}
}

func TestReference(t *testing.T) {
	got := Reference(t, `
func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %x = arith.constant dense<3.0> : tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %y = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %any = tensor.cast %y : tensor<4xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}`)
	if !strings.Contains(got, "base@ = 0x0 ") || !strings.Contains(got, "[0.25,  0.25,  0.25,  0.25]") {
		t.Errorf("softmax of four equal values printed:\n%s", got)
	}
}

func TestCubin(t *testing.T) {
	sass, log := Cubin(t, `__global__ void copy(const float4 *x, float4 *y) { y[threadIdx.x] = x[threadIdx.x]; }`, "sm_90")
	if !strings.Contains(sass, "LDG.E.128") || !strings.Contains(log, "0 bytes spill stores") {
		t.Errorf("a 16-byte copy compiled to:\n%s\n%s", sass, log)
	}
}
