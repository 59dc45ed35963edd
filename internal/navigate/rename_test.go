package navigate_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/mutate"
	"irls/internal/navigate"
	"irls/internal/source"
	"irls/internal/workspace"
)

const separator = "\n// -----\n"

var (
	comment  = regexp.MustCompile(`(?m)(^|\s)//.*$`)
	anyName  = regexp.MustCompile(`[%^@#!][\w$.-]+`)
	freshSym = regexp.MustCompile(`\bfresh_name\b`)
)

// samples returns the parts of the repository's MLIR files, without their comments.
func samples(t *testing.T) (parts []string) {
	for _, pattern := range []string{"../../testdata/check/*.mlir", "../../examples/*.mlir", "../../lsp/testdata/navigate/*.mlir"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for part := range strings.SplitSeq(string(content), separator) {
				parts = append(parts, comment.ReplaceAllString(part, ""))
			}
		}
	}
	return parts
}

// renamed is a text before and after a rename.
type renamed struct {
	before, after string
	old, now      string
}

// renameAtRandom mostly asks for a name that the text has already, to provoke a clash. It reports false if the rename is refused.
func renameAtRandom(t *testing.T, rng *rand.Rand, text string) (renamed, bool) {
	places := anyName.FindAllStringIndex(text, -1)
	if places == nil {
		return renamed{}, false
	}
	name, err := workspace.Open(text).NameAt(int32(places[rng.IntN(len(places))][0]))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	} else if name == nil {
		return renamed{}, false
	}
	r := renamed{before: text, old: name.Entity.Name, now: name.Entity.Name[:1] + "fresh_name"}
	if other := places[rng.IntN(len(places))]; text[other[0]] == r.old[0] && name.Entity.Kind != navigate.Symbol {
		r.now = text[other[0]:other[1]]
	}
	edits, err := name.Rename(t.Context(), r.now)
	if errors.Is(err, navigate.ErrRefused) {
		return renamed{}, false
	}
	references, _ := name.References(t.Context())
	if name.Span == name.Entity.Span && !slices.EqualFunc(edits, references, func(e source.Edit, s source.Span) bool { return e.Span == s }) {
		t.Errorf("%s has the references %v, but the edits %v in\n%s", r.old, references, edits, text)
	}
	r.after = text
	for _, edit := range slices.Backward(edits) {
		r.after, _ = mutate.Apply(r.after, edit)
	}
	return r, true
}

type finding struct {
	code diag.Code
	line int32
}

func findings(text string) (found []finding) {
	document := workspace.Open(text)
	for _, d := range document.Diagnostics() {
		line, _ := document.Text().Position(d.Span.Start)
		found = append(found, finding{d.Code, line})
	}
	return found
}

func TestRenameKeepsTheFindings(t *testing.T) {
	rng, done := rand.New(rand.NewPCG(1, 2)), 0
	for _, text := range samples(t) {
		if r, ok := renameAtRandom(t, rng, text); ok {
			if done++; !slices.Equal(findings(r.before), findings(r.after)) {
				t.Errorf("%s to %s: the findings %v become %v in\n%s", r.old, r.now, findings(r.before), findings(r.after), r.before)
			}
		}
	}
	if done < 500 {
		t.Errorf("only %d renames were accepted", done)
	}
}

func genericForms(t *testing.T, texts []string) []string {
	opt := exec.CommandContext(t.Context(), judge.Path(t, "mlir-opt"), "--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic")
	opt.Stdin = strings.NewReader(strings.Join(texts, separator))
	output, _ := opt.Output() // It prints nothing for a part that it rejects.
	forms := strings.Split(string(output), "// -----\n")
	if len(forms) != len(texts) {
		t.Fatalf("mlir-opt printed %d parts of %d", len(forms), len(texts))
	}
	return forms
}

func TestRenameKeepsTheGenericForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var renames []renamed
	var before, after []string
	for _, text := range samples(t) {
		// MLIR prints the text inside an unregistered dialect's attribute as it stands, aliases included.
		if diag.HasErrors(workspace.Open(text).Diagnostics()) || strings.Contains(text, "foreign.") {
			continue
		}
		for range 3 {
			if r, ok := renameAtRandom(t, rng, text); ok {
				renames, before, after = append(renames, r), append(before, r.before), append(after, r.after)
			}
		}
	}
	before, after = genericForms(t, before), genericForms(t, after)
	judged := 0
	for i, r := range renames {
		if r.old[0] == '@' {
			after[i] = freshSym.ReplaceAllLiteralString(after[i], r.old[1:])
		}
		if before[i] != after[i] {
			t.Errorf("%s to %s in\n%s\ngives\n%s\nnot\n%s", r.old, r.now, r.before, after[i], before[i])
		} else if strings.Contains(before[i], "builtin.module") {
			judged++
		}
	}
	if judged < 100 {
		t.Errorf("only %d renames were judged", judged)
	}
}

// askEverything asks each question at some offsets, and checks that the answers agree with each other.
func askEverything(t *testing.T, text string, offsets ...int) {
	ctx, document := t.Context(), workspace.Open(text)
	_, outlineErr := document.Outline(ctx)
	if _, err := document.Links(ctx); err != nil || outlineErr != nil {
		t.Fatalf("%v in\n%s", errors.Join(err, outlineErr), text)
	}
	for _, offset := range offsets {
		name, err := document.NameAt(int32(offset))
		if err != nil {
			t.Fatalf("%v at %d in\n%s", err, offset, text)
		} else if name == nil {
			continue
		}
		if references, _ := name.References(ctx); !slices.Contains(references, name.Span) || !slices.Contains(references, name.Entity.Span) {
			t.Errorf("the references %v of %s lack %v or its definition %v in\n%s", references, name.Entity.Name, name.Span, name.Entity.Span, text)
		}
		if _, ok := name.Function(); ok {
			_, callersErr := name.Callers(ctx)
			_, err = name.Callees(ctx)
			err = errors.Join(err, callersErr)
		}
		if _, renameErr := name.Rename(ctx, "x"); err != nil || renameErr != nil && !errors.Is(renameErr, navigate.ErrRefused) {
			t.Errorf("%v at %d in\n%s", errors.Join(err, renameErr), offset, text)
		}
	}
}

func TestBrokenTexts(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, text := range samples(t) {
		text, _ = mutate.Apply(text, mutate.Any(rng, text))
		if rng.IntN(2) == 0 {
			text = text[:rng.IntN(len(text)+1)]
		}
		offsets := []int{0, len(text)}
		for _, place := range anyName.FindAllStringIndex(text, 20) {
			offsets = append(offsets, place[0])
		}
		askEverything(t, text, offsets...)
	}
}

func TestNestingPastTheLimit(t *testing.T) {
	const header = "func.func @f(%a: i32) {\n"
	text := header + strings.Repeat("\"op\"() ({\n", 300) + "\"use\"(%a#4000000000) : (i32) -> ()\n" + strings.Repeat("}) : () -> ()\n", 300) + "return\n}"
	name, _ := workspace.Open(text).NameAt(int32(strings.Index(header, "%a")))
	if err := name.CheckRename(t.Context()); !errors.Is(err, navigate.ErrRefused) {
		t.Errorf("a use that was never read gives %v", err)
	}
}
