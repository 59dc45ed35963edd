package workspace

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"irls/semantic"
)

// What one survey may cost. A folder may be a home directory, or hold gigabytes of models.
const (
	maxSurveyedEntries  = 200_000
	maxSurveyedFileSize = 8 << 20
	maxSurveyedSize     = 64 << 20
)

// Survey keeps a summary of each .mlir file under some folders, until the file changes.
// Its zero value is ready, and it serves any number of goroutines.
type Survey[Summary any] struct {
	mu    sync.Mutex
	files map[string]surveyed[Summary]
}

type surveyed[Summary any] struct {
	size     int64
	modified time.Time
	summary  Summary
}

// Run returns the summary of each file by its path, and calls summarize only for those that are new or changed.
// It leaves out hidden folders, links, unreadable files and all that is past its limits.
// What a cancelled run has read is kept for the next.
func (s *Survey[Summary]) Run(ctx context.Context, folders []string, summarize func(path string, d *Document) Summary) (map[string]Summary, error) {
	found := surveyedFiles(ctx, folders)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.files == nil {
		s.files = map[string]surveyed[Summary]{}
	}
	summaries := map[string]Summary{}
	for path, info := range found {
		if ctx.Err() != nil {
			break
		}
		if old, ok := s.files[path]; !ok || old.size != info.Size() || !old.modified.Equal(info.ModTime()) {
			document, err := readPath(path)
			if err != nil {
				continue
			}
			s.files[path] = surveyed[Summary]{info.Size(), info.ModTime(), summarize(path, document)}
		}
		summaries[path] = s.files[path].summary
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for path := range s.files {
		if found[path] == nil {
			delete(s.files, path)
		}
	}
	return summaries, nil
}

func surveyedFiles(ctx context.Context, folders []string) map[string]fs.FileInfo {
	found, entries, size := map[string]fs.FileInfo{}, 0, int64(0)
	for _, folder := range folders {
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // It returns no error.
			switch entries++; {
			case entries > maxSurveyedEntries || ctx.Err() != nil:
				return fs.SkipAll
			case err != nil, entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.Type().IsRegular() || filepath.Ext(name) != ".mlir":
				return nil
			}
			if info, err := entry.Info(); err == nil && info.Size() <= min(maxSurveyedFileSize, maxSurveyedSize-size) {
				found[filepath.Join(folder, name)], size = info, size+info.Size()
			}
			return nil
		})
	}
	return found
}

func readPath(path string) (*Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	return Read(file, semantic.Core())
}
