package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for irls, where a test needs a process.
func TestMain(m *testing.M) {
	if os.Getenv("IRLS_TEST_AS_MAIN") != "" {
		main()
	}
	os.Exit(m.Run())
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

type outcome struct {
	status         int
	stdout, stderr string
}

func irls(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	input, err := os.Open(writeFile(t, filepath.Join(t.TempDir(), "stdin"), stdin))
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	var stdout, stderr strings.Builder
	status := run(&environment{context.Background(), input, &stdout, &stderr}, args)
	return outcome{status, stdout.String(), stderr.String()}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func requireAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from\n%s", part, text)
		}
	}
}

// mustRun returns all that a command prints, and fails the test unless it succeeds.
func mustRun(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

// environmentWithIrls is that of a new user who has this binary on PATH as irls.
func environmentWithIrls(t *testing.T) []string {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	folder, home := t.TempDir(), t.TempDir()
	must(t, os.Symlink(self, filepath.Join(folder, "irls")))
	return append(os.Environ(), "IRLS_TEST_AS_MAIN=1", "PATH="+folder+string(os.PathListSeparator)+os.Getenv("PATH"),
		"HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home, "XDG_CACHE_HOME="+home)
}
