package tablegen

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// sources finds the .td files of one dump, which gives only their base names.
type sources struct {
	byName map[string][]string // absolute paths
	lines  map[string][]string // of the files that share a name
	output string              // the absolute folder of the dialect files
}

func newSources(paths []string, output string) *sources {
	s := &sources{byName: map[string][]string{}, lines: map[string][]string{}, output: output}
	for _, path := range paths {
		path, _ = filepath.Abs(path) // If that fails, the file is not found.
		s.byName[filepath.Base(path)] = append(s.byName[filepath.Base(path)], path)
	}
	return s
}

// place returns the base name and line of a record's def, or of the defm that made it.
func place(r record) (name string, line int) {
	locations := r.texts("!locs")
	if len(locations) == 0 {
		return "", 0
	}
	last := locations[len(locations)-1]
	colon := max(0, strings.LastIndex(last, ":"))
	line, _ = strconv.Atoi(strings.TrimPrefix(last[colon:], ":")) // Without a number there is no line.
	return filepath.Base(last[:colon]), line
}

// locate returns the path to store for a record, and its line; nothing if the file cannot be told.
func (s *sources) locate(r record) (string, int) {
	name, line := place(r)
	candidates := s.byName[name]
	for _, path := range candidates {
		if line > 0 && (len(candidates) == 1 || strings.Contains(s.line(path, line), r.name())) {
			return s.portable(path), line
		}
	}
	return "", 0
}

func (s *sources) line(path string, n int) string {
	if s.lines[path] == nil {
		content, _ := os.ReadFile(path) // A file that cannot be read has no such line.
		s.lines[path] = strings.Split(string(content), "\n")
	}
	if n > len(s.lines[path]) {
		return ""
	}
	return s.lines[path][n-1]
}

// portable returns a path that holds wherever the project is checked out. Only a file that shares no
// folder with the project, such as an installed header, keeps its absolute path.
func (s *sources) portable(path string) string {
	top := func(path string) string {
		first, _, _ := strings.Cut(filepath.ToSlash(path[len(filepath.VolumeName(path))+1:]), "/")
		return first
	}
	best := path
	// A shell and CMake may reach one project by different links.
	for _, pair := range [...][2]string{{s.output, path}, {resolved(s.output), resolved(path)}} {
		relative, err := filepath.Rel(pair[0], pair[1])
		if err == nil && top(pair[0]) == top(pair[1]) && (best == path || strings.Count(relative, "..") < strings.Count(best, "..")) {
			best = relative
		}
	}
	return filepath.ToSlash(best)
}

// dependency matches a path in a Makefile's rule, where a backslash protects a space.
var dependency = pattern(`(?:\\ |\S)+`)

// dependenciesIn returns the files that llvm-tblgen -d has listed. Some releases leave the spaces in a path bare.
func dependenciesIn(rule string) (paths []string) {
	_, list, _ := strings.Cut(rule, ": ")
	pending := ""
	for _, word := range dependency().FindAllString(list, -1) {
		if pending += strings.ReplaceAll(word, `\ `, " "); filepath.Ext(word) == ".td" || isFile(pending) {
			paths, pending = append(paths, pending), ""
		} else {
			pending += " "
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// tableGenFilesIn returns the .td files below some folders, as far as a brief search finds them.
func tableGenFilesIn(folders []string) (paths []string) {
	const mostEntries = 200_000
	for _, folder := range folders {
		entries := 0
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error { // It returns no error.
			if entries++; entries > mostEntries {
				return fs.SkipAll
			} else if filepath.Ext(name) == ".td" {
				paths = append(paths, filepath.Join(folder, name))
			}
			return nil
		})
	}
	return paths
}
