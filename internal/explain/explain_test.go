package explain

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/workspace"
	"irls/semantic"
)

func TestEachCodeHasAPage(t *testing.T) {
	declarations, err := os.ReadFile("../diag/code.go")
	if err != nil {
		t.Fatal(err)
	}
	declared := regexp.MustCompile(`Code = "([a-z-]+)"`).FindAllStringSubmatch(string(declarations), -1)
	for _, match := range declared {
		if _, err := Page(match[1], semantic.Core()); err != nil {
			t.Error(err)
		}
	}
	if len(declared) != len(codePages()) {
		t.Errorf("there are %d codes, but %d pages", len(declared), len(codePages()))
	}
}

// side returns one side of a diff: without the lines that start with other.
func side(diff string, other byte) string {
	var b strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != other {
			b.WriteString(line[1:])
		}
	}
	return b.String()
}

func TestEachExampleDrawsItsCodeAndItsRepairDoesNot(t *testing.T) {
	// These are not about the text of a small file.
	noExample := map[diag.Code]bool{diag.NotText: true, diag.Unsupported: true, diag.LimitExceeded: true, diag.InternalError: true}
	for name, page := range codePages() {
		code := diag.Code(name)
		_, example, found := strings.Cut(page, "```diff\n")
		if found == noExample[code] {
			t.Errorf("%s: has an example: %v", code, found)
		}
		if !found {
			continue
		}
		t.Run(name, func(t *testing.T) {
			example, _, _ = strings.Cut(example, "```")
			wrong, right := side(example, '+'), side(example, '-')
			if found := workspace.Open(wrong).Check(""); len(found) == 0 || found[0].Code != code {
				t.Errorf("the example draws %+v", found)
			}
			if found := workspace.Open(right).Check(""); len(found) > 0 {
				t.Errorf("the repair draws %v", found)
			}
			if accepted, _ := judge.Verify(t, wrong); accepted == (code.Severity() == diag.Error) {
				t.Errorf("mlir-opt disagrees about the example")
			}
			if accepted, why := judge.Verify(t, right); !accepted {
				t.Errorf("mlir-opt rejects the repair: %s", why)
			}
		})
	}
}

func TestAnOpsPageComesFromItsDeclaration(t *testing.T) {
	page, err := Page("memref.load", semantic.Core())
	if err != nil || !strings.Contains(page, semantic.Core().Def("memref.load").Doc) || !strings.Contains(page, "- indices (any number): index") {
		t.Errorf("have %q, %v", page, err)
	}
	if _, err := Page("memref.laod", semantic.Core()); err == nil || !strings.Contains(err.Error(), "did you mean memref.load") {
		t.Errorf("have %v", err)
	}
}
