package kir

// Space says where a buffer lives.
type Space uint8

// The spaces.
const (
	Global  Space = iota // device memory, which the host reaches only by a copy
	Managed              // Global memory that the host may touch while no work is pending
	Shared
	Local
)

func (s Space) String() string { return [...]string{"global", "managed", "shared", "local"}[s] }

// Buffer is a run of elements.
type Buffer struct {
	Name       string
	Elem       Type
	Space      Space
	ReadOnly   bool
	Unique     bool // nothing else names this memory while a kernel writes it
	Borrowed   bool // a [Follow] defines it, so it may be any exposed memory, the host's own included
	Provenance Provenance
	Alignment  int64 // in bytes, if more is known or needed than the rest implies
	Distinct   Distinct
	Base       *Buffer // that a [Recast] makes it a part of
	Static     *Static // set if a [Locate] defines it
}

// Distinct is the promise that a buffer does not overlap the other members of a group.
type Distinct struct {
	Group  *DistinctGroup // nil if there is no promise
	Member int
}

// DistinctGroup has nothing but an identity.
type DistinctGroup byte

// Provenance says where a function got a buffer from.
type Provenance uint8

// The provenances.
const (
	Unknown   Provenance = iota
	Argument             // or anything else that was there before the call
	Allocated            // so it is aligned for any access, and overlaps no argument and no other allocation
)

// Root returns the buffer that b is a part of, or else b.
func (b *Buffer) Root() *Buffer {
	for b.Base != nil {
		b = b.Base
	}
	return b
}

// IsApartFrom reports whether a write to one buffer is known to leave another alone.
func (b *Buffer) IsApartFrom(other *Buffer) bool {
	if x, y := b.Distinct, other.Distinct; x.Group != nil && x.Group == y.Group && x.Member != y.Member {
		return true
	}
	x, y := b.Root(), other.Root()
	known := x.Provenance != Unknown && y.Provenance != Unknown
	return x != y && (x.Unique || y.Unique || known && (x.Provenance == Allocated || y.Provenance == Allocated))
}

// IsAligned reports whether a buffer in device memory is known to start at a multiple of some bytes.
func (b *Buffer) IsAligned(bytes int64) bool {
	return b.Provenance == Allocated || b.Alignment >= bytes
}

// View lays a shape over a buffer.
type View struct {
	Buffer         *Buffer
	Offset         Index
	Sizes, Strides []Index
}

// RowMajor returns the view of a whole buffer whose last index varies fastest.
func RowMajor(buffer *Buffer, sizes []Index) *View {
	return &View{Buffer: buffer, Sizes: sizes, Strides: rowMajorStrides(sizes)}
}

func rowMajorStrides(sizes []Index) []Index {
	strides, stride := make([]Index, len(sizes)), Fixed(1)
	for i := len(sizes) - 1; i >= 0; i-- {
		strides[i], stride = stride, stride.Times(sizes[i])
	}
	return strides
}

// At returns the element with the given coordinates.
func (v *View) At(point []Index) *Element {
	return &Element{Buffer: v.Buffer, Offset: dot(point, v.Strides).Plus(v.Offset)}
}

// Start returns the address of the element whose coordinates are all zero.
func (v *View) Start() *Address { return &Address{v.Buffer, v.Offset} }

// Span returns how many elements lie between the first and the last, both included,
// in a view that is not empty and has no negative stride.
func (v *View) Span() Index {
	span := Fixed(1)
	for i, size := range v.Sizes {
		span = span.Plus(size.Minus(Fixed(1)).Times(v.Strides[i]))
	}
	return span
}

// Flatten returns the row-major position of a point in a box.
func Flatten(point, sizes []Index) Index { return dot(point, rowMajorStrides(sizes)) }

// Unflatten is the inverse of [Flatten].
func Unflatten(position Index, sizes []Index) []Index {
	point, outermost := make([]Index, len(sizes)), true
	for i, stride := range rowMajorStrides(sizes) {
		if sizes[i].Is(1) {
			continue
		}
		if point[i] = position.Over(stride); !outermost {
			point[i] = point[i].Mod(sizes[i])
		}
		outermost = false
	}
	return point
}

func dot(a, b []Index) Index {
	var sum Index
	for i := range a {
		sum = sum.Plus(a[i].Times(b[i]))
	}
	return sum.rejoined()
}
