package dialect

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"irls/internal/opdef"
)

// Folder is where a project keeps its dialect files, and Extension is how their names end.
const (
	Folder    = ".irls/dialects"
	Extension = ".json"
)

const largestFile = 64 << 20

// Set is a language, with the reason for each dialect file that could not be added to it.
type Set struct {
	Language *opdef.Language
	Problems []error
}

// Finder loads the dialect files that apply to source files, and keeps them until they change.
// It serves any number of goroutines.
type Finder struct {
	Core *opdef.Language
	// Folders, if there are any, replace the search from a source file's folder upwards.
	Folders []string

	mu   sync.Mutex
	sets map[string]stampedSet // by the paths of their files
}

type stampedSet struct {
	*Set
	stamp string
}

// For returns the dialects for the files in a folder, or for a text that is in none if that is "". The
// result is the same pointer for as long as the same dialect files apply, and none of them has changed.
func (f *Finder) For(folder string) *Set {
	paths, stamp, problems := f.list(folder)
	key := strings.Join(paths, "\x00")
	f.mu.Lock()
	defer f.mu.Unlock()
	if known, ok := f.sets[key]; ok && known.stamp == stamp {
		return known.Set
	}
	set := f.load(paths)
	set.Problems = append(problems, set.Problems...)
	const mostSets = 256
	if f.sets == nil || len(f.sets) == mostSets {
		f.sets = map[string]stampedSet{}
	}
	f.sets[key] = stampedSet{set, stamp}
	return set
}

func (f *Finder) foldersFor(folder string) (folders []string) {
	if len(f.Folders) > 0 || folder == "" {
		return f.Folders
	}
	for folder, _ = filepath.Abs(folder); ; folder = filepath.Dir(folder) { // If that fails, there is only the current folder.
		candidate := filepath.Join(folder, Folder)
		if info, err := os.Stat(candidate); err == nil && info.IsDir() {
			folders = append(folders, candidate)
		}
		if filepath.Dir(folder) == folder {
			return folders
		}
	}
}

// list returns the dialect files for a folder, the nearest first, and a stamp that changes when they do.
func (f *Finder) list(folder string) (paths []string, stamp string, problems []error) {
	var stamps strings.Builder
	for _, folder := range f.foldersFor(folder) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			problems = append(problems, fmt.Errorf("cannot read the dialects: %w", err))
			fmt.Fprintln(&stamps, err)
		}
		for _, entry := range entries {
			if name := entry.Name(); filepath.Ext(name) == Extension && name[0] != '.' {
				path, _ := filepath.Abs(filepath.Join(folder, name)) // If that fails, so does reading it.
				paths = append(paths, path)
				if info, err := os.Stat(path); err == nil {
					fmt.Fprintln(&stamps, info.Size(), info.ModTime().UnixNano(), info.Mode())
				}
			}
		}
	}
	return paths, stamps.String(), problems
}

func (f *Finder) load(paths []string) *Set {
	dialects, errs := make([]*opdef.Dialect, len(paths)), make([]error, len(paths))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			dialects[i], errs[i] = read(path)
			return nil
		})
	}
	_ = group.Wait() // Each file has an error of its own.
	set, from := &Set{Language: f.Core}, chooseFiles(paths, dialects)
	var chosen []*opdef.Dialect
	for i, path := range paths {
		switch d := dialects[i]; {
		case errs[i] != nil:
		case f.Core.HasDialect(d.Name):
			errs[i] = fmt.Errorf("%s is built into irls, and cannot be replaced", d.Name)
		case from[d.Name] == path && slices.Index(paths, path) < i: // Its folder is named twice.
		case from[d.Name] == path:
			chosen = append(chosen, d)
		case filepath.Dir(from[d.Name]) == filepath.Dir(path): // One in a nearer folder hides it on purpose.
			errs[i] = fmt.Errorf("%s declares %s too", filepath.Base(from[d.Name]), d.Name)
		}
		if errs[i] != nil {
			set.Problems = append(set.Problems, fmt.Errorf("%s is ignored: %w", plain(path), errs[i]))
		}
	}
	if chosen != nil {
		set.Language = f.Core.With(chosen...)
	}
	return set
}

// chooseFiles returns the path to take each dialect from. In the nearest folder that has it, that is the
// file that an import replaces, so that a stray copy cannot hide it.
func chooseFiles(paths []string, dialects []*opdef.Dialect) map[string]string {
	from := map[string]string{}
	for i, d := range dialects {
		if d != nil && (from[d.Name] == "" || paths[i] == filepath.Join(filepath.Dir(from[d.Name]), d.Name+Extension)) {
			from[d.Name] = paths[i]
		}
	}
	return from
}

func read(path string) (*opdef.Dialect, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is no regular file")
	} else if err == nil && info.Size() > largestFile {
		return nil, fmt.Errorf("it is larger than %d MiB", largestFile>>20)
	}
	content, err := os.ReadFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cause.Err
	}
	file, err := Decode(content)
	if err != nil {
		return nil, err
	}
	return file.Build(filepath.Dir(path))
}
