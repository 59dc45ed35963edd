package lower_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/internal/runner"
	"irls/lower"
)

func TestProgramsPrintWhatMLIRDoes(t *testing.T) {
	eachProgram(t, func(t *testing.T, text string) { agreesWithMLIR(t, text, tolerance) })
}

func TestEachPassLeavesValidIR(t *testing.T) {
	eachProgram(t, func(t *testing.T, text string) {
		program := check(t, text)
		_, err := lower.Module(t.Context(), program, lower.Options{After: "?"})
		for _, name := range err.(*lower.OptionError).Choices { //nolint:errorlint // Nothing wraps it.
			if _, err := lower.Module(t.Context(), program, lower.Options{After: name}); err != nil {
				t.Error(err)
			}
		}
	})
}

var spill = regexp.MustCompile(`[1-9]\d* bytes (spill|stack frame)`)

func TestProgramsCompileWithoutWarningsOrSpills(t *testing.T) {
	eachProgram(t, func(t *testing.T, text string) {
		if _, log := judge.Cubin(t, export(t, text, lower.Options{Arch: "sm_90"}), "sm_90"); spill.MatchString(log) {
			t.Errorf("registers spill, or an array lives on the stack:\n%s", log)
		}
	})
}

func TestMachineCode(t *testing.T) {
	for _, test := range []struct{ function, arch, present, absent string }{
		{"bias_gelu", "sm_90", "LDG.E.128 STG.E.128", "BAR STS SHFL"},
		{"softmax", "sm_90", "LDG.E.128 STG.E.128 SHFL.BFLY MUFU.EX2", "ATOMG LDL"},
		{"softmax", "sm_75", "LDG.E.128 SHFL.BFLY", "LDL"},
		{"reverse", "sm_90", "STS BAR.SYNC LDS", "SHFL"},
	} {
		t.Run(test.function+"/"+test.arch, func(t *testing.T) {
			t.Parallel()
			cuda := export(t, read(t, "../examples/"+test.function+".mlir"), lower.Options{Func: test.function, Arch: test.arch})
			sass, _ := judge.Cubin(t, cuda, test.arch)
			for opcode := range strings.FieldsSeq(test.present) {
				if !strings.Contains(sass, " "+opcode) {
					t.Errorf("there is no %s", opcode)
				}
			}
			for opcode := range strings.FieldsSeq(test.absent) {
				if strings.Contains(sass, " "+opcode) {
					t.Errorf("there is a %s", opcode)
				}
			}
		})
	}
}

func TestSoftmaxMovesEachElementOnce(t *testing.T) {
	t.Parallel()
	sass, _ := judge.Cubin(t, export(t, read(t, "../examples/softmax.mlir"), lower.Options{Func: "softmax"}), "sm_90")
	const vectorsPerThread, reductions, variants = 4096 / 128 / 4, 2, 2
	for opcode, want := range map[string]int{"LDG.E.128": vectorsPerThread, "STG.E.128": vectorsPerThread, "BAR.SYNC": reductions * variants} {
		if got := strings.Count(sass, " "+opcode); got != want {
			t.Errorf("%d of %s, want %d", got, opcode, want)
		}
	}
}

// The other tests mean something only if the emulation notices CUDA that would be wrong on a GPU.
func TestEmulationFailsExportsThatLackASync(t *testing.T) {
	for _, test := range []struct{ name, example, removed string }{
		{"barrier in a reduction", "softmax", "__syncthreads();"},
		{"barrier in a gpu.launch", "reverse", "__syncthreads();"},
		{"stream sync before a host read", "softmax", "IRLS_TRY(cudaStreamSynchronize(stream));"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			text := read(t, "../examples/"+test.example+".mlir")
			cuda := export(t, text, lower.Options{})
			if !strings.Contains(cuda, test.removed) {
				t.Fatalf("the export has no %s", test.removed)
			}
			got, _, err := emulate(t, strings.ReplaceAll(cuda, test.removed, ""))
			if _, stopped := errors.AsType[*runner.ProgramError](err); err != nil && !stopped {
				t.Fatal(err)
			}
			if err == nil && judge.SameNumbers(got, expected(t, text), tolerance) == nil {
				t.Error("it still prints the right numbers")
			}
		})
	}
}
