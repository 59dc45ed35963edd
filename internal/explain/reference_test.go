package explain

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"irls/semantic"
)

var update = flag.Bool("update", false, "rewrite docs/reference")

const referenceFolder = "../../docs/reference"

func TestTheReferenceIsCurrent(t *testing.T) {
	pages := Reference(semantic.Core())
	for name, want := range pages {
		path := filepath.Join(referenceFolder, name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if have, _ := os.ReadFile(path); string(have) != want {
			t.Errorf("docs/reference/%s is stale; run make reference", name)
		}
	}
	files, _ := filepath.Glob(referenceFolder + "/*.md")
	for _, path := range files {
		if pages[filepath.Base(path)] == "" {
			t.Errorf("%s is no longer generated; delete it", path)
		}
	}
}

func TestEachOpAndCodeHasASection(t *testing.T) {
	pages := Reference(semantic.Core())
	for name := range semantic.Core().OpNames() {
		dialect, _, _ := strings.Cut(name, ".")
		if !strings.Contains(pages[dialect+".md"], "\n## "+name+"\n") {
			t.Errorf("%s has none", name)
		}
	}
	for code := range codePages() {
		if !strings.Contains(pages["diagnostics.md"], "\n## "+code+"\n") {
			t.Errorf("%s has none", code)
		}
	}
}
