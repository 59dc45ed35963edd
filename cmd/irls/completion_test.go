//go:build unix

package main

import (
	"context"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/google/go-cmp/cmp"

	"irls/internal/judge"
)

var completions = []struct{ typed, words string }{
	{"em\t", "emit"},
	{"help lo\t", "help|lower"},
	{"emit --hea\t", "emit|--header"},
	{"check --format j\t", "check|--format|json"},
	{"check --format=g\t", "check|--format=github"},
	{"explain memref.subv\t", "explain|memref.subview"},
	{"explain layout-m\t", "explain|layout-mismatch"},
	{"check mes\t", "check|mes modèles.mlir"},
	{"emit mes\t--arch sm_7\t", "emit|mes modèles.mlir|--arch|sm_75"},
	{"emit -o mes\t", "emit|-o|mes modèles.mlir"},
}

// Each line is typed into a terminal, and then given to printf, which records its words.
func TestShellsCompleteWordsAndFiles(t *testing.T) {
	for _, c := range []struct{ shell, flag, setUp string }{
		{"bash", "--norc", `eval "$(irls completion bash)"`},
		{"zsh", "-f", "bindkey -e; autoload compinit; compinit -u -D; source <(irls completion zsh)"},
		{"zsh", "-f", "bindkey -e; irls completion zsh >~/_irls; fpath+=~; autoload compinit; compinit -u -D"},
		{"fish", "--no-config", "irls completion fish | source"},
	} {
		t.Run(c.shell, func(t *testing.T) {
			keys, want := c.setUp+"\n", ""
			for _, line := range completions {
				const toStart, toEnd = "\x01", "\x05"
				keys += "irls " + line.typed + toStart + "printf '%s|' " + toEnd + " >>log; echo >>log\n"
				want += "irls|" + line.words + "|\n"
			}
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			shell := exec.CommandContext(ctx, judge.Path(t, c.shell), c.flag, "-i")
			shell.Env = append(environmentWithIrls(t), "TERM=vt100", "LC_ALL=C.UTF-8")
			shell.Dir = filepath.Dir(writeFile(t, filepath.Join(t.TempDir(), "mes modèles.mlir"), ""))
			terminal, err := pty.StartWithSize(shell, &pty.Winsize{Rows: 50, Cols: 200})
			must(t, err)
			defer terminal.Close()
			_, err = io.WriteString(terminal, keys+"exit\n")
			must(t, err)
			var screen strings.Builder
			_, _ = io.Copy(&screen, terminal) // On Linux, its end is an error.
			must(t, shell.Wait())
			if diff := cmp.Diff(want, readFile(t, filepath.Join(shell.Dir, "log"))); diff != "" {
				t.Errorf("%s\nThe terminal showed %q", diff, &screen)
			}
		})
	}
}
