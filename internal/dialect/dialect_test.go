package dialect_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/dialect"
	"irls/internal/source"
	"irls/internal/workspace"
	"irls/semantic"
)

const sample = "testdata/v1/kit.json"

func TestVersion1StillOpens(t *testing.T) {
	requireMarkedErrors(t, read(t, "testdata/kit.mlir"), load(t, filepath.Dir(sample)))
}

func TestAFreshImportChecksAlike(t *testing.T) {
	requireMarkedErrors(t, read(t, "testdata/kit.mlir"), load(t, importFiles(t, "testdata/Kit.td")))
}

func TestTypesKeepToTheirOwnLanguage(t *testing.T) {
	const text = "func.func @f(%t: tuple<!kit.token>, %u: !kit.token) -> !kit.float {\n  return %u : !kit.float\n}"
	with := open(text, load(t, filepath.Dir(sample)))
	if without := open(text, semantic.Core()); len(errorsIn(with)) != 1 || len(errorsIn(without)) != 0 {
		t.Errorf("with the dialect: %v; without it: %v", errorsIn(with), errorsIn(without))
	}
}

func TestAnUndeclaredOpGetsANoteWithTheNearestName(t *testing.T) {
	notes := open("%0 = kit.cnst 1\nkit.hand 1\nkit.hand 2", load(t, filepath.Dir(sample))).Diagnostics()
	if len(notes) != 2 || notes[0].Code != diag.UncheckedOp || !strings.HasSuffix(notes[0].Message, "did you mean kit.const?") || !strings.Contains(notes[1].Message, "C++") {
		t.Errorf("the notes are %v", notes)
	}
}

func TestABadFileIsNamedAndSparesTheOthers(t *testing.T) {
	good := read(t, sample)
	other := strings.Replace(good, `"name": "kit"`, `"name": "other"`, 1)
	for want, content := range map[string]string{
		"version 2 of the format":     `{"irls_dialect": 2, "name": {"new": "shape"}}`,
		"version 3 of the format":     `{"attributes": {"sorted": "first"}, "irls_dialect": 3}`,
		"damaged at line 5":           other[:strings.Index(other, `"add"`)],
		"damaged at line 1":           "<<<<<<< HEAD\n" + other,
		`"/ops" has the wrong kind`:   `{"irls_dialect": 1, "ops": 3}`,
		"no dialect file":             `{"name": "package"}`,
		"tir is built into irls":      `{"irls_dialect": 1, "name": "tir"}`,
		"not the name of a dialect":   `{"irls_dialect": 1, "name": "arith.x"}`,
		"kit.json declares kit too":   good,
		"other.add is declared twice": strings.Replace(other, `"name": "const"`, `"name": "add"`, 1),
		"is missing":                  strings.Replace(other, `"is": "any type"`, `"is": "?"`, 1),
		"is null":                     `{"irls_dialect": 1, "name": "x", "ops": [null]}`,
	} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, "kit.json"), "\uFEFF"+strings.ReplaceAll(good, "\n", "\r\n"))
		write(t, filepath.Join(folder, "wrong.json"), content)
		set := workspace.NewDialectFinder([]string{folder}).For("")
		if said := fmt.Sprint(set.Problems); len(set.Problems) != 1 || !strings.Contains(said, "wrong.json") || !strings.Contains(said, want) {
			t.Errorf("expected %q, but the problems are %s", want, said)
		}
		if set.Language.Def("kit.add") == nil || set.Language.Imports("tir") {
			t.Errorf("%s: the language is harmed", want)
		}
	}
}

func TestACopyDoesNotHideTheFileThatAnImportReplaces(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "kit copy.json"), `{"irls_dialect": 1, "name": "kit"}`)
	write(t, filepath.Join(folder, "kit.json"), read(t, sample))
	set := workspace.NewDialectFinder([]string{folder}).For("")
	if set.Language.Def("kit.add") == nil || !strings.Contains(fmt.Sprint(set.Problems), "kit copy.json is ignored") {
		t.Errorf("the problems are %v", set.Problems)
	}
}

func TestAStructNeedsEachParameterWithoutADefault(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "net.json"), `{"irls_dialect": 1, "name": "net", "attribute_constraints": {"int": {"syntax": "integer"}},
	  "types": [{"name": "packet", "format": "`+"`<` struct(params) `>`"+`", "parameters": [{"name": "size", "is": "int"}, {"name": "tag", "is": "int", "count": "default"}]}]}`)
	requireMarkedErrors(t, `func.func private @a(!net.packet<size = 1>, !net.packet<tag = 1, size = 1>)
func.func private @b(!net.packet<tag = 1>) // error: invalid-attribute`, load(t, folder))
}

func TestWhatALaterIrlsAddsIsTakenOnTrust(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "new.json"), `{"irls_dialect": 1, "name": "new", "novelty": [1],
	  "ops": [{"name": "op", "format": "$a $b attr-dict", "traits": ["Novel"], "relations": [{"same": "colour", "of": ["a", "b"]}],
	    "operands": [{"name": "a", "is": "novel"}], "attributes": [{"name": "b", "is": "novel"}]}],
	  "type_constraints": {"novel": {"holds": ["not", ["novel", "novel"]]}}, "attribute_constraints": {"novel": {"syntax": "novel"}}}`)
	requireMarkedErrors(t, "%0 = arith.constant 1\nnew.op %0 ? ?\n\"new.op\"(%0) {b} : (i64) -> ()\nnew.op ? // error: syntax-error", load(t, folder))
}

