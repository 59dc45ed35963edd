package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"irls/internal/judge"
)

// polyProject makes the current folder a project that holds the manual's dialect, and returns the arguments that import it.
func polyProject(t *testing.T) (folder string, args []string) {
	t.Helper()
	folder = filepath.Join(t.TempDir(), "mon projet é")
	writeFile(t, filepath.Join(folder, "include", "Poly.td"), readFile(t, "../../examples/dialect/Poly.td"))
	writeFile(t, filepath.Join(folder, "test", "horner.mlir"), readFile(t, "../../testdata/nvim/horner.mlir"))
	t.Chdir(folder)
	return folder, []string{"dialect", "import", "--tblgen", judge.Path(t, "llvm-tblgen"), "-I", judge.MLIRHeaders(t)}
}

func (o outcome) require(t *testing.T, status int, parts ...string) {
	t.Helper()
	if requireAll(t, o.stdout+o.stderr, parts...); o.status != status {
		t.Errorf("the status is %d, not %d:\n%s%s", o.status, status, o.stdout, o.stderr)
	}
}

const polyFile = ".irls/dialects/poly.json"

func TestTheManualsDialectGoesFromTableGenToNeovim(t *testing.T) {
	here, err := os.Getwd()
	must(t, err)
	manual := readFile(t, "../../docs/dialects.md")
	requireAll(t, manual, readFile(t, "../../examples/dialect/Poly.td"), readFile(t, "../../testdata/nvim/horner.mlir"))
	folder, importing := polyProject(t)
	imported := irls(t, "", append(importing, "include/Poly.td")...)
	imported.require(t, exitOK)
	requireAll(t, manual, imported.stdout, irls(t, "", "check", "test/horner.mlir").stdout)
	t.Chdir(here)
	requireNeovimToPrint(t, "dialect.lua", filepath.Join(folder, "test", "horner.mlir"),
		"error: invalid-type at i32", "Evaluates a polynomial at a point", "Horner's rule", "offered: poly.add", "offered: poly.eval",
		"signature: poly.eval %input at %point : type(input), type(point)", "Poly.td: def Poly_EvalOp", "Poly.td: def Poly_Type")
}

func TestEachCommandLoadsTheDialectsAboveItsFile(t *testing.T) {
	folder, importing := polyProject(t)
	irls(t, "", "check", "test").require(t, exitOK, "unchecked-op")
	irls(t, "", append(importing, "include/Poly.td")...).require(t, exitOK, "poly: 2 of 2 ops fully understood")
	valid := strings.ReplaceAll(readFile(t, "test/horner.mlir"), "i32", "f32")
	if o := irls(t, valid, "check", "-"); o != (outcome{}) {
		t.Errorf("a valid program gives %v", o)
	}
	irls(t, "", "explain", "poly.eval").require(t, exitOK, "Horner's rule", "point: floating-point")
	irls(t, "poly.add %a : f32", "fmt", "-").require(t, exitInput, "expected ','")
	writeFile(t, "other/unit.json", `{"irls_dialect": 1, "name": "unit", "ops": [{"name": "tick", "format": "attr-dict"}, {"name": "tock", "cpp_parser": true}]}`)
	for _, op := range []string{"unit.tick", "unit.tock"} {
		irls(t, "func.func @f() {\n  "+op+"\n  return\n}", "emit", "-", "--dialects", "other").require(t, exitInput, op+" cannot be exported")
	}

	t.Chdir(t.TempDir())
	irls(t, "", "check", folder).require(t, exitInput, "invalid-type")
	irls(t, "", "lower", filepath.Join(folder, "test/horner.mlir")).require(t, exitInput, "invalid-type")
	irls(t, "", "check", folder, "--dialects", ".").require(t, exitOK, "unchecked-op")
	irls(t, "poly.add", "check", "-", "--dialects", filepath.Join(folder, ".irls/dialects")).require(t, exitInput, "syntax-error")
	irls(t, "", "check", folder, "--dialects", "absent").require(t, exitUsage, "absent")

	writeFile(t, filepath.Join(folder, ".irls/dialects/torn.json"), "{")
	writeFile(t, filepath.Join(folder, "test/horner.mlir"), valid)
	irls(t, "", "check", folder).require(t, exitOK, "torn.json is ignored: it is damaged")
	irls(t, "", "check", "--werror", folder).require(t, exitInput, "torn.json")
}

