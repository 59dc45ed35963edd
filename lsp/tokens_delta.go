package lsp

import (
	"context"
	"hash/maphash"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"irls/internal/highlight"
	"irls/internal/source"
	"irls/syntax"
)

// colourMemory holds what a client may ask for a delta from: the last result, and the one that
// it was made from, since a client drops a reply that an edit has overtaken.
type colourMemory struct {
	mu      sync.Mutex
	results [2]*colouring
}

// A colouring is an immutable summary of the tokens that were sent for a version.
type colouring struct {
	id    string
	file  *syntax.File
	lines []lineSummary
}

type lineSummary struct {
	numbers uint32 // that its tokens take
	hash    uint64
}

var (
	colourings atomic.Uint64
	colourSeed = maphash.MakeSeed()
)

func (l *lineSummary) add(token wireToken) {
	token[0] = 0 // It depends on the lines above.
	l.hash = l.hash*31 + maphash.Comparable(colourSeed, token)
	l.numbers += uint32(len(token))
}

// answer returns the edits to an earlier result, or all tokens if that is not remembered.
func (m *colourMemory) answer(ctx context.Context, c colourer, previous string) (result any, err error) {
	base, next := m.find(previous), &colouring{id: strconv.FormatUint(colourings.Add(1), 10), file: c.file}
	if base == nil {
		result, err = c.full(ctx, next)
	} else {
		result, err = c.delta(ctx, base, next)
	}
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.results = [2]*colouring{base, next}
	return result, nil
}

func (m *colourMemory) find(id string) *colouring {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, result := range m.results {
		if result != nil && result.id == id {
			return result
		}
	}
	return nil
}

func (c colourer) lineOf(offset int32) int {
	line, _ := c.text.Position(offset)
	return int(line)
}

func (c colourer) full(ctx context.Context, next *colouring) (*protocol.SemanticTokens, error) {
	next.lines = make([]lineSummary, c.lineOf(c.text.Len())+1)
	result := &protocol.SemanticTokens{ResultID: &next.id}
	return result, c.each(ctx, source.Span{End: c.text.Len()}, 0, func(line uint32, token wireToken) {
		next.lines[line].add(token)
		result.Data = append(result.Data, token[:]...)
	})
}

// tokensDelta replaces the library's type, which leaves out an edit's empty data. Neovim 0.11 needs the member.
type tokensDelta struct {
	ResultID string       `json:"resultId"`
	Edits    []tokensEdit `json:"edits"`
}

type tokensEdit struct {
	Start       uint32   `json:"start"`
	DeleteCount uint32   `json:"deleteCount"`
	Data        []uint32 `json:"data"`
}

// delta colours only the lines that may have changed, and sends only those that have.
func (c colourer) delta(ctx context.Context, base, next *colouring) (*tokensDelta, error) {
	changed, total := highlight.Changed(base.file, c.file), c.lineOf(c.text.Len())+1
	head, tail := c.lineOf(changed.Start), 0 // the lines that stay, at each end
	if changed.End < c.text.Len() {
		tail = total - c.lineOf(changed.End)
	}
	old := base.lines
	lines := slices.Concat(old[:head], make([]lineSummary, total-head-tail), old[len(old)-tail:])
	if err := c.each(ctx, changed, 0, func(line uint32, token wireToken) { lines[line].add(token) }); err != nil {
		return nil, err
	}
	next.lines = lines
	result, shorter := &tokensDelta{ResultID: next.id}, min(len(old), total)
	for head+tail < shorter && old[head] == lines[head] {
		head++
	}
	for head+tail < shorter && old[len(old)-1-tail] == lines[total-1-tail] {
		tail++
	}
	if head+tail == max(len(old), total) {
		return result, nil
	}
	edit, err := c.replaceLines(ctx, old, head, tail)
	result.Edits = []tokensEdit{edit}
	return result, err
}

// replaceLines returns the edit that replaces the tokens of all old lines but some at each end.
func (c colourer) replaceLines(ctx context.Context, old []lineSummary, head, tail int) (edit tokensEdit, err error) {
	// The first token after the change counts its line from one inside, so it is sent too.
	for found := false; tail > 0 && !found; tail-- {
		found = old[len(old)-tail].numbers > 0
	}
	earlier := 0
	for i, line := range old[:head] {
		if line.numbers > 0 {
			edit.Start, earlier = edit.Start+line.numbers, i
		}
	}
	for _, line := range old[head : len(old)-tail] {
		edit.DeleteCount += line.numbers
	}
	end := c.lineOf(c.text.Len()) + 1 - tail
	edit.Data, err = c.encode(ctx, source.Span{Start: c.text.Line(int32(head)).Start, End: c.text.Line(int32(end)).Start}, uint32(earlier))
	return edit, err
}