func TestTheNearestFolderWinsAndChangesAreSeen(t *testing.T) {
	root := t.TempDir()
	inner, finder := filepath.Join(root, "a", "b"), workspace.NewDialectFinder(nil)
	declare := func(folder, name, op string) string {
		path := filepath.Join(folder, dialect.Folder, name+dialect.Extension)
		write(t, path, fmt.Sprintf(`{"irls_dialect": 1, "name": %q, "ops": [{"name": %q}]}`, name, op))
		return path
	}
	requireOps := func(want ...string) {
		t.Helper()
		set := finder.For(inner)
		have := slices.DeleteFunc(slices.Sorted(set.Language.OpNames()), func(name string) bool { return semantic.Core().Def(name) != nil })
		if !slices.Equal(have, want) || set.Problems != nil || finder.For(inner) != set {
			t.Errorf("the ops are %v, not %v, or are not kept; the problems are %v", have, want, set.Problems)
		}
	}
	requireOps()
	declare(root, "x", "far")
	declare(root, "y", "far")
	near := declare(filepath.Dir(inner), "x", "near")
	requireOps("x.near", "y.far")
	declare(root, "y", "changed")
	must(t, os.Remove(near))
	requireOps("x.far", "y.changed")
}

func TestEditsGiveWhatAFreshCheckDoes(t *testing.T) {
	language, text, random := load(t, filepath.Dir(sample)), read(t, "testdata/kit.mlir"), rand.New(rand.NewPCG(9, 9))
	for range 40 {
		d := open(text, language)
		for range 4 {
			start, from := random.Int32N(d.Text().Len()-8), random.IntN(len(text)-8)
			d.Edit(source.Edit{Span: source.Span{Start: start, End: start + random.Int32N(8)}, Text: text[from : from+random.IntN(8)]})
			edited := d.Text().Slice(source.Span{End: d.Text().Len()})
			if have, want := fmt.Sprint(d.Diagnostics()), fmt.Sprint(open(edited, language).Diagnostics()); have != want || strings.Contains(have, "irls has a bug") {
				t.Fatalf("after edits:\n%s\nafresh:\n%s\n%s", have, want, edited)
			}
		}
	}
}

// survive loads a file if it can, and then checks, completes and describes a program in its dialect.
func survive(t *testing.T, content, program string) {
	file, err := dialect.Decode([]byte(content))
	if err != nil {
		return
	}
	built, err := file.Build("")
	if err != nil || semantic.Core().HasDialect(file.Name) {
		return
	}
	language := semantic.Core().With(built)
	file.Report(language)
	d := open(program, language)
	if found := fmt.Sprint(d.Diagnostics()); strings.Contains(found, "irls has a bug") {
		t.Fatalf("%s\n%s", found, content)
	}
	for offset := int32(len(content) % 97); offset < d.Text().Len(); offset += 397 {
		_, completeErr := d.Complete(offset)
		_, signatureErr := d.Signatures(offset)
		if completeErr != nil || signatureErr != nil {
			t.Fatalf("at %d: %v, %v\n%s", offset, completeErr, signatureErr, content)
		}
	}
}

func FuzzFile(f *testing.F) {
	program := read(f, "testdata/kit.mlir")
	f.Add(read(f, sample))
	f.Fuzz(func(t *testing.T, content string) { survive(t, content, program) })
}

var formatField = regexp.MustCompile(`"format": "[^"]*"`)

// FuzzFormat gives one format to all ops, types and attributes.
func FuzzFormat(f *testing.F) {
	good, program := read(f, sample), read(f, "testdata/kit.mlir")
	for _, format := range []string{
		"", "$flags $flags", "$tile", "type()", "oilist(|)", "oilist($mode | ``)", "(``^)?", "qualified(qualified($box))", "ref($box)", "operands operands",
		"type(results) type(results) functional-type(operands, $box)", "custom<struct>()", "struct($nothing)", "regions regions $body", "`<<`", "$lhs type($lhs) type($lhs)",
		strings.Repeat("(", 5000), "oilist(" + strings.Repeat("`a` | ", 70) + "`b`)", "successors $to", "params params",
	} {
		f.Add(format)
	}
	f.Fuzz(func(t *testing.T, format string) {
		survive(t, formatField.ReplaceAllLiteralString(good, fmt.Sprintf(`"format": %q`, format)), program)
	})
}

// Swapping a file's strings keeps it JSON, which random bytes seldom do.
func TestFilesWithSwappedStringsDoNoHarm(t *testing.T) {
	good, program, random := read(t, sample), read(t, "testdata/kit.mlir"), rand.New(rand.NewPCG(1, 9))
	words := regexp.MustCompile(`"[\w #!.]+"|\$\w+|`+"`[^`\"]*`").FindAllStringIndex(good, -1)
	for range 250 {
		to, from := words[random.IntN(len(words))], words[random.IntN(len(words))]
		survive(t, good[:to[0]]+good[from[0]:from[1]]+good[to[1]:], program)
	}
}
