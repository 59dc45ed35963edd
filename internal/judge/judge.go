// Package judge gives tests the outside tools that say whether irls is right:
// MLIR's verifier and runner, the CUDA compiler, and a real editor. Invariants:
//   - Only tests import it.
//   - A missing tool skips the test by name, and fails it when CI is set.
package judge

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A locator lists where a tool may be, best first, and says which releases will do.
type locator struct {
	wanted  string
	folders func() []string
	accepts func(path string) bool
}

var locators = map[string]locator{
	"mlir-opt":        mlirTool,
	"mlir-runner":     mlirTool,
	"mlir-lsp-server": mlirTool,
	"nvcc":            cudaTool,
	"cuobjdump":       cudaTool,
	"nvim":            {wanted: "Neovim 0.11 or later", folders: installed("nvim"), accepts: isRecentNeovim},
	"c++":             {wanted: "a C++17 compiler"},
	"python3":         {wanted: "Python 3.10 or later"},
	"goreleaser":      {wanted: "GoReleaser 2", folders: installed("goreleaser")},
	"git":             {wanted: "Git"},
	"bash":            {wanted: "a shell"},
	"zsh":             {wanted: "a shell"},
	"fish":            {wanted: "a shell"},
}

var (
	mlirTool = locator{wanted: "MLIR 22", folders: llvmFolder, accepts: isLLVM22}
	cudaTool = locator{wanted: "the CUDA toolkit", folders: installed("cuda")}
)

// found maps a tool to its path, or to "" when it is missing. Asking for versions is slow.
var found sync.Map

// Path returns where tool is, which must be one of the locators.
func Path(t testing.TB, tool string) string {
	t.Helper()
	l, ok := locators[tool]
	if !ok {
		t.Fatalf("%q is not a judge", tool)
	}
	path, ok := found.Load(tool)
	if !ok {
		path, _ = found.LoadOrStore(tool, l.find(tool))
	}
	if path == "" {
		Missing(t, fmt.Sprintf("%s (%s) is not installed; `make judges` installs what it can", tool, l.wanted))
	}
	return path.(string)
}

// Missing ends a test that lacks something: it is skipped, or under CI it fails.
func Missing(t testing.TB, message string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(message)
	}
	t.Skip(message)
}

func (l locator) find(tool string) string {
	var candidates []string
	if l.folders != nil {
		for _, folder := range l.folders() {
			candidates = append(candidates, filepath.Join(folder, tool))
		}
	}
	for _, candidate := range append(candidates, tool) {
		if path, err := exec.LookPath(candidate); err == nil && (l.accepts == nil || l.accepts(path)) {
			return path
		}
	}
	return ""
}

// installed names the folder that scripts/install-judges fills.
func installed(name string) func() []string {
	return func() []string {
		if root := os.Getenv("IRLS_JUDGES"); root != "" {
			return []string{filepath.Join(root, name, "bin")}
		}
		cache := os.Getenv("XDG_CACHE_HOME")
		if cache == "" {
			home, err := os.UserHomeDir()
			if err != nil {
				return nil
			}
			cache = filepath.Join(home, ".cache")
		}
		return []string{filepath.Join(cache, "irls", name, "bin")}
	}
}

func llvmFolder() []string {
	out, err := exec.Command("llvm-config-22", "--bindir").Output()
	if err != nil {
		return nil
	}
	return []string{strings.TrimSpace(string(out))}
}

func isLLVM22(path string) bool {
	out, err := exec.Command(path, "--version").Output()
	return err == nil && bytes.Contains(out, []byte("LLVM version 22."))
}

func isRecentNeovim(path string) bool {
	out, err := exec.Command(path, "--version").Output()
	version := regexp.MustCompile(`NVIM v(\d+)\.(\d+)`).FindStringSubmatch(string(out))
	if err != nil || version == nil {
		return false
	}
	minor, err := strconv.Atoi(version[2])
	return err == nil && (version[1] != "0" || minor >= 11)
}

// mustRun fails the test unless the command succeeds.
func mustRun(t testing.TB, cmd *exec.Cmd) (stdout, stderr string) {
	t.Helper()
	var out, log strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%s%s", filepath.Base(cmd.Path), err, &out, &log)
	}
	return out.String(), log.String()
}

func writeTemp(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
