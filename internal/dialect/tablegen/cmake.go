package tablegen

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// compileCommands is the file in which LLVM's CMake rules list each .td file of a build.
const compileCommands = "tablegen_compile_commands.yml"

// InputsOfBuild returns each file that a build folder lists and that may declare a dialect, once, and apart
// from them those that do not exist. CMake only appends to the list, so it outlives files and include folders.
func InputsOfBuild(folder string) (inputs []Input, absent []string, err error) {
	listed, err := readCompileCommands(folder)
	for _, in := range listed {
		if !isFile(in.Path) {
			absent = append(absent, in.Path)
		} else if in.mayUseMLIR(in.Path, map[string]bool{}) {
			inputs = append(inputs, in)
		}
	}
	return inputs, absent, err
}

// readCompileCommands gives each file the include folders of its last entry.
func readCompileCommands(folder string) (inputs []Input, err error) {
	path := filepath.Join(folder, compileCommands)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; CMake writes that file when it configures a project that uses MLIR's rules", err)
	}
	// CMake writes a Windows path between double quotes as it is.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(content, []byte(`\`), []byte("/"))))
	for {
		var entry struct{ Filepath, Includes string }
		if err := decoder.Decode(&entry); errors.Is(err, io.EOF) {
			return inputs, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if entry.Filepath != "" {
			inputs = slices.DeleteFunc(inputs, func(in Input) bool { return in.Path == entry.Filepath })
			inputs = append(inputs, Input{entry.Filepath, strings.FieldsFunc(entry.Includes, func(r rune) bool { return r == ';' })})
		}
	}
}

var includeLine = pattern(`(?m)^\s*include\s+"([^"]+)"`)

// mayUseMLIR reports whether a file includes one of MLIR's, or one that cannot be found. A build that
// holds LLVM also lists its targets, whose dumps would take gigabytes.
func (in Input) mayUseMLIR(path string, seen map[string]bool) bool {
	content, err := os.ReadFile(path)
	if err != nil {
		return true
	}
	for _, line := range includeLine().FindAllStringSubmatch(string(content), -1) {
		if name := line[1]; !seen[name] {
			seen[name] = true
			folders := append([]string{"", filepath.Dir(in.Path)}, in.Includes...)
			i := slices.IndexFunc(folders, func(folder string) bool { return isFile(filepath.Join(folder, name)) })
			if i < 0 && !strings.HasPrefix(name, "llvm/") || strings.HasPrefix(name, "mlir/") || i >= 0 && in.mayUseMLIR(filepath.Join(folders[i], name), seen) {
				return true
			}
		}
	}
	return false
}

// Choose returns an input for each path, with the include paths that a build lists for it. A file that is only
// included is not listed, and takes those of a file beside it.
func Choose(paths []string, listed []Input) (inputs []Input) {
	for _, path := range paths {
		in := Input{Path: path}
		for _, entry := range listed {
			if sameFile(path, entry.Path) || in.Includes == nil && sameFile(filepath.Dir(path), filepath.Dir(entry.Path)) {
				in.Includes = slices.Clone(entry.Includes)
			}
		}
		inputs = append(inputs, in)
	}
	return inputs
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // A file that does not exist is the same as no other.
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
