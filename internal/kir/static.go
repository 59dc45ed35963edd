package kir

import "fmt"

// Static describes a buffer that lasts as long as the program. Each device has its own.
type Static struct {
	Line         int // of the op that gives its contents
	Count, Bytes int64
	// Codes returns the bits of each first element, or of one that stands for all. It is nil for zeros.
	Codes func() []uint64
	// Embedded says that the contents must be part of the device's code, however long they are.
	Embedded bool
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
	if s.Buffer.Static.IsLoaded() {
		text += " loaded once"
	}
	return text
}

func (s *Locate) verify(v *verifier) {
	v.require(s.Buffer.Static != nil && s.Buffer.Space == Global, "its buffer is not static")
	v.require(v.kernel == nil || !s.Buffer.Static.IsLoaded(), "a kernel cannot load a buffer")
}
