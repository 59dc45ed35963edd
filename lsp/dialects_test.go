package lsp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/dialect"
)

func TestDialectFilesAreReloadedAndTheirTextStaysText(t *testing.T) {
	const text = "%0 = kit.const 1\n%1 = kit.unbox %0 : !kit.token"
	sample, err := os.ReadFile("../internal/dialect/testdata/v1/kit.json")
	if err != nil {
		t.Fatal(err)
	}
	e := start(t, fullCapabilities, text)
	store := func(content []byte) {
		t.Helper()
		folder := filepath.Join(filepath.Dir(e.uri.FsPath()), dialect.Folder)
		draft := filepath.Join(folder, "draft")
		if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(draft, content, 0o666), os.Rename(draft, filepath.Join(folder, "kit.json"))); err != nil {
			t.Fatal(err)
		}
	}
	requireCode := func(code string) {
		t.Helper()
		if found := e.diagnostics().Diagnostics; len(found) != 1 || found[0].Code != code {
			t.Fatalf("expected %s, found %v", code, found)
		}
	}
	requireCode("unchecked-op")

	store(sample)
	requireCode("type-mismatch")
	hover := e.hover(find(text, "kit.unbox"))
	for _, want := range []string{`Opens a \*box\* \<b>now`, `See \[this\](`, "```mlir\n%x = kit.unbox %b : <f32>\n```"} {
		if !strings.Contains(hover, want) {
			t.Errorf("%q is missing from\n%s", want, hover)
		}
	}

	if err := os.RemoveAll(filepath.Join(filepath.Dir(e.uri.FsPath()), dialect.Folder)); err != nil {
		t.Fatal(err)
	}
	requireCode("unchecked-op")
	store(sample)
	requireCode("type-mismatch")

	store(sample[:100])
	requireCode("unchecked-op")
	if shown := receive(t, e.shown); !strings.Contains(shown, "window/showMessage") || !strings.Contains(shown, "kit.json is ignored: it is damaged") {
		t.Errorf("the user is told %s", shown)
	}
}
