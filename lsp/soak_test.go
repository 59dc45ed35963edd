package lsp

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"irls/internal/mutate"
	"irls/internal/target"
	"irls/internal/workspace"
)

var (
	soakSteps = flag.Int("soak", 2000, "how many edits, requests and cancellations the soak makes")
	soakSeed  = flag.Uint64("seed", 5, "of the soak")
)

// A soak uses a server as an impatient editor would: it waits for nothing until a round is over.
type soak struct {
	*editor
	rng     *rand.Rand
	text    clientText
	arch    string
	sent    int // requests, whose IDs count from 1
	pending map[chan jsonrpc2.Code]string
	codes   map[jsonrpc2.Code]int
}

func TestSoak(t *testing.T) {
	const round = 50 // steps
	texts := sweepTexts(t)
	names := slices.Sorted(maps.Keys(texts))
	s := &soak{
		editor: start(t, fmt.Sprintf(everyCapability, "utf-16"), ""), rng: rand.New(rand.NewPCG(*soakSeed, 5)), arch: target.Default, sent: 1,
		pending: map[chan jsonrpc2.Code]string{}, codes: map[jsonrpc2.Code]int{},
	}
	var warm uint64
	rounds := *soakSteps / round
	for i := 0; i < rounds && !t.Failed(); i++ {
		if i%4 == 0 { // By now the edits have left little that is valid.
			s.text.content = texts[names[s.rng.IntN(len(names))]]
			s.change(object{"text": s.text.content})
		}
		for range round {
			s.step()
		}
		s.await()
		if i%8 == 0 { // The next edits then meet hazards that are already known.
			time.Sleep(2 * typingPause)
		}
		if difference := s.compareWithFreshOpen(); difference != "" {
			t.Fatalf("after round %d, -fresh +edited:\n%s\n%s", i, difference, s.text.content)
		}
		if i == rounds/4 {
			warm = liveHeap()
		}
	}
	end := liveHeap()
	t.Logf("outcomes %v; the heap held %d KiB after a quarter, and %d KiB at the end", s.codes, warm>>10, end>>10)
	if end > warm+2<<20 || s.codes[0] == 0 {
		t.Error("memory grew, or no request succeeded")
	}
}

// compareWithFreshOpen has the server publish once more. The errors must agree at once, and the
// hazards in the end: whether the first publication holds them depends on how long the text has rested.
func (s *soak) compareWithFreshOpen() (difference string) {
	fresh := workspace.Open(s.text.content)
	at := snapshot{document: &document{uri: s.uri}, mapper: mapper{text: fresh.Text()}}
	var want published
	data, err := codec{}.Marshal(at.publication(fresh.Check(s.arch)...))
	if err := errors.Join(err, json.Unmarshal(data, &want)); err != nil {
		s.t.Fatal(err)
	}
	s.change()
	have := s.diagnostics()
	if difference = cmp.Diff(want.errors(), have.errors()); difference != "" {
		return difference
	}
	for patience := time.After(time.Minute); !cmp.Equal(want.Diagnostics, have.Diagnostics); {
		select {
		case have = <-s.published:
		case <-patience:
			return cmp.Diff(want.Diagnostics, have.Diagnostics)
		}
	}
	return ""
}

func (p published) errors() (found []any) {
	for _, d := range p.Diagnostics {
		if d.Severity == int(protocol.DiagnosticSeverityError) {
			found = append(found, d)
		}
	}
	return found
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc + stats.StackInuse
}

func (s *soak) step() {
	switch dice := s.rng.IntN(20); {
	case dice < 5:
		s.edit()
	case dice < 17:
		all := queries()
		query, at := all[s.rng.IntN(len(all))], s.text.position(s.rng.IntN(len(s.text.content)+1))
		s.pending[s.send(query, s.anyParams(s.text.content, at))] = query
		s.sent++
		if s.rng.IntN(4) == 0 {
			s.await()
		}
	case dice < 19:
		s.notify("$/cancelRequest", object{"id": s.sent - s.rng.IntN(3)})
	default:
		s.arch = []string{"sm_80", "sm_90"}[s.rng.IntN(2)]
		s.configure(object{"arch": s.arch, "hints": object{"kernels": s.rng.IntN(4) > 0}})
	}
}

// edit makes a random one, if an editor could: between characters, and not inside a line break.
func (s *soak) edit() {
	before := s.text.content
	edit := mutate.Any(s.rng, before)
	after, _ := mutate.Apply(before, edit)
	if !utf8.ValidString(before[:edit.Span.Start]) || !utf8.ValidString(before[edit.Span.End:]) || !utf8.ValidString(edit.Text) || strings.Contains(after, "\r") {
		return
	}
	s.change(object{"range": protocol.Range{Start: s.text.position(int(edit.Span.Start)), End: s.text.position(int(edit.Span.End))}, "text": edit.Text})
	s.text.content = after
}

func (s *soak) await() {
	for outcome, query := range s.pending {
		code := receive(s.t, outcome)
		if s.codes[code]++; !isAnswer(query, code) && code != protocol.CodeRequestCancelled && code != protocol.CodeContentModified {
			s.t.Errorf("%s failed with code %d near\n%s", query, code, s.text.content)
		}
	}
	clear(s.pending)
}
