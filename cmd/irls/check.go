package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"irls/internal/diag"
	"irls/internal/opdef"
	"irls/internal/workspace"
)

type checkCommand struct {
	Paths  []string `arg:"" name:"path" help:"A file, a folder or -."`
	Format string   `enum:"text,json,github" default:"text" help:"How to print findings: ${enum}."`
	Werror bool     `help:"Fail on warnings too."`
	archFlag
	dialectsFlag
}

// checked is what one file adds to the output.
type checked struct {
	output []byte
	status exit
	err    error
}

func (c *checkCommand) Run(env *environment) error {
	if err := workspace.CheckArch(c.Arch); err != nil {
		return err
	}
	// Nearly all that a check allocates stays live until its file is done, so collecting often is waste.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	paths, status := expand(env, c.Paths)
	// Files are checked in parallel, a few ahead of the one being printed.
	ahead := make(chan chan checked, runtime.GOMAXPROCS(0))
	go func() {
		defer close(ahead)
		for _, path := range paths {
			result := make(chan checked, 1)
			ahead <- result
			go func() { result <- c.check(env, path) }()
		}
	}()
	for result := range ahead {
		file := <-result
		if file.err == nil {
			_, file.err = env.stdout.Write(file.output)
		}
		if file.err != nil {
			env.complain("%v", file.err)
			file.status = max(file.status, exitUsage)
		}
		status = max(status, file.status)
	}
	if c.Werror && len(c.reported) > 0 {
		status = max(status, exitInput)
	}
	return status
}

func (c *checkCommand) check(env *environment, path string) (result checked) {
	defer func() { // This goroutine is beyond the reach of the command's own recover.
		if cause := recover(); cause != nil {
			result = checked{status: exitIrlsBug, err: fmt.Errorf("%s: internal-error: irls has a bug: %v", path, cause)}
		}
	}()
	document, err := env.read(path, c.languageFor(env, path))
	if err != nil {
		return checked{err: err}
	}
	var output bytes.Buffer
	diagnostics := document.Check(c.Arch)
	printer{&output, displayName(path), document.Text(), isTerminal(env.stdout)}.print(c.Format, diagnostics)
	return checked{output: output.Bytes(), status: statusOf(diagnostics, c.Werror)}
}

func statusOf(diagnostics []*diag.Diagnostic, werror bool) (status exit) {
	for _, d := range diagnostics {
		if d.Code == diag.InternalError {
			return exitIrlsBug
		}
		if d.Severity == diag.Error || werror && d.Severity == diag.Warning {
			status = exitInput
		}
	}
	return status
}

// expand replaces each folder by the .mlir files below it.
func expand(env *environment, args []string) (paths []string, status exit) {
	for _, arg := range args {
		if info, err := os.Stat(arg); arg == "-" || err != nil || !info.IsDir() {
			paths = append(paths, arg)
			continue
		}
		before := len(paths)
		_ = fs.WalkDir(os.DirFS(arg), ".", func(path string, entry fs.DirEntry, err error) error { // It returns only what this does.
			if err != nil {
				env.complain("%s: %v", arg, err)
				status = exitUsage
			} else if !entry.IsDir() && isSource(entry.Name()) {
				paths = append(paths, filepath.Join(arg, path))
			}
			return nil
		})
		if len(paths) == before {
			env.complain("there is no .mlir file in %s", arg)
		}
	}
	return paths, status
}

// isSource leaves out what Emacs (.#) and macOS (._) put beside a file under its name.
func isSource(name string) bool {
	return filepath.Ext(name) == ".mlir" && !strings.HasPrefix(name, ".#") && !strings.HasPrefix(name, "._")
}

func (env *environment) read(path string, language *opdef.Language) (*workspace.Document, error) {
	if path == "-" {
		return workspace.Read(env.stdin, language)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return workspace.Read(file, language)
}

func displayName(path string) string {
	if path == "-" {
		return "<stdin>"
	}
	return path
}
