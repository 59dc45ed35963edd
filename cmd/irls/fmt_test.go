package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const untidy, tidy = "module  { // é\r\nfunc.func private @f(i1,i1)\r\n}", "module { // é\r\n  func.func private @f(i1, i1)\r\n}"

func TestFmtPrintsChecksAndRefuses(t *testing.T) {
	const broken, bytecode = "%a  = arith.addf  ,\n", "ML\xefR  \x00"
	for _, c := range []struct {
		args, stdin string
		want        outcome // with a part of stderr
	}{
		{"fmt -", untidy, outcome{0, tidy, ""}},
		{"fmt -", "", outcome{}},
		{"fmt - --check", tidy, outcome{}},
		{"fmt --check -", untidy, outcome{1, "<stdin>\n", ""}},
		{"fmt --check ../../examples", "", outcome{}},
		{"fmt -", broken + untidy, outcome{1, broken + tidy, "<stdin>:1:19: error: expected a value"}},
		{"fmt -", bytecode, outcome{1, bytecode, "bytecode"}},
		{"fmt -", "\xff\xfe \x00\x00\xd8", outcome{1, "\xff\xfe \x00\x00\xd8", "not valid UTF-16"}},
		{"fmt -", "\xff\xfe\x00\x00a\x00\x00\x00", outcome{1, "\xff\xfe\x00\x00a\x00\x00\x00", "UTF-32"}},
		{"fmt -", "a\x00\x00\x00\n\x00\x00\x00", outcome{1, "a\x00\x00\x00\n\x00\x00\x00", "UTF-32"}},
		{"fmt absent.mlir -", untidy, outcome{2, tidy, "absent.mlir"}},
		{"fmt -w -", untidy, outcome{2, "", "standard input"}},
		{"fmt -w --check absent.mlir", "", outcome{2, "", "can't be used together"}},
	} {
		have := irls(t, c.stdin, strings.Fields(c.args)...)
		if have.status != c.want.status || have.stdout != c.want.stdout || !strings.Contains(have.stderr, c.want.stderr) || c.want.stderr == "" && have.stderr != "" {
			t.Errorf("irls %s on %q: %+v, want %+v", c.args, c.stdin, have, c.want)
		}
	}
}

func requireFile(t *testing.T, path, want string, mode os.FileMode) {
	t.Helper()
	content, err := os.ReadFile(path)
	info, _ := os.Lstat(path)
	if err != nil || string(content) != want || info.Mode() != mode {
		t.Errorf("%s holds %q (%v) with mode %v, want %q with %v", path, content, err, info.Mode(), want, mode)
	}
}

func TestFmtWritesInPlace(t *testing.T) {
	folder := t.TempDir()
	create := func(path, content string, mode os.FileMode) string {
		if err := os.Chmod(writeFile(t, path, content), mode); err != nil {
			t.Fatal(err)
		}
		return path
	}
	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	marked := create(filepath.Join(folder, "below", "marked.mlir"), "\uFEFF"+untidy+"// \xff", 0o767)
	utf16 := create(filepath.Join(folder, "wide.mlir"), wide(untidy), 0o600)
	locked := create(filepath.Join(folder, "locked.mlir"), untidy, 0o444)
	other := create(filepath.Join(folder, "other.txt"), untidy, 0o644)
	target, link := create(filepath.Join(t.TempDir(), "target"), untidy, 0o640), filepath.Join(folder, "link.mlir")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	if have := irls(t, "", "fmt", "-w", folder); have.status != 2 || have.stdout != "" || !strings.Contains(have.stderr, "locked.mlir: it is read-only") {
		t.Errorf("have %+v", have)
	}
	requireFile(t, marked, "\uFEFF"+tidy+" // \xff", 0o767)
	requireFile(t, utf16, wide(tidy), 0o600)
	requireFile(t, locked, untidy, 0o444)
	requireFile(t, other, untidy, 0o644)
	requireFile(t, target, tidy, 0o640)
	if _, err := os.Readlink(link); err != nil {
		t.Error(err)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 5 {
		t.Errorf("the folder now holds %v", entries)
	}
}
