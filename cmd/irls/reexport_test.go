package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// A mishap is what happens to an exported file before the next export.
type mishap func(t *testing.T, path string)

func resaved(change func(string) string) mishap {
	return func(t *testing.T, path string) { writeFile(t, path, change(readFile(t, path))) }
}

func replaced(old, with string) mishap {
	return resaved(func(text string) string { return strings.ReplaceAll(text, old, with) })
}

func protected(t *testing.T, path string) { must(t, os.Chmod(path, 0o444)) }

func linked(t *testing.T, path string) {
	target := filepath.Join(t.TempDir(), "kernel.cu")
	must(t, os.Rename(path, target))
	must(t, os.Symlink(target, path))
}

var (
	edited   = replaced("__global__", "__global__ /* mine */")
	withCRLF = replaced("\n", "\r\n")
)

var secondExports = []struct {
	name                         string
	mishaps                      []mishap
	serverReplaces, emitReplaces bool
}{
	{"untouched", nil, true, true},
	{"CRLF", []mishap{withCRLF}, true, true},
	{"BOM and no last line break", []mishap{resaved(func(text string) string { return "\uFEFF" + strings.TrimSpace(text) })}, true, true},
	{"edited", []mishap{edited}, false, false},
	{"edited with CRLF", []mishap{edited, withCRLF}, false, false},
	{"appended to", []mishap{resaved(func(text string) string { return text + "int mine;\n" })}, false, false},
	{"joined to itself", []mishap{resaved(func(text string) string { return text + text })}, false, false},
	{"without its checksum", []mishap{replaced("checksum", "")}, false, false},
	{"read-only", []mishap{protected}, false, false},
	{"a link", []mishap{linked}, false, true}, // The user has named it to emit, but not to the server.
	{"a link to an edited file", []mishap{edited, linked}, false, false},
	{"a link to a read-only file", []mishap{protected, linked}, false, false},
}

const product = `func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
  %y = arith.mulf %x, %x : tensor<8xf32>
  return %y : tensor<8xf32>
}
`

var quotient = strings.Replace(product, "mulf", "divf", 1)

// requireOutcome lets the mishaps befall a file, exports again, and checks that the file is either new or intact.
func requireOutcome(t *testing.T, path string, mishaps []mishap, replaces bool, exportAgain func()) {
	for _, befall := range mishaps {
		befall(t, path)
	}
	old := readFile(t, path)
	before, err := os.Lstat(path)
	must(t, err)
	exportAgain()
	after, err := os.Lstat(path)
	must(t, err)
	if text := readFile(t, path); replaces && !strings.Contains(text, "] / ") || !replaces && text != old || after.Mode() != before.Mode() {
		t.Errorf("its mode went from %v to %v, and it holds\n%s", before.Mode(), after.Mode(), text)
	}
}

func TestASecondEmitReplacesOnlyItsOwnFile(t *testing.T) {
	for _, c := range secondExports {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "mon modèle.cu")
			irls(t, product, "emit", "-", "-o", path)
			requireOutcome(t, path, c.mishaps, c.emitReplaces, func() {
				have := irls(t, quotient, "emit", "-", "-o", path)
				if c.emitReplaces && have != (outcome{}) || !c.emitReplaces && (have.status != exitUsage || !strings.Contains(have.stderr, path)) {
					t.Errorf("have %+v", have)
				}
			})
		})
	}
}

func TestASecondExportReplacesOnlyItsOwnFile(t *testing.T) {
	export := startServer(t)
	for _, c := range secondExports {
		t.Run(c.name, func(t *testing.T) {
			source := filepath.Join(t.TempDir(), "mon modèle.mlir")
			path := export(t, source, product)
			want := path
			if !c.serverReplaces {
				want = strings.TrimSuffix(path, "cu") + "2.cu"
			}
			requireOutcome(t, path, c.mishaps, c.serverReplaces, func() {
				for range 2 { // The free name is its own the next time.
					if have := export(t, source, quotient); have != want || !strings.Contains(readFile(t, have), "] / ") {
						t.Errorf("it wrote %s, not %s", have, want)
					}
				}
			})
		})
	}
}

// startServer returns a function that has a server's process export @f from some text, and returns the path.
func startServer(t *testing.T) func(t *testing.T, source, text string) string {
	type object = map[string]any
	self, err := os.Executable()
	must(t, err)
	server := exec.Command(self, "serve")
	server.Env = environmentWithIrls(t)
	input, err := server.StdinPipe()
	must(t, err)
	output, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { must(t, errors.Join(input.Close(), server.Wait())) })

	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input}))
	conn.Go(context.Background(), func(context.Context, *jsonrpc2.Request) (any, error) { return nil, nil })
	_, err = conn.Call(t.Context(), "initialize", object{"capabilities": object{}}, nil)
	must(t, err)
	return func(t *testing.T, source, text string) string {
		document := object{"uri": uri.File(source), "languageId": "mlir", "version": 1, "text": text}
		must(t, conn.Notify(t.Context(), "textDocument/didOpen", object{"textDocument": document}))
		var result struct {
			URI uri.URI `json:"uri"`
		}
		command := object{"command": "irls.exportCuda", "arguments": []any{object{"uri": uri.File(source), "function": "f"}}}
		_, err := conn.Call(t.Context(), "workspace/executeCommand", command, &result)
		must(t, err)
		must(t, conn.Notify(t.Context(), "textDocument/didClose", object{"textDocument": document}))
		return result.URI.FsPath()
	}
}
