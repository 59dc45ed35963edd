package dialect_test

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"testing"

	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/opdef"
	"irls/internal/source"
)

var corpus = flag.String("corpus", "", "also measure on this .jsonl.gz file of valid programs, each in a field called text")

const separator = "// -----\n"

func importSeven(t testing.TB) string {
	var paths []string
	for _, name := range []string{
		"Tosa/IR/TosaOps", "Complex/IR/ComplexOps", "Async/IR/AsyncOps", "Shape/IR/ShapeOps", "EmitC/IR/EmitC",
		"LLVMIR/NVVMOps", "LLVMIR/LLVMOps", "LLVMIR/LLVMIntrinsicOps",
	} {
		paths = append(paths, filepath.Join(judge.MLIRHeaders(t), "mlir/Dialect", name+".td"))
	}
	return importFiles(t, paths...)
}

func TestSevenOfMLIRsDialectsAgreeWithMlirOpt(t *testing.T) {
	language := load(t, importSeven(t))
	own := read(t, "testdata/upstream.mlir")
	if ok, output := judge.Verify(t, strings.ReplaceAll(own, separator, "")); !ok {
		t.Fatal(output)
	}
	measure(t, language, strings.Split(own, separator), 0.85)
	if *corpus != "" {
		measure(t, language, readCorpus(t), 0.95)
	}
}

func readCorpus(t *testing.T) (programs []string) {
	file, err := os.Open(*corpus)
	must(t, err)
	defer file.Close()
	lines, err := gzip.NewReader(file)
	must(t, err)
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var row struct{ Text string }
		must(t, decoder.Decode(&row))
		programs = append(programs, row.Text+"\n")
	}
	return programs
}

// measure checks that valid programs draw no error and are mostly parsed in full, and then makes slips in them.
func measure(t *testing.T, language *opdef.Language, programs []string, leastOfTosa float64) {
	const slippedPerOp = 3
	whole, slipped, slips := map[string]bool{}, map[string]int{}, []string(nil)
	tosa, wholeTosa := 0, 0
	for _, program := range programs {
		d := open(program, language)
		if found := errorsIn(d); len(found) > 0 {
			t.Errorf("false errors %v in\n%s", found, program)
		}
		for _, part := range d.Programs() {
			eachOp(part.Root(), func(op *ir.Op) {
				if op.Implicit || !language.Imports(ir.DialectOf(op.Name)) {
					return
				}
				soFar, seen := whole[op.Name]
				whole[op.Name] = op.Def != nil && (soFar || !seen)
				if strings.HasPrefix(op.Name, "tosa.") {
					if tosa++; op.Def != nil {
						wholeTosa++
					}
				}
				if op.Def != nil && slipped[op.Name] < slippedPerOp && len(program) < 8<<10 {
					slipped[op.Name]++
					slips = append(slips, slipsIn(program, op)...)
				}
			})
		}
	}
	wholeOps := 0
	for _, isWhole := range whole {
		if isWhole {
			wholeOps++
		}
	}
	t.Logf("fully parsed: %d of %d distinct ops, and %d of %d tosa statements", wholeOps, len(whole), wholeTosa, tosa)
	if float64(wholeOps) < 0.85*float64(len(whole)) || float64(wholeTosa) < leastOfTosa*float64(tosa) {
		t.Error("that is too few")
	}
	judgeSlips(t, language, slips)
}

func eachOp(op *ir.Op, visit func(*ir.Op)) {
	for _, region := range op.Regions {
		for _, inner := range region.Ops {
			if inner.Kind == ir.OpStmt {
				visit(inner)
				eachOp(inner, visit)
			}
		}
	}
}

// slipsIn returns the program with an operand of one op doubled, or dropped, or with one of its types changed.
func slipsIn(program string, op *ir.Op) (slips []string) {
	change := func(span source.Span, text string) {
		span = op.Locate(span)
		slips = append(slips, program[:span.Start]+text+program[span.End:])
	}
	var types []ir.Result
	for i, operand := range op.Operands {
		if types = append(types, ir.Result{Type: operand.Type, TypeSpan: operand.TypeSpan}); i == 0 {
			change(operand.Span, operand.String()+", "+operand.String())
		} else if before := op.Operands[i-1].Span.End; i == 1 && before < operand.Span.Start {
			change(source.Span{Start: before, End: operand.Span.End}, "")
		}
	}
	seen := map[source.Span]bool{{}: true}
	for _, t := range append(types, op.Results...) {
		if other := ir.F16; !seen[t.TypeSpan] {
			if seen[t.TypeSpan] = true; t.Type.ElemOrSelf().IsFloat() {
				other = ir.I16
			}
			change(t.TypeSpan, t.Type.WithElem(other).String())
		}
	}
	return slips
}

var rejection = regexp.MustCompile(`(?m)^<stdin>:(\d+):\d+: error: (.*)`)

// judgeSlips has mlir-opt judge all slips in one run. What only a C++ verifier finds may be missed.
func judgeSlips(t *testing.T, language *opdef.Language, slips []string) {
	command := exec.CommandContext(t.Context(), judge.Path(t, "mlir-opt"), "--allow-unregistered-dialect", "--split-input-file", "-o", os.DevNull)
	command.Stdin = strings.NewReader(strings.Join(slips, separator))
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 1 {
		t.Fatalf("mlir-opt gave no verdict:\n%s", output[max(0, len(output)-2000):])
	}
	starts := []int{1} // the line of each slip
	for _, slip := range slips {
		starts = append(starts, starts[len(starts)-1]+strings.Count(slip, "\n")+1)
	}
	reasons := make([]string, len(starts))
	for _, found := range rejection.FindAllStringSubmatch(string(output), -1) {
		line, _ := strconv.Atoi(found[1])
		reasons[sort.SearchInts(starts, line+1)-1] = found[2]
	}
	rejected, caught := 0, 0
	for i, slip := range slips {
		switch found, reason := errorsIn(open(slip, language)), reasons[i]; {
		case reason == "" && len(found) > 0:
			t.Errorf("false errors %v in\n%s", found, slip)
		case reason != "" && len(found) > 0:
			rejected, caught = rejected+1, caught+1
		case reason != "":
			rejected++
			t.Logf("missed: %s", reason)
		}
	}
	if t.Logf("caught %d of the %d slips that mlir-opt rejects, out of %d", caught, rejected, len(slips)); rejected == 0 || float64(caught) < 0.9*float64(rejected) {
		t.Error("that is too few")
	}
}
