package probe

import (
	"fmt"
	"math/bits"

	"irls/internal/diag"
	"irls/internal/kir"
)

// A memory is one allocation.
type memory struct {
	space            kir.Space
	madeAt, freedAt  any
	alignment, phase int64  // its address is phase past a multiple of alignment
	freedIf          taint  // the supposed inputs that led to freedAt
	unwound          bool   // freedAt is the end of a function or scope
	anchor           anchor // which stands in for that, where it says too little
	buffer           int    // as in a Finding

	blurred bool             // any element may have been written
	written map[int64]uint64 // or else a bit for each byte that has
	filled  int64            // how many have

	cells map[int64]cell // by an element's first byte; nil if no race is looked for
}

// A region is where a buffer lies.
type region struct {
	*memory
	base, bytes value
}

// blur gives up on knowing which elements have been written.
func (mem *memory) blur() { mem.blurred, mem.written = true, nil }

func (mem *memory) isUntouched() bool { return !mem.blurred && len(mem.written) == 0 }

func (m *machine) newMemory(buffer *kir.Buffer, site any, written bool) *memory {
	mem := &memory{space: buffer.Space, madeAt: site, alignment: max(buffer.Alignment, 1), blurred: written}
	if buffer.Provenance == kir.Allocated {
		mem.alignment = max(mem.alignment, kir.StaticAlignment)
	}
	if m.device != nil && mem.space != kir.Local {
		mem.cells = map[int64]cell{}
	}
	return mem
}

func (m *machine) region(buffer *kir.Buffer) region {
	r, ok := m.regions[buffer]
	if !ok {
		r = region{memory: m.newMemory(buffer, nil, true), bytes: noValue}
		m.regions[buffer] = r
	}
	return r
}

func (m *machine) allocate(s *Allocate) {
	m.regions[s.Buffer] = region{memory: m.newMemory(s.Buffer, s.Site, s.Written), bytes: m.eval(s.Bytes)}
}

func (m *machine) free(s *Free) {
	if r := m.region(s.Buffer); m.device == nil && !m.isFreed(r.memory, s.Site, "frees", s.Name) {
		r.freedAt, r.freedIf, r.unwound = s.Site, 0, s.Stack
	}
}

// isFreed reports the first use of memory after its end.
func (m *machine) isFreed(mem *memory, site any, verb, name string) bool {
	// A caller may never choose both the inputs that free it and the others that use it.
	if mem.freedAt == nil || m.way().has(unknown) && len(m.trips) > 0 || mem.freedIf != 0 && m.way().has(inexact&^mem.freedIf) {
		return false
	}
	t, fate, note := m.active[0], "has been freed", "it is freed here"
	if mem.unwound {
		fate, note = "does not outlast the function or scope of its memref.alloca", "it ends here"
	}
	if f := m.report(diag.UseAfterFree, site, "%s%s %s %s%s, whose memory %s", m.supposing(m.way()|mem.freedIf), m.subject(t), verb, name, m.when(t), fate); f != nil {
		f.Other, f.Note, f.buffer = mem.freedAt, note, mem.buffer
	}
	mem.freedAt = nil
	mem.blur()
	return true
}

// regionAt returns what lies from an address on.
func (m *machine) regionAt(e kir.Expr) (region, bool) {
	address, ok := e.(*kir.Address)
	if !ok {
		return region{}, false
	}
	r, shift := m.region(address.Buffer), m.index(address.Offset.Scaled(address.Buffer.Elem.Bytes()))
	return region{r.memory, m.combine(r.base, shift, add), m.combine(r.bytes, shift, subtract)}, true
}

// bitsOf calls visit with each word of the record of what is written, and the bits in it of one element.
func (mem *memory) bitsOf(thread int32, address, bytes int64, visit func(word int64, set uint64)) {
	if mem.space == kir.Local {
		address += int64(thread) << 48
	}
	for bytes > 0 {
		n := min(bytes, 64-address&63)
		visit(address>>6, (1<<n-1)<<(address&63))
		address, bytes = address+n, bytes-n
	}
}

func (mem *memory) markWritten(thread int32, address, bytes int64) {
	if mem.written == nil {
		mem.written = map[int64]uint64{}
	}
	mem.bitsOf(thread, address, bytes, func(word int64, set uint64) {
		old := mem.written[word]
		mem.written[word], mem.filled = old|set, mem.filled+int64(bits.OnesCount64(set&^old))
	})
}

// isWritten takes a part for the whole: the rest may be padding.
func (mem *memory) isWritten(thread int32, address, bytes int64) (found bool) {
	mem.bitsOf(thread, address, bytes, func(word int64, set uint64) { found = found || mem.written[word]&set != 0 })
	return found
}

func (m *machine) reportUnwritten(s *Access, mem *memory, thread int32, element string) {
	what := "but nothing has been written to its buffer"
	if !mem.isUntouched() {
		what = "but nothing has written that element"
	}
	if f := m.report(diag.UninitializedRead, s.Site, "%s%s reads %s%s, %s", m.supposing(m.way()), m.subject(thread), element, m.when(thread), what); f != nil {
		f.Other, f.Note, f.buffer = mem.madeAt, "its memory starts here, with no values", mem.buffer
	}
	mem.blur()
}

// elementName spells the element that lies some bytes past the first of an access.
func (m *machine) elementName(s *Access, thread int32, past int64) string {
	if s.Whole && past == 0 {
		return s.Name
	}
	text := ""
	for i, x := range s.Point {
		coordinate := m.index(x)
		if !coordinate.known() {
			return s.Name
		}
		if i > 0 {
			text += ", "
		}
		text += fmt.Sprint(coordinate.at(thread))
	}
	if text = s.Name + "[" + text + "]"; past != 0 {
		return fmt.Sprintf("the element %s after %s", diag.Count(int(past/s.Elem), "place"), text)
	}
	return text
}
