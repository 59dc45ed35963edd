package runner

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

//go:embed emulation
var emulation embed.FS

const defaultArch = "sm_80"

// namedHostCompiler returns the command line in $CXX, or nil if there is none.
func namedHostCompiler() ([]string, error) {
	named := os.Getenv("CXX")
	words := strings.Fields(named)
	if len(words) == 0 {
		return nil, nil
	}
	if path := firstProgram(named); path != "" { // a path, perhaps with spaces
		return []string{path}, nil
	}
	if path := firstProgram(words[0]); path != "" {
		return append([]string{path}, words[1:]...), nil
	}
	return nil, &MissingToolError{words[0], "CXX names it; install it, or set CXX to g++ or clang++"}
}

func findHostCompiler() ([]string, error) {
	if runtime.GOOS == "windows" {
		return nil, &UnavailableError{CPU, "the emulation needs Linux or macOS; run irls inside WSL, or use --on gpu"}
	}
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return nil, &UnavailableError{CPU, "the emulation needs an x86-64 or arm64 processor"}
	}
	if named, err := namedHostCompiler(); named != nil || err != nil {
		return named, err
	}
	// GCC comes first, as it checks the alignment of more kinds of access.
	if path := firstProgram("g++", "c++", "clang++"); path != "" {
		return []string{path}, nil
	}
	install := "install g++ or clang++ (`apt install g++`, `dnf install gcc-c++`)"
	if runtime.GOOS == "darwin" {
		install = "install clang++ (`xcode-select --install`)"
	}
	return nil, &MissingToolError{"a C++ compiler", install + ", or set CXX"}
}

// buildForCPU compiles the program and the emulation's runtime side by side, and links them.
func buildForCPU(ctx context.Context, folder string, options Options) error {
	compiler, err := findHostCompiler()
	if err != nil {
		return err
	}
	if err := unpackEmulation(folder, options); err != nil {
		return err
	}
	common := []string{
		"-std=c++17", "-O1", "-pipe", "-Iemulation/include", "-DIRLS_EMULATION",
		"-DIRLS_SM=" + archPattern.FindStringSubmatch(cmp.Or(options.Arch, defaultArch))[1],
		"-fno-strict-aliasing", // Kernels view one buffer as several types.
		"-ffp-contract=off",    // Results must not depend on whether the host has FMA.
	}
	checks := []string{"-fsanitize=alignment,bounds", "-fno-sanitize-recover=alignment,bounds"}
	// The order brackets the program's shared variables; see emulation/runtime/shared_memory.cpp.
	link := []string{"-o", programName, "shared_begin.o", "program.o", "runtime.o"}
	if options.Traffic { // See emulation/traffic/traffic.cpp.
		common, link = append(common, "-DIRLS_TRAFFIC", "-fno-builtin-memcpy"), append(link, "-Wl,--wrap=memcpy")
		checks = []string{"-O0", "-fsanitize=kernel-address", "--param=asan-instrumentation-with-call-threshold=0"}
	}
	units := [][]string{
		{"-o", "shared_begin.o", "emulation/shared_begin.cpp"},
		append(checks, "-include", "cuda_runtime.h" /* as nvcc does */, "-o", "program.o", "-x", "c++", sourceName),
		{"-fno-exceptions", "-o", "runtime.o", "runtime.cpp"},
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, unit := range units {
		group.Go(func() error {
			return compile(groupCtx, folder, compiler, slices.Concat(common, options.Flags, []string{"-c"}, unit)...)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return compile(ctx, folder, compiler, append(link, options.Flags...)...)
}

// unpackEmulation writes the emulation into folder, with a runtime.cpp that includes the whole
// runtime: one compiler start is much cheaper than a dozen.
func unpackEmulation(folder string, options Options) error {
	if err := os.CopyFS(folder, emulation); err != nil {
		return err
	}
	// Most programs can save the time to compile the last two.
	usesPTX := strings.Contains(options.Source, "irls_emulation") || strings.Contains(options.Source, "<mma.h>")
	needed := map[string]bool{"runtime": true, "ptx": usesPTX, "traffic": options.Traffic}
	parts, err := fs.Glob(emulation, "emulation/*/*.cpp")
	if err != nil {
		return err
	}
	var whole []byte
	for _, part := range parts {
		if needed[path.Base(path.Dir(part))] {
			whole = fmt.Appendf(whole, "#include %q\n", part)
		}
	}
	return os.WriteFile(filepath.Join(folder, "runtime.cpp"), whole, 0o600)
}
