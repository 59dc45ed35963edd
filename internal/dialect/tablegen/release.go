package tablegen

import (
	"cmp"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

const tblgenName = "llvm-tblgen"

// release returns the llvm-tblgen to run, and the include folders to give it. It reads only the headers
// of its own release or an older one, and a machine often has several, so each tells where the other is.
func release(named string, includes []string) (program string, folders []string, err error) {
	candidates := []string{named}
	if named == "" {
		candidates = tblgensFor(includes)
	}
	hasHeaders := slices.ContainsFunc(includes, holdsMLIR)
	for _, name := range candidates {
		path, lookErr := exec.LookPath(name)
		if lookErr != nil {
			continue
		} else if hasHeaders {
			return path, includes, nil
		} else if own := filepath.Join(resolved(path), "..", "..", "include"); holdsMLIR(own) {
			return path, append(slices.Clone(includes), own), nil
		}
		program = cmp.Or(program, path)
	}
	if program == "" {
		program, err = exec.LookPath(cmp.Or(named, tblgenName))
	}
	return program, includes, err
}

// tblgensFor returns the programs that may belong to some include folders, the likeliest first.
func tblgensFor(includes []string) (names []string) {
	for _, folder := range includes {
		// An LLVM that is built but not installed has its programs beside its generated headers.
		if holdsMLIR(folder) || isFile(filepath.Join(folder, "llvm", "Config", "llvm-config.h")) {
			names = append(names, filepath.Join(resolved(folder), "..", "bin", tblgenName))
		}
	}
	names = append(names, tblgenName)
	const newest, oldest = 40, 14
	for n := newest; n >= oldest; n-- { // as Debian and Fedora name them
		names = append(names, fmt.Sprint(tblgenName, "-", n))
	}
	return names
}

func holdsMLIR(folder string) bool { return isFile(filepath.Join(folder, "mlir", "IR", "OpBase.td")) }

// resolved returns an absolute path without links, as far as it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // If that fails, the file is not found.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}
