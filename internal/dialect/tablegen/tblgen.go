package tablegen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Input is a .td file, or the JSON that llvm-tblgen --dump-json printed for one.
type Input struct {
	Path     string
	Includes []string
}

// CompileCommands is the file in which LLVM's CMake rules list each .td file of a build.
const CompileCommands = "tablegen_compile_commands.yml"

// InputsOfBuild returns each file that a build folder lists and that may declare a dialect, once.
func InputsOfBuild(folder string) (inputs []Input, err error) {
	path := filepath.Join(folder, CompileCommands)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; CMake writes that file when it configures a project that uses MLIR's rules", err)
	}
	// CMake writes a Windows path between double quotes as it is.
	decoder := yaml.NewDecoder(bytes.NewReader(bytes.ReplaceAll(content, []byte(`\`), []byte("/"))))
	for {
		var entry struct{ Filepath, Includes string }
		if err := decoder.Decode(&entry); errors.Is(err, io.EOF) {
			return slices.DeleteFunc(inputs, func(in Input) bool { return !in.mayUseMLIR(in.Path, map[string]bool{}) }), nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if entry.Filepath != "" && !slices.ContainsFunc(inputs, func(in Input) bool { return in.Path == entry.Filepath }) {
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

// dumped is an input whose records are in a JSON file.
type dumped struct {
	Input
	json    string
	sources []string // the .td files that its records may come from
}

// dump runs llvm-tblgen on an input unless that is JSON, and keeps the output under a stem.
func (in Input) dump(ctx context.Context, tblgen, stem string) (dumped, error) {
	if _, err := os.Stat(in.Path); err != nil {
		return dumped{}, err
	}
	if filepath.Ext(in.Path) == ".json" {
		return dumped{in, in.Path, tableGenFilesIn(append([]string{filepath.Dir(in.Path)}, in.Includes...))}, nil
	}
	program, err := exec.LookPath(tblgen)
	if err != nil {
		return dumped{}, fmt.Errorf("cannot import %s without llvm-tblgen: %w; install LLVM, or name the program with --tblgen", in.Path, err)
	}
	path, err := filepath.Abs(in.Path) // No absolute path can pass for a flag.
	if err != nil {
		return dumped{}, err
	}
	args := []string{"--dump-json", "-o", stem + ".json", "-d", stem + ".d", path}
	for _, folder := range append(slices.Clone(in.Includes), filepath.Dir(path)) {
		args = append(args, "-I="+folder)
	}
	if output, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil {
		return dumped{}, &InputError{in.Path, fmt.Errorf("%s failed (%w):\n%s\nIf the error is in MLIR's own files, name the llvm-tblgen of their release with --tblgen", program, err, firstLines(output))}
	}
	rule, _ := os.ReadFile(stem + ".d") // Without it, only what the input itself declares has a source.
	return dumped{in, stem + ".json", append([]string{path}, dependenciesIn(string(rule))...)}, nil
}

func firstLines(output []byte) string {
	const most = 20
	lines := strings.SplitN(strings.TrimSpace(string(output)), "\n", most+1)
	return strings.Join(lines[:min(len(lines), most)], "\n")
}

// InputError says that an input could be opened, but is wrong.
type InputError struct {
	Path  string
	Cause error
}

func (e *InputError) Error() string { return e.Path + ": " + e.Cause.Error() }

// Choose returns an input for each path, with the include paths that a build lists for it, if it does.
func Choose(paths []string, listed []Input) (inputs []Input) {
	for _, path := range paths {
		in := Input{Path: path}
		if info, err := os.Stat(path); err == nil {
			for _, entry := range listed {
				if other, err := os.Stat(entry.Path); err == nil && os.SameFile(info, other) {
					in.Includes = entry.Includes
				}
			}
		}
		inputs = append(inputs, in)
	}
	return inputs
}