func TestEachWayToImportGivesTheSamePortableFile(t *testing.T) {
	folder, importing := polyProject(t)
	irls(t, "", append(importing, "include/Poly.td")...).require(t, exitOK)
	want := readFile(t, polyFile)
	if requireAll(t, want, `"source": "../../include/Poly.td"`); strings.Contains(want, folder) {
		t.Errorf("the file holds the project's path:\n%s", want)
	}
	tblgen := judge.Path(t, "llvm-tblgen")
	mustRun(t, exec.Command(tblgen, "--dump-json", "-I", judge.MLIRHeaders(t), "include/Poly.td", "-o", "poly.json"))
	writeFile(t, "marked.json", "\uFEFF"+readFile(t, "poly.json"))
	entry := "--- !FileInfo:\n  filepath: \"%s\"\n  includes: \"%s;%s\"\n"
	own := fmt.Sprintf(entry, filepath.Join(folder, "include/Poly.td"), filepath.Join(folder, "generated"), judge.MLIRHeaders(t))
	target := fmt.Sprintf(entry, writeFile(t, filepath.Join(folder, "Target.td"), "no dialect, and no TableGen either"), folder, folder)
	older := filepath.Join(folder, "older")
	writeFile(t, "older/mlir/IR/OpBase.td", "what an earlier configuration used")
	stale := fmt.Sprintf(entry, filepath.Join(folder, "Deleted.td"), folder, older) + fmt.Sprintf(entry, filepath.Join(folder, "include/Poly.td"), folder, older)
	writeFile(t, "build/tablegen_compile_commands.yml", stale+target+own)
	writeFile(t, "include/Unlisted.td", `include "Nothing.td"`)
	writeFile(t, "generated/Nothing.td", "")
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(folder, link))
	t.Chdir(link)
	for _, args := range [][]string{
		{"poly.json", "--tblgen", "absent"}, {"marked.json"}, {"--build-dir", "build"}, {"--build-dir", "build", "include/Poly.td"},
		{"--build-dir", "build", "include/Poly.td", "include/Unlisted.td"},
		{"include/Poly.td", "-I", judge.MLIRHeaders(t)}, {"include/Poly.td", "--tblgen", tblgen},
	} {
		must(t, os.Remove(polyFile))
		if irls(t, "", append([]string{"dialect", "import"}, args...)...).require(t, exitOK); readFile(t, polyFile) != want {
			t.Errorf("%v gives\n%s", args, readFile(t, polyFile))
		}
	}
}

func TestAFailedImportNamesItsCauseAndChangesNothing(t *testing.T) {
	_, importing := polyProject(t)
	writeFile(t, polyFile, "earlier")
	writeFile(t, "Wrong.td", "def Wrong : Missing;")
	writeFile(t, "Empty.td", "")
	writeFile(t, "Lost.td", `include "Far/Away.td"`)
	irls(t, "", append(importing, "Lost.td")...).require(t, exitInput, "Far/Away.td", "with -I")
	writeFile(t, "torn.json", `{"a": `)
	writeFile(t, "Tir.td", strings.ReplaceAll(readFile(t, "include/Poly.td"), `name = "poly"`, `name = "tir"`))
	irls(t, "", "dialect", "import", "include/Poly.td", "--tblgen", "absent").require(t, exitUsage, "Poly.td without llvm-tblgen", "absent")
	irls(t, "", append(importing, "include/Poly.td", "Wrong.td")...).require(t, exitInput, "Wrong.td:1:13: error", "Missing")
	irls(t, "", append(importing, "include/Poly.td", "torn.json")...).require(t, exitInput, "torn.json: it is not the JSON")
	irls(t, "", append(importing, "Absent.td")...).require(t, exitUsage, "Absent.td")
	irls(t, "", append(importing, "include")...).require(t, exitUsage, "include is a folder")
	irls(t, "", append(importing, "Empty.td")...).require(t, exitInput, "no dialect to import")
	irls(t, "", append(importing, "Tir.td")...).require(t, exitInput, "tir is built into irls")
	irls(t, "", append(importing, "--build-dir", ".")...).require(t, exitUsage, "tablegen_compile_commands.yml")
	irls(t, "", importing...).require(t, exitUsage, "name some .td files")
	if files, _ := os.ReadDir(filepath.Dir(polyFile)); len(files) != 1 || readFile(t, polyFile) != "earlier" {
		t.Errorf("the folder now holds %v", files)
	}
}

func TestAnImportNamesWhatItLeavesOut(t *testing.T) {
	_, importing := polyProject(t)
	writeFile(t, "Odd.td", `include "include/Poly.td"
def Poly_ToIntOp : Op<Poly_Dialect, "to-int">;
def Poly_HalfType : TypeDef<Poly_Dialect, "Half"> { let mnemonic = "half-open"; }
def Odd_Dialect : Dialect { let name = "my-own"; }
def Odd_NopOp : Op<Odd_Dialect, "nop">;`)
	irls(t, "", append(importing, "Odd.td")...).require(t, exitOK,
		`"poly.to-int" is not imported`, `"!poly.half-open" is not imported`, `"my-own" is not imported`, "poly: 2 of 2 ops")
	irls(t, `"poly.to-int"() : () -> !poly.half-open`, "check", "-").require(t, exitOK, "unchecked-op")
}
