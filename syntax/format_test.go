package syntax_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/judge"
	"irls/internal/mutate"
	"irls/internal/source"
)

func format(t testing.TB, text string) string {
	t.Helper()
	formatted, err := parse(text).Formatted(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return formatted
}

func readAll(t testing.TB, pattern string) (texts []string) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(content))
	}
	if len(texts) == 0 {
		t.Fatalf("there is no %s", pattern)
	}
	return texts
}

func checkCases(t testing.TB) (cases []string) {
	for _, text := range readAll(t, "../testdata/check/*.mlir") {
		cases = append(cases, strings.Split(text, "// -----\n")...)
	}
	return cases
}

func TestFormatGivesTheExpectedText(t *testing.T) {
	input, want := readAll(t, "testdata/untidy.mlir")[0], readAll(t, "testdata/tidy.mlir")[0]
	for name, dress := range map[string]func(string) string{
		"plain":             func(text string) string { return text },
		"with BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		if diff := cmp.Diff(dress(want), format(t, dress(input))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		requireSafeFormat(t, dress(input))
	}
}

func TestFormatLeavesTheExamplesAlone(t *testing.T) {
	for _, text := range readAll(t, "../examples/*.mlir") {
		if diff := cmp.Diff(text, format(t, text)); diff != "" {
			t.Error(diff)
		}
	}
}

// printed returns what mlir-opt prints for the parts that it accepts.
func printed(t *testing.T, text string, flags ...string) string {
	opt := exec.CommandContext(t.Context(), judge.Path(t, "mlir-opt"), append(flags, "--allow-unregistered-dialect", "--split-input-file", "--mlir-disable-threading")...)
	opt.Stdin = strings.NewReader(text)
	output, err := opt.Output()
	if !bytes.Contains(output, []byte("module")) {
		t.Fatalf("mlir-opt printed nothing: %v", err)
	}
	return string(output)
}

var blankOrKept = regexp.MustCompile(`\n.*[#!]my.*|"[^"\n]*"|//.*\n|<[^"\n]*>| +|\n *`)

// ruffle puts random blanks at the ends of each line, and where there is one outside a string, a comment or <...>.
func ruffle(rng *rand.Rand, text string) string {
	return blankOrKept.ReplaceAllStringFunc(text, func(match string) string {
		blanks := []string{" ", "   ", "\t"}[rng.IntN(3)]
		switch {
		case strings.TrimSpace(match) != "":
			return match
		case match[0] == '\n':
			return blanks + "\n" + strings.Repeat(" ", rng.IntN(9))
		}
		return blanks
	})
}

func TestFormatAgreesWithMLIR(t *testing.T) {
	const separator = "\n// -----\n"
	valid := slices.DeleteFunc(checkCases(t), func(text string) bool { return strings.Contains(text, "error") })
	text := strings.Join(slices.Concat(valid, readAll(t, "../examples/*.mlir")), separator)
	ruffled, untidy := ruffle(rand.New(rand.NewPCG(1, 0)), text), separator+readAll(t, "testdata/untidy.mlir")[0]
	custom := printed(t, text+untidy)
	for _, output := range []string{custom, printed(t, text, "--mlir-print-op-generic", "--mlir-print-debuginfo")} {
		if diff := cmp.Diff(output, format(t, output)); diff != "" {
			t.Errorf("the output of mlir-opt changes:\n%s", diff)
		}
	}
	if diff := cmp.Diff(custom, printed(t, format(t, ruffled+untidy))); diff != "" {
		t.Errorf("mlir-opt reads something else after formatting:\n%s", diff)
	}
}

func TestFormatOfSomeLinesIsTheirShareOfTheWhole(t *testing.T) {
	file := parse(strings.Split(readAll(t, "testdata/untidy.mlir")[0], "// -----")[0])
	whole, _ := file.Format(t.Context(), source.Span{End: file.Text.Len()})
	var joined []source.Edit
	for line := int32(0); file.Text.Line(line).Start < file.Text.Len(); line++ {
		edits, _ := file.Format(t.Context(), file.Text.Line(line))
		joined = append(joined, edits...)
	}
	if diff := cmp.Diff(whole, joined); diff != "" || len(whole) == 0 {
		t.Errorf("of %d edits:\n%s", len(whole), diff)
	}
}

func TestFormatStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := parse("  module {}").Formatted(ctx); err == nil {
		t.Error("there is no error")
	}
}

func tokensOf(text string) (tokens []string) {
	for l := cursor.NewLexer(source.NewText(text), source.Span{End: int32(len(text))}); l.Kind != cursor.EOF; l.Next() {
		tokens = append(tokens, l.Text)
	}
	return tokens
}

var withoutBlanks = strings.NewReplacer(" ", "", "\t", "", "\x00", "")

func requireSafeFormat(t *testing.T, text string) {
	t.Helper()
	once := format(t, text)
	if !slices.Equal(tokensOf(text), tokensOf(once)) || withoutBlanks.Replace(text) != withoutBlanks.Replace(once) {
		t.Fatalf("more than blanks changed in %q:\n%s", text, cmp.Diff(text, once))
	}
	if twice := format(t, once); twice != once {
		t.Fatalf("a second run over %q changes more:\n%s", text, cmp.Diff(once, twice))
	}
	walk(parse(text), func(s *ir.Stmt, offset int32) {
		if spelled := text[offset : offset+s.Len]; s.Broken && len(s.Bodies) == 0 && !strings.Contains(once, spelled) {
			t.Fatalf("the broken statement %q has changed in\n%s", spelled, once)
		}
	})
}

func FuzzFormat(f *testing.F) {
	for i, text := range slices.Concat(checkCases(f), readAll(f, "testdata/*.mlir")) {
		f.Add(text, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		rng := rand.New(rand.NewPCG(seed, 0))
		mutated, _ := mutate.Apply(text, mutate.Any(rng, text))
		for _, text := range []string{text, mutated, ruffle(rng, mutated), text[:rng.IntN(len(text)+1)]} {
			requireSafeFormat(t, text)
		}
	})
}
