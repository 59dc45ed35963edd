package main

import (
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"irls/internal/judge"
)

const taggedVersion = "0.7.1"

func runIn(t *testing.T, folder string, command ...string) string {
	t.Helper()
	process := exec.Command(command[0], command[1:]...)
	process.Dir = folder
	return mustRun(t, process)
}

// awkwardFolder returns a new folder outside the checkout, whose name has a space and an accent.
func awkwardFolder(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), "mes modèles")
	must(t, os.Mkdir(folder, 0o777))
	return folder
}

// cloneCheckout commits and tags the working tree in a repository of its own, and clones that from a file URL.
func cloneCheckout(t *testing.T) string {
	checkout, err := filepath.Abs("../..")
	must(t, err)
	t.Setenv("GIT_CONFIG_GLOBAL", writeFile(t, filepath.Join(t.TempDir(), "config"), "[user]\nname = irls\nemail = irls@example.invalid\n"))
	git, origin, clone := judge.Path(t, "git"), t.TempDir(), awkwardFolder(t)
	runIn(t, origin, git, "init")
	runIn(t, checkout, git, "--git-dir", filepath.Join(origin, ".git"), "--work-tree", ".", "add", "--all")
	runIn(t, origin, git, "commit", "--message", "Release")
	runIn(t, origin, git, "tag", "v"+taggedVersion)
	runIn(t, clone, git, "clone", (&url.URL{Scheme: "file", Path: origin}).String(), ".")
	return clone
}

// requireWorkingCopy has an installed irls report its build, and check and export an example with nothing else at hand.
func requireWorkingCopy(t *testing.T, installed, example, commit string) {
	folder := awkwardFolder(t)
	source := writeFile(t, filepath.Join(folder, "softmax é.mlir"), readFile(t, example))
	use := func(args ...string) string {
		process := exec.Command(installed, args...)
		process.Dir, process.Env = folder, []string{}
		return mustRun(t, process)
	}
	version := use("version")
	requireAll(t, version, "irls "+taggedVersion+"\n", runtime.GOOS+"/"+runtime.GOARCH, "from commit "+commit[:12])
	if findings := use("check", folder); findings != "" || strings.Contains(version, "with changes") {
		t.Errorf("%s%s", version, findings)
	}
	use("emit", filepath.Base(source), "--func", "softmax", "-o", filepath.Join(folder, "softmax é.cu"))
	cuda := readFile(t, filepath.Join(folder, "softmax é.cu"))
	if want := irls(t, "", "emit", source, "--func", "softmax").stdout; cuda != want || !strings.Contains(cuda, "__global__") {
		t.Errorf("it exports\n%s", cuda)
	}
}

func TestBothWaysToInstallGiveAWorkingCopy(t *testing.T) {
	clone := cloneCheckout(t)
	commit := runIn(t, clone, "git", "rev-parse", "HEAD")

	t.Run("go install", func(t *testing.T) {
		bin := awkwardFolder(t)
		t.Setenv("GOBIN", bin)
		t.Setenv("CGO_ENABLED", "0") // With this and -trimpath, it shares its compiled packages with the release.
		t.Setenv("GOFLAGS", "-trimpath")
		runIn(t, clone, "go", "install", "./cmd/irls")
		requireWorkingCopy(t, filepath.Join(bin, "irls"), filepath.Join(clone, "examples/softmax.mlir"), commit)
	})

	t.Run("release", func(t *testing.T) {
		judge.Path(t, "goreleaser")
		borrowPackages(t, clone)
		runIn(t, clone, judge.Path(t, "bash"), "scripts/release", runtime.GOOS+"_"+runtime.GOARCH)
		dist, name := filepath.Join(clone, "dist"), fmt.Sprintf("irls-%s-%s-%s", taggedVersion, runtime.GOOS, runtime.GOARCH)
		extensions, _ := filepath.Glob(filepath.Join(dist, "irls-"+taggedVersion+"-*.vsix"))
		if len(extensions) != 1 {
			t.Fatalf("the extensions are %v", extensions)
		}
		for _, path := range append(extensions, filepath.Join(dist, name+".tar.gz")) {
			line := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(readFile(t, path))), filepath.Base(path))
			requireAll(t, readFile(t, filepath.Join(dist, "checksums.txt")), line)
		}

		unpacked := filepath.Join(awkwardFolder(t), name)
		requireAll(t, runIn(t, filepath.Dir(unpacked), "tar", "-xvzf", filepath.Join(dist, name+".tar.gz")),
			name+"/LICENSE", name+"/completions/irls.zsh", name+"/editors/nvim/lsp/irls.lua", name+"/docs/tutorial.md", name+"/editors/vscode/README.md")
		requireAll(t, readFile(t, filepath.Join(unpacked, "NOTICES.txt")), "== github.com/alecthomas/kong@", "Permission is hereby granted")
		requireStatic(t, filepath.Join(unpacked, "irls"))
		requireWorkingCopy(t, filepath.Join(unpacked, "irls"), filepath.Join(unpacked, "examples/softmax.mlir"), commit)
	})
}

// borrowPackages spares a clone the download of the extension's packages.
func borrowPackages(t *testing.T, clone string) {
	const packages = "editors/vscode/node_modules"
	installed, err := filepath.Abs("../../" + packages)
	must(t, err)
	if _, err := os.Stat(installed); err != nil {
		judge.Missing(t, packages+" is not there; `make vscode-packages` installs it")
	}
	must(t, os.Symlink(installed, filepath.Join(clone, packages)))
	writeFile(t, filepath.Join(clone, ".git/info/exclude"), packages)
}

func requireStatic(t *testing.T, path string) {
	if runtime.GOOS != "linux" { // Elsewhere, every program uses the system's libraries.
		return
	}
	program, err := elf.Open(path)
	must(t, err)
	defer program.Close()
	if libraries, err := program.ImportedLibraries(); err != nil || len(libraries) > 0 {
		t.Errorf("it needs %v: %v", libraries, err)
	}
}
