package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"irls/internal/judge"
)

var update = flag.Bool("update", false, "rewrite the output that docs/tutorial.md shows")

const tutorial = "../../docs/tutorial.md"

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// reader follows the tutorial in a folder.
type reader struct {
	t      *testing.T
	folder string
	env    []string
	file   string // the last that was saved
}

func TestTheTutorialShowsWhatHappens(t *testing.T) {
	judge.Path(t, "c++")
	t.Setenv("PATH", filepath.Dir(judge.Path(t, "nvcc"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	r := &reader{t: t, folder: t.TempDir(), env: environmentWithIrls(t)}
	shown := readFile(t, tutorial)
	happened := fencedBlock.ReplaceAllStringFunc(shown, func(block string) string {
		match := fencedBlock.FindStringSubmatch(block)
		switch language, text := match[1], match[2]; language {
		case "mlir":
			r.save(text)
		case "diff":
			r.edit(text)
		case "console":
			return "```console\n" + r.run(text) + "```"
		default:
			t.Fatalf("nothing checks this block:\n%s", block)
		}
		return block
	})
	if *update {
		writeFile(t, tutorial, happened)
	} else if diff := cmp.Diff(shown, happened); diff != "" {
		t.Errorf("docs/tutorial.md is stale; run make reference, and reread its prose:\n%s", diff)
	}
}

// save writes a file whose first line is a comment with its name.
func (r *reader) save(text string) {
	name, _, _ := strings.Cut(strings.TrimPrefix(text, "// "), "\n")
	r.file = writeFile(r.t, filepath.Join(r.folder, name), text)
	if accepted, why := judge.Verify(r.t, text); accepted != (irls(r.t, "", "check", r.file).status == exitOK) {
		r.t.Errorf("mlir-opt disagrees about %s: %s", name, why)
	}
}

// edit applies a diff of one line.
func (r *reader) edit(diff string) {
	old, with, _ := strings.Cut(strings.TrimSpace(diff[1:]), "\n+")
	text := readFile(r.t, r.file)
	requireAll(r.t, text, old)
	r.save(strings.Replace(text, old, strings.TrimSpace(with), 1))
}

// run returns the commands of a transcript, each with what it prints now.
func (r *reader) run(transcript string) (fresh string) {
	for line := range strings.Lines(transcript) {
		script, isCommand := strings.CutPrefix(line, "$ ")
		if !isCommand {
			continue
		}
		command := exec.Command(judge.Path(r.t, "bash"), "-o", "pipefail", "-c", script)
		command.Dir, command.Env = r.folder, r.env
		output, err := command.CombinedOutput()
		if failure := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &failure) || len(output) == 0) {
			r.t.Errorf("%s: %v", script, err)
		}
		fresh += line + string(output)
	}
	return fresh
}
