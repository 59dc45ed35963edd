package tablegen

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Input is a .td file, or the JSON that llvm-tblgen --dump-json printed for one.
type Input struct {
	Path     string
	Includes []string
}

// dumped is an input whose records are in a JSON file.
type dumped struct {
	Input
	json    string
	sources []string // the .td files that its records may come from
}

// dump runs llvm-tblgen on an input unless that is JSON, and keeps the output under a stem.
func (in Input) dump(ctx context.Context, tblgen, stem string) (dumped, error) {
	if info, err := os.Stat(in.Path); err != nil {
		return dumped{}, err
	} else if info.IsDir() {
		return dumped{}, fmt.Errorf("%s is a folder: name the .td files in it, or a build folder with --build-dir", in.Path)
	}
	if filepath.Ext(in.Path) == ".json" {
		return dumped{in, in.Path, tableGenFilesIn(append([]string{filepath.Dir(in.Path)}, in.Includes...))}, nil
	}
	program, includes, err := release(tblgen, in.Includes)
	if err != nil {
		return dumped{}, fmt.Errorf("cannot import %s without llvm-tblgen: %w; install LLVM, or name the program with --tblgen", in.Path, err)
	}
	path, err := filepath.Abs(in.Path) // No absolute path can pass for a flag.
	if err != nil {
		return dumped{}, err
	}
	args := []string{"--dump-json", "-o", stem + ".json", "-d", stem + ".d", path}
	for _, folder := range append(slices.Clone(includes), filepath.Dir(path)) {
		args = append(args, "-I="+folder)
	}
	if output, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil {
		return dumped{}, &InputError{in.Path, fmt.Errorf("%s failed (%w):\n%s%s", program, err, firstLines(output), advice(string(output)))}
	}
	rule, _ := os.ReadFile(stem + ".d") // Without it, only what the input itself declares has a source.
	return dumped{in, stem + ".json", append([]string{path}, dependenciesIn(string(rule))...)}, nil
}

// advice returns a line on how to mend the first error of llvm-tblgen, if the fault may be in the command.
func advice(output string) string {
	switch first, _, _ := strings.Cut(output, "error: "); {
	case strings.Contains(strings.ToLower(output), "could not find include file"):
		return "\nName the folder that the included path starts from with -I."
	case strings.Contains(filepath.ToSlash(first[strings.LastIndex(first, "\n")+1:]), "/mlir/"):
		return "\nIf that is one of MLIR's own files, name the llvm-tblgen of its release with --tblgen."
	}
	return ""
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
