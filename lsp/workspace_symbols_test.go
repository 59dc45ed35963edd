package lsp

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func TestWorkspaceSymbols(t *testing.T) {
	e := connect(t, methods)
	first, second := filepath.Dir(e.uri.FsPath()), t.TempDir()
	for path, text := range map[string]string{
		e.uri.FsPath():                      "func.func private @scale_as_saved()",
		filepath.Join(first, "lib.mlir"):    `"😀"() : () -> () func.func private @Rescale()` + "\nfunc.func @broken(",
		filepath.Join(second, "other.mlir"): "!scaled = f32",
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	folder := func(path string) []object { return []object{{"uri": uri.File(path), "name": "folder"}} }
	e.must("initialize", object{"capabilities": object{}, "workspaceFolders": folder(first)}, nil)
	e.notify("textDocument/didOpen", object{"textDocument": object{
		"uri": e.uri, "languageId": "mlir", "version": 1, "text": "func.func @scale() {\n  cf.br ^scale\n^scale:\n  return\n}",
	}})
	expect := func(query string, want ...string) {
		t.Helper()
		var symbols []struct {
			Name     string
			Location protocol.Location
		}
		e.must("workspace/symbol", object{"query": query}, &symbols)
		var have []string
		for _, s := range symbols {
			have = append(have, s.Name+" "+filepath.Base(s.Location.URI.FsPath())+" "+strconv.Itoa(int(s.Location.Range.Start.Character)))
		}
		if !slices.Equal(have, want) {
			t.Errorf("%q: have %q, want %q", query, have, want)
		}
	}
	expect("SCALE", "@scale ré sumé.mlir 0", "@Rescale lib.mlir 18")
	expect("@br", "@broken lib.mlir 0")
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": folder(second), "removed": folder(first)}})
	expect("", "@scale ré sumé.mlir 0", "!scaled other.mlir 0")
}
