package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"irls/internal/judge"
)

// requireNeovimToPrint opens a file in a Neovim that has the plugin, and plays a script of testdata/nvim.
func requireNeovimToPrint(t *testing.T, script, path string, wants ...string) {
	t.Helper()
	config, err := filepath.Abs("../../testdata/nvim/init.lua")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // A prompt would wait for ever.
	defer cancel()
	session := exec.CommandContext(ctx, judge.Path(t, "nvim"), "--headless", "--clean", "-n", "-u", config, path)
	session.Dir = filepath.Dir(path)
	session.Env = append(environmentWithIrls(t), "IRLS_TEST_SCRIPT="+script)
	requireAll(t, mustRun(t, session), wants...)
}

func TestNeovimSeesAnErrorFixesItHoversAndExports(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "mes modèles #1 100%")
	path := writeFile(t, filepath.Join(folder, "model.mlir"), readFile(t, "../../testdata/nvim/decay.mlir"))
	requireNeovimToPrint(t, "session.lua", path, "error: undefined-value at %scaeld", "```kir", "pointwise")
	requireAll(t, readFile(t, filepath.Join(folder, "model.decay.cu")), "// mine", "sinf(")
	if sass, _ := judge.Cubin(t, readFile(t, filepath.Join(folder, "model.decay.2.cu")), "sm_80"); !strings.Contains(sass, "MUFU.EX2") {
		t.Errorf("the machine code computes no exponential:\n%s", sass)
	}
}

func TestNeovimsSplitsFollowTheSource(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "c++ @ café")
	requireNeovimToPrint(t, "panes.lua", writeFile(t, filepath.Join(folder, "two.ttir"), readFile(t, "../../testdata/nvim/two.mlir")))
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the splits have written %v", files)
	}
}

func TestNeovimsCommandsInUnusualPlaces(t *testing.T) {
	requireNeovimToPrint(t, "unusual.lua", writeFile(t, filepath.Join(t.TempDir(), "two.mlir"), readFile(t, "../../testdata/nvim/two.mlir")))
}

func TestNeovimsSplitsSurviveRenamesAndLateAnswers(t *testing.T) {
	indented := strings.ReplaceAll("module {\n"+readFile(t, "../../testdata/nvim/two.mlir"), "\n", "\n  ") + "}\n"
	requireNeovimToPrint(t, "races.lua", writeFile(t, filepath.Join(t.TempDir(), "two.mlir"), indented))
}

func TestNeovimChecksHealthAndHasHelp(t *testing.T) {
	requireNeovimToPrint(t, "health.lua", writeFile(t, filepath.Join(t.TempDir(), "a.ttgir"), ""),
		"/irls: irls ", "OK irls is attached to ", "ERROR no-such-irls is not on PATH", "help for IrlsExport")
}

func TestNeovimShowsTheHintsThatItsSettingsChoose(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.mlir"), `func.func @f(%x: tensor<64xf32>) -> tensor<64xi1> {
  %nan = arith.cmpf uno, %x, %x : tensor<64xf32> // é
  return %nan : tensor<64xi1>
}
`)
	requireNeovimToPrint(t, "hints.lua", path, "hint kernel f_nan (pointwise)", "hint : tensor<64xi1>")
}

func TestNeovimShowsKernelHintsAllOverALongFile(t *testing.T) {
	const body = "(%x: tensor<64xf32>) -> tensor<64xf32> {\n  %y = math.exp %x : tensor<64xf32>\n  return %y : tensor<64xf32>\n}\n"
	program := "func.func @first" + body + strings.Repeat("\n", 25_000) + "func.func @last" + body
	requireNeovimToPrint(t, "long.lua", writeFile(t, filepath.Join(t.TempDir(), "a.mlir"), program), "kernel first_y", "kernel last_y")
}

func TestNeovimJumpsRenamesAndListsSymbols(t *testing.T) {
	const program = `"note"() {text = "é😀"} : () -> () func.func private @half(f32) -> f32
func.func @main(%x: f32) -> f32 {
  %y = call @half(%x) : (f32) -> f32
  return %y : f32
}
`
	path := writeFile(t, filepath.Join(t.TempDir(), "model.mlir"), program)
	requireNeovimToPrint(t, "navigate.lua", path, "symbol: [Function] @halve")
	if saved := readFile(t, path); saved != strings.ReplaceAll(program, "@half", "@halve") {
		t.Errorf("the rename gives\n%s", saved)
	}
}

func TestNeovimColoursFormatsAndFolds(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.mlir"), "func.func @f(%a: vector<4xf32>) { // é\n%b=arith.negf %a:vector<4xf32>\n  return\n}\n")
	requireNeovimToPrint(t, "presentation.lua", path,
		"@f is function declaration.", "%a is parameter declaration.", "arith.negf is method.", "4x is number.", "// é is comment.",
		"answered textDocument/semanticTokens/full/delta", "125 is number.", "return is method.",
		"  %b = arith.negf %a : vector<4xf32>|  %typed = arith.constant 125 : i8", "folded to line 4")
}
