package tablegen

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestTheProgramAndTheHeadersAreOfOneRelease(t *testing.T) {
	root := resolved(t.TempDir())
	at := func(name string) string { return filepath.Join(root, name) }
	for _, name := range []string{
		"bin/llvm-tblgen", "new/bin/llvm-tblgen", "new/include/mlir/IR/OpBase.td", "old/bin/llvm-tblgen", "old/include/mlir/IR/OpBase.td",
		"source/include/mlir/IR/OpBase.td", "build/bin/llvm-tblgen", "build/include/llvm/Config/llvm-config.h", "project/bin/llvm-tblgen", "project/include/A.td",
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(at(name)), 0o777), os.WriteFile(at(name), nil, 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink(at("new/bin/llvm-tblgen"), at("bin/llvm-tblgen-22")), os.Symlink(at("old/bin/llvm-tblgen"), at("bin/llvm-tblgen-18"))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", at("bin"))
	for _, c := range []struct {
		named, program  string
		includes, added []string
	}{
		{"", "bin/llvm-tblgen-22", []string{at("project/include")}, []string{at("new/include")}},
		{"llvm-tblgen-18", "bin/llvm-tblgen-18", nil, []string{at("old/include")}},
		{"llvm-tblgen", "bin/llvm-tblgen", []string{at("old/include")}, nil},
		{"", "old/bin/llvm-tblgen", []string{at("project/include"), at("old/include")}, nil},
		{"", "build/bin/llvm-tblgen", []string{at("source/include"), at("build/include")}, nil},
		{"", "bin/llvm-tblgen", []string{at("source/include")}, nil},
	} {
		if program, folders, err := release(c.named, c.includes); err != nil || program != at(c.program) || !slices.Equal(folders, slices.Concat(c.includes, c.added)) {
			t.Errorf("%v gives %s, %v, %v", c, program, folders, err)
		}
	}
}
