package dialect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/dialect"
	"irls/internal/dialect/tablegen"
	"irls/internal/judge"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/workspace"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func write(t testing.TB, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte(content), 0o666))
}

// importFiles writes the dialects of some .td files to a new folder, and returns that.
func importFiles(t testing.TB, paths ...string) string {
	t.Helper()
	var inputs []tablegen.Input
	for _, path := range paths {
		inputs = append(inputs, tablegen.Input{Path: path, Includes: []string{judge.MLIRHeaders(t)}})
	}
	folder := t.TempDir()
	files, _, err := tablegen.Import(t.Context(), inputs, tablegen.Options{Tblgen: judge.Path(t, "llvm-tblgen"), Output: folder})
	must(t, err)
	for _, file := range files {
		write(t, filepath.Join(folder, file.Name+dialect.Extension), string(file.Encode()))
	}
	return folder
}

func load(t testing.TB, folder string) *opdef.Language {
	t.Helper()
	set := workspace.NewDialectFinder([]string{folder}).For("")
	if set.Problems != nil {
		t.Fatal(set.Problems)
	}
	return set.Language
}

func open(text string, language *opdef.Language) *workspace.Document {
	return workspace.OpenIn(source.NewText(text), language)
}

// errorsIn returns the errors of a document by their lines, from 1.
func errorsIn(d *workspace.Document) map[int][]*diag.Diagnostic {
	found := map[int][]*diag.Diagnostic{}
	for _, finding := range d.Diagnostics() {
		if line, _ := d.Text().Position(finding.Span.Start); finding.Severity == diag.Error {
			found[int(line)+1] = append(found[int(line)+1], finding)
		}
	}
	return found
}

// requireMarkedErrors checks that each line has the one error that its comment names, or none.
func requireMarkedErrors(t *testing.T, text string, language *opdef.Language) {
	t.Helper()
	found := errorsIn(open(text, language))
	for i, line := range strings.Split(text, "\n") {
		_, code, marked := strings.Cut(line, "// error: ")
		if errors := found[i+1]; marked != (errors != nil) || marked && (len(errors) > 1 || string(errors[0].Code) != code) {
			t.Errorf("line %d has the errors %v:\n%s", i+1, errors, line)
		}
	}
}
