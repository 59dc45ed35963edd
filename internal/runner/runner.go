// Package runner compiles and runs exported CUDA text, on a GPU with nvcc or on the CPU against
// an emulation of CUDA. Invariants:
//   - Both devices compile the text unchanged. Nothing here knows of MLIR or kir.
//   - A run leaves no file and no process behind, even when it is cancelled.
//   - The emulation is deterministic: the same text fails in the same way every time.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// Options says what to run, and where.
type Options struct {
	Source string // a whole CUDA program, with a main
	Device Device // empty means Auto
	Arch   string // such as "sm_90"; empty means the card's own, or sm_80 on the CPU

	Stdout, Stderr io.Writer // the program's; nil discards
	Flags          []string  // extra compiler flags, such as -fsanitize=address

	// Traffic makes the emulation write to Stderr what each launch loads from and stores to each
	// allocation. It needs g++ on Linux. IRLS_TRAFFIC=1 in the environment asks for the same.
	Traffic bool
}

const sourceName = "program.cu"

// archPattern captures the number in an architecture's name.
var archPattern = regexp.MustCompile(`^sm_([1-9]\d{1,2})[a-z]?$`)

// Run compiles the program and runs it to its end. The errors that callers may want to tell apart
// are [*MissingToolError], [*UnavailableError], [*CompileError], [*ProgramError] and the context's.
func Run(ctx context.Context, options Options) error {
	if options.Arch != "" && !archPattern.MatchString(options.Arch) {
		return fmt.Errorf("%q is not an architecture such as sm_80", options.Arch)
	}
	choice, err := Choose(ctx, options.Device)
	if err != nil {
		return err
	}
	if options.Arch == "" {
		options.Arch = choice.Arch
	}

	options.Traffic = options.Traffic || os.Getenv("IRLS_TRAFFIC") == "1"

	folder, err := os.MkdirTemp("", "irls-run-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if folder, err = filepath.Abs(folder); err != nil {
		return err
	}
	if err := build(ctx, folder, choice.Device, options); err != nil {
		return blame(ctx, err, folder, choice.Device, options)
	}
	return execute(ctx, filepath.Join(folder, programName), options)
}

func build(ctx context.Context, folder string, device Device, options Options) error {
	if err := os.WriteFile(filepath.Join(folder, sourceName), []byte(options.Source), 0o600); err != nil {
		return err
	}
	if device == GPU {
		return buildForGPU(ctx, folder, options)
	}
	return buildForCPU(ctx, folder, options)
}

// blame tells a rejected program from a compiler that builds nothing, such as an nvcc whose g++ is too new for it.
func blame(ctx context.Context, failure error, folder string, device Device, options Options) error {
	if _, rejected := errors.AsType[*CompileError](failure); !rejected {
		return failure
	}
	folder, options.Source = filepath.Join(folder, "empty"), "int main() {}\n"
	if err := os.Mkdir(folder, 0o700); err != nil {
		return failure
	}
	if broken, ok := errors.AsType[*CompileError](build(ctx, folder, device, options)); ok {
		return &UnavailableError{device, strings.TrimSpace(broken.Compiler + " cannot build even an empty program:\n" + broken.Output)}
	}
	return cmp.Or(ctx.Err(), failure)
}

// pipeGrace bounds the wait for output after a process has gone.
const pipeGrace = 2 * time.Second

func execute(ctx context.Context, program string, options Options) error {
	cmd := exec.CommandContext(ctx, program)
	cmd.Stdout, cmd.Stderr = options.Stdout, options.Stderr
	err := cmd.Run()
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &ProgramError{Status: exit.ExitCode(), Signal: fatalSignal(exit.ProcessState)}
	}
	return err
}

// compile runs a compiler, given with any leading arguments, inside folder.
func compile(ctx context.Context, folder string, compiler []string, arguments ...string) error {
	cmd := exec.CommandContext(ctx, compiler[0], compiler[1:]...)
	cmd.Args = append(cmd.Args, arguments...)
	cmd.Dir = folder
	cmd.Env = append(cmd.Environ(), "TMPDIR="+folder) // A killed compiler cannot remove its own scratch files.
	cmd.WaitDelay = pipeGrace
	killChildrenOnCancel(cmd)
	output, err := cmd.CombinedOutput()
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	if _, ok := errors.AsType[*exec.ExitError](err); ok {
		return &CompileError{Compiler: filepath.Base(compiler[0]), Output: string(output)}
	}
	return err
}

// firstProgram returns the absolute path of the first candidate that can be run, or "".
func firstProgram(candidates ...string) string {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			if path, err = filepath.Abs(path); err == nil {
				return path
			}
		}
	}
	return ""
}
