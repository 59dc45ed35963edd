package lsp

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"irls/internal/dialect"
	"irls/internal/opdef"
	"irls/internal/workspace"
)

// dialectPolling is how often the dialect files are looked at. No watcher would do: their folder may
// not exist yet, may lie above the workspace, and not every client watches files.
const dialectPolling = time.Second

// dialectWatch keeps the languages of the open documents in step with the dialect files.
type dialectWatch struct {
	finder *dialect.Finder
	start  sync.Once

	mu       sync.Mutex
	reported map[string][]string // the problems that the user has been told of, by the folder of a document
}

// documentLanguage is the language of one document. It is loaded by the first check, and not by the read loop.
type documentLanguage struct {
	folder string
	load   func() *opdef.Language
	loaded atomic.Pointer[opdef.Language]
}

func (l *documentLanguage) current() *opdef.Language {
	if l.loaded.Load() == nil {
		l.loaded.CompareAndSwap(nil, l.load())
	}
	return l.loaded.Load()
}

// watchLanguage returns the language of a document. One that is no file has that of the workspace's first folder.
func (s *server) watchLanguage(document uri.URI) *documentLanguage {
	s.dialects.start.Do(func() { go s.pollDialects() })
	folder := ""
	if document.IsFile() {
		folder = filepath.Dir(document.FsPath())
	} else if len(s.folders) > 0 && s.folders[0].IsFile() {
		folder = s.folders[0].FsPath()
	}
	return &documentLanguage{folder: folder, load: func() *opdef.Language { return s.loadDialects(folder) }}
}

func (s *server) loadDialects(folder string) *opdef.Language {
	set := s.dialects.finder.For(folder)
	for _, problem := range s.dialects.news(folder, set.Problems) {
		params := &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: problem}
		s.logFailure("report a bad dialect file", s.client.ShowMessage(s.root, params))
	}
	return set.Language
}

// news records the problems for a folder, and returns those that the user does not know of.
func (w *dialectWatch) news(folder string, problems []error) (news []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	known := slices.Concat(slices.Collect(maps.Values(w.reported))...)
	if w.reported == nil {
		w.reported = map[string][]string{}
	}
	delete(w.reported, folder)
	for _, problem := range problems {
		if w.reported[folder] = append(w.reported[folder], problem.Error()); !slices.Contains(known, problem.Error()) {
			news = append(news, problem.Error())
		}
	}
	return news
}

func (s *server) pollDialects() {
	defer s.survive()
	for ticks := time.Tick(dialectPolling); ; {
		select {
		case <-ticks:
			s.reloadDialects()
		case <-s.root.Done():
			return
		}
	}
}

// reloadDialects checks each document again whose dialect files have changed.
func (s *server) reloadDialects() {
	s.loop.Lock()
	documents := slices.Collect(maps.Values(s.documents))
	s.loop.Unlock()
	languages := map[string]*opdef.Language{}
	documents = slices.DeleteFunc(documents, func(d *document) bool {
		folder := d.language.folder
		if languages[folder] == nil {
			languages[folder] = d.language.load()
		}
		old := d.language.loaded.Swap(languages[folder])
		return old == nil || old == languages[folder]
	})
	if len(documents) == 0 {
		return
	}
	s.loop.Lock()
	defer s.loop.Unlock()
	for _, d := range documents {
		if next := d.latest; s.documents[d.key] == d { // The same text is a new version to all that is remembered about it.
			next.revision++
			s.advance(next, nil)
		}
	}
	s.refreshHints()
}

// importedDefinition returns the .td line of the imported name at an offset; nil if there is none on this machine.
func importedDefinition(core *workspace.Document, offset int32) *protocol.Location {
	source := core.SourceAt(offset)
	if source == nil || filepath.Ext(source.File) != ".td" {
		return nil
	}
	if info, err := os.Stat(source.File); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	start := protocol.Position{Line: uint32(min(source.Line, math.MaxInt32) - 1)}
	return &protocol.Location{URI: uri.File(source.File), Range: protocol.Range{Start: start, End: start}}
}
