package main

import (
	"path/filepath"
	"sync"

	"irls/internal/dialect"
	"irls/internal/opdef"
	"irls/internal/workspace"
)

// dialectsFlag finds the language of each file that a command reads. It serves any number of goroutines.
type dialectsFlag struct {
	Dialects []string `type:"existingdir" sep:"none" placeholder:"DIR" help:"A folder of dialect files, in place of each .irls/dialects above a file."`

	mu       sync.Mutex
	finder   *dialect.Finder
	byFolder map[string]*opdef.Language
	reported map[string]bool
}

// languageFor returns the language of a file, or for "-" that of the current folder. It tells of each bad dialect file once.
func (f *dialectsFlag) languageFor(env *environment, path string) *opdef.Language {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.finder == nil {
		f.finder, f.byFolder, f.reported = workspace.NewDialectFinder(f.Dialects), map[string]*opdef.Language{}, map[string]bool{}
	}
	folder := filepath.Dir(path)
	if f.byFolder[folder] == nil {
		set := f.finder.For(folder)
		f.byFolder[folder] = set.Language
		for _, problem := range set.Problems {
			if !f.reported[problem.Error()] {
				f.reported[problem.Error()] = true
				env.complain("%v", problem)
			}
		}
	}
	return f.byFolder[folder]
}
