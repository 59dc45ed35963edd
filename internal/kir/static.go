package kir

import "fmt"

// Static describes a buffer that lasts as long as the program. As a rule, each device has its own.
type Static struct {
	Line         int // of the op that gives its contents
	Count, Bytes int64
	// Codes returns the bits of each first element, or of one that stands for all. It is nil for zeros.
	Codes    func() []uint64
	Splat    bool // Codes gives one that stands for all
	Constant bool // nothing writes it
	// Embedded says that the contents must be part of the device's code, however long they are.
	Embedded bool
	// Unified says that the host and all devices share one copy, which either may touch.
	Unified bool
	// Symbol, if not empty, is the C array that holds the contents, in another file.
	Symbol string
}

const (
	// StaticAlignment is that of cudaMalloc, so a static buffer is as good as an allocation.
	StaticAlignment = 256
	// mostEmbeddedBytes keeps long constants out of device code, where each megabyte takes nvcc seconds.
	mostEmbeddedBytes = 64 << 10
)

// IsLoaded reports whether the host copies the contents to each device, when that first needs them.
func (s *Static) IsLoaded() bool { return s.Codes != nil && !s.Embedded && s.Bytes > mostEmbeddedBytes }

// Locate defines a static buffer: it finds the current device's.
type Locate struct {
	Origin
	Buffer *Buffer
}

// Parts implements [Stmt].
func (s *Locate) Parts() Parts { return Parts{Buffers: []*Buffer{s.Buffer}} }

func (s *Locate) text(p *printer) string {
	text := fmt.Sprintf("static %s: global %s[%d]", p.buffer(s.Buffer), s.Buffer.Elem, s.Buffer.Static.Count)
	switch static := s.Buffer.Static; {
	case static.Symbol != "":
		text += " extern"
	case static.Unified:
		text += " unified"
	case static.IsLoaded():
		text += " loaded once"
	}
	return text
}

func (s *Locate) verify(v *verifier) {
	v.require(s.Buffer.Static != nil && s.Buffer.Space <= Managed, "its buffer is not static")
	v.require(v.kernel == nil || !s.Buffer.Static.IsLoaded(), "a kernel cannot load a buffer")
}

// Lookup defines Var as an element of a constant static buffer. The host reads a copy of its own, and does not wait.
type Lookup struct {
	Origin
	Var    *Var
	Buffer *Buffer
	Offset Expr // among the buffer's [Static.Codes]
}

// Parts implements [Stmt].
func (s *Lookup) Parts() Parts { return Parts{Reads: refs(&s.Offset), Vars: []*Var{s.Var}} }

func (s *Lookup) onlyDefines() {}

func (s *Lookup) text(p *printer) string {
	return fmt.Sprintf("%s = lookup %s[%s]", p.expr(s.Var), p.buffer(s.Buffer), p.expr(s.Offset))
}

func (s *Lookup) verify(v *verifier) {
	static := s.Buffer.Static
	v.require(v.kernel == nil && static != nil && static.Constant && static.Codes != nil, "it is not the host that reads a constant's contents")
	v.require(s.Buffer.Elem == s.Var.Of, "the element has another type than the variable")
}
