package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/judge"
)

func TestNeovimJumpsRenamesAndListsSymbols(t *testing.T) {
	const program = `"note"() {text = "é😀"} : () -> () func.func private @half(f32) -> f32
func.func @main(%x: f32) -> f32 {
  %y = call @half(%x) : (f32) -> f32
  return %y : f32
}
`
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, filepath.Join(t.TempDir(), "model.mlir"), program)
	session := exec.Command(judge.Path(t, "nvim"), "--headless", "--clean", "-n", "-l", "../../testdata/nvim/navigate.lua", self, path)
	session.Env = append(os.Environ(), "IRLS_TEST_AS_MAIN=1", "XDG_STATE_HOME="+t.TempDir())
	output, err := session.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "symbol: [Function] @halve") {
		t.Fatalf("%v\n%s", err, output)
	}
	if saved, err := os.ReadFile(path); err != nil || string(saved) != strings.ReplaceAll(program, "@half", "@halve") {
		t.Errorf("the rename gives %v\n%s", err, saved)
	}
}
