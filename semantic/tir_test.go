package semantic_test

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/workspace"
)

const tirPrograms = "../testdata/tir/run/*.mlir"

// findingsIn returns the errors and warnings of a text.
func findingsIn(text string) []*diag.Diagnostic {
	return slices.DeleteFunc(workspace.Open(text).Diagnostics(), func(d *diag.Diagnostic) bool { return d.Severity > diag.Warning })
}

func checkImm(t *testing.T, attrs, resultType string, fits bool) {
	t.Helper()
	text := fmt.Sprintf("%%0 = tir.imm() {value = %s} : () -> %s", attrs, resultType)
	switch found := findingsIn(text); {
	case fits && len(found) > 0:
		t.Errorf("%s: %s", text, found[0].Message)
	case !fits && (len(found) != 1 || found[0].Severity != diag.Error):
		t.Errorf("%s: got %v, want one error", text, found)
	}
}

func TestEachIntegerBoundOfImm(t *testing.T) {
	power := func(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }
	check := func(resultType, flag string, least, limit *big.Int) {
		before := func(n *big.Int) string { return new(big.Int).Sub(n, big.NewInt(1)).String() }
		checkImm(t, before(least)+flag, resultType, false)
		checkImm(t, least.String()+flag, resultType, true)
		checkImm(t, before(limit)+flag, resultType, true)
		checkImm(t, limit.String()+flag, resultType, false)
	}
	for width := 1; width <= 64; width++ {
		name, zero := "i"+strconv.Itoa(width), new(big.Int)
		least, limit := new(big.Int).Neg(power(width-1)), power(width-1)
		if width == 1 {
			least, limit = zero, power(1)
		}
		check(name, "", least, limit)
		check("s"+name, "", least, limit)
		check("u"+name, "", zero, power(min(width, 63)))
		check(name, ", unsigned", zero, power(min(width, 63)))
	}
	check("index", "", new(big.Int).Neg(power(63)), power(63))
}

func TestEachFloatBoundOfImm(t *testing.T) {
	spell := func(x float64) string { return strconv.FormatFloat(x, 'e', 17, 64) }
	for _, format := range []struct {
		name     string
		max      float64
		inf, nan bool
	}{
		{"f64", math.MaxFloat64, true, true}, {"f32", 3.4028234663852886e38, true, true}, {"tf32", 3.4011621342146535e38, true, true},
		{"f16", 65504, true, true}, {"bf16", 3.3895313892515355e38, true, true},
		{"f8E3M4", 15.5, true, true}, {"f8E4M3", 240, true, true}, {"f8E5M2", 57344, true, true},
		{"f8E4M3B11FNUZ", 30, false, true}, {"f8E4M3FN", 448, false, true}, {"f8E4M3FNUZ", 240, false, true},
		{"f8E5M2FNUZ", 57344, false, true}, {"f8E8M0FNU", 0x1p127, false, true},
		{"f6E2M3FN", 7.5, false, false}, {"f6E3M2FN", 28, false, false}, {"f4E2M1FN", 6, false, false},
	} {
		signed, beyond := format.name != "f8E8M0FNU", spell(math.Nextafter(format.max, math.Inf(1)))
		if format.name == "f64" {
			beyond = "1.8e308"
		}
		for literal, fits := range map[string]bool{
			spell(format.max): true, beyond: false, spell(-format.max): signed, "-" + beyond: false,
			"5.0e-324": true, "0.0": signed, "-0.0": signed,
			"0x7FF0000000000000 : f64": format.inf, "0xFFF0000000000000 : f64": format.inf, "0x7FF8000000000000 : f64": format.nan,
		} {
			checkImm(t, literal, format.name, fits)
		}
	}
}

func TestTheSameLiteralsInArithConstant(t *testing.T) {
	const none = diag.Severity(0)
	var accepted strings.Builder
	for want, literals := range map[diag.Severity]string{
		none: `128 : i8, 255 : i8, -1 : i1, 4294967295 : i32, 65519.0 : f16, 3.39e38 : bf16, 3.4028235e38 : f32, 464.0 : f8E4M3FN,
			1.0e-50 : f32, -1.0 : f8E4M3FNUZ, 0x7C00 : f16`,
		diag.Error: `256 : i8, -129 : i8, 2 : i1, -0 : i8, 18446744073709551616 : i64, 9223372036854775808 : index, 128 : si8,
			5 : ui8, 5 : si8, -1 : ui8, 1 : f32, 1.0 : i32, inf : f32, 0x17C00 : f16, -0x7C00 : f16`,
		diag.Warning: `65520.0 : f16, 3.5e38 : bf16, 3.5e38 : f32, 1.0e309 : f64, 31.0 : f8E3M4, 448.0 : f8E4M3, 65536.0 : f8E5M2,
			465.0 : f8E4M3FN, 448.0 : f8E4M3FNUZ, 32.0 : f8E4M3B11FNUZ, 65536.0 : f8E5M2FNUZ, 3.402823669209385e38 : f8E8M0FNU,
			100.0 : f6E2M3FN, 100.0 : f6E3M2FN, 100.0 : f4E2M1FN, 0.0 : f8E8M0FNU, -1.0 : f8E8M0FNU, dense<65520.0> : tensor<2xf16>`,
	} {
		for literal := range strings.SplitSeq(literals, ",") {
			text := "module { %0 = arith.constant " + strings.TrimSpace(literal) + " }\n"
			found := findingsIn(text)
			if want == none && len(found) > 0 || want != none && (len(found) != 1 || found[0].Severity != want) {
				t.Errorf("%s: got %v, want %d", text, found, want)
			}
			if want != diag.Error {
				accepted.WriteString(text)
			} else if ok, _ := judge.Verify(t, text); ok {
				t.Errorf("mlir-opt accepts %s", text)
			}
		}
	}
	if ok, why := judge.Verify(t, accepted.String()); !ok {
		t.Error(why)
	}
}

var ourForm = regexp.MustCompile(`(?m)(^ *|= )(tir\.\w+)\(`)

// Quoting an op's name gives the generic form. It means the same, and mlir-opt reads it.
func TestTirCasesHoldInTheGenericForm(t *testing.T) {
	var valid []string
	for _, c := range readCases(t, append(filesLike(t, tirCases), filesLike(t, tirPrograms)...)...) {
		generic := ourForm.ReplaceAllString(c.text, `$1"$2"(`)
		verdicts := func(text string) (lines []string) {
			document := workspace.Open(text)
			for _, d := range document.Diagnostics() {
				line, _ := document.Text().Position(d.Span.Start)
				lines = append(lines, fmt.Sprint(line, d.Severity, d.Code))
			}
			return lines
		}
		if ours, quoted := verdicts(c.text), verdicts(generic); !slices.Equal(ours, quoted) {
			t.Errorf("%s: our form draws %v, and the generic one %v", c, ours, quoted)
		}
		if !c.rejected() {
			valid = append(valid, generic)
		}
	}
	opt := exec.CommandContext(t.Context(), judge.Path(t, "mlir-opt"), "--allow-unregistered-dialect", "--split-input-file", "-o", os.DevNull)
	opt.Stdin = strings.NewReader(strings.Join(valid, "\n// -----\n"))
	if complaints, err := opt.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, complaints)
	}
}
