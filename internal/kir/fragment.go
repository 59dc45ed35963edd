package kir

import "fmt"

// Fragment says how a warp holds an operand of a product. The matrix is made of tiles of 8 lines, which
// are rows, or for B columns. Lanes 4i to 4i+3 each hold a run of line i of every tile. The runs come in
// the order that lets an [Mma] of any form find its operands side by side.
type Fragment struct {
	Role       byte // 'A', 'B' or 'C'
	Rows, Cols int64
	Elem       Type
}

// Run returns how many neighbours of a tile one lane holds.
func (f Fragment) Run() int64 {
	if f.Role == 'C' {
		return 2
	}
	return max(1, 4/f.Elem.Bytes())
}

// Tile returns the size of a tile.
func (f Fragment) Tile() (rows, cols int64) {
	if f.Role == 'B' {
		return 4 * f.Run(), 8
	}
	return 8, 4 * f.Run()
}

// IsWholeTiles reports whether a warp can hold the matrix.
func (f Fragment) IsWholeTiles() bool {
	rows, cols := f.Tile()
	return f.Rows > 0 && f.Cols > 0 && f.Rows%rows == 0 && f.Cols%cols == 0
}

// IsSpreadLike reports whether each lane holds the same elements of both, in the same order.
func (f Fragment) IsSpreadLike(other Fragment) bool {
	return f.Rows == other.Rows && f.Cols == other.Cols && f.Run() == other.Run() && (f.Role == 'B') == (other.Role == 'B')
}

// Position returns where, among a lane's elements, the run starts for the tile at a row and column.
func (f Fragment) Position(row, col int64) int64 {
	rows, cols := f.Tile()
	if f.Role == 'B' {
		return (col/cols*(f.Rows/rows) + row/rows) * f.Run()
	}
	stacked := 2 - f.Rows/rows%2 // Most forms take two tiles, one above the other.
	return ((row/rows/stacked*(f.Cols/cols)+col/cols)*stacked + row/rows%stacked) * f.Run()
}

// FragmentCopy has a whole warp load a matrix, or store it. Memory needs no more than its elements' alignment.
type FragmentCopy struct {
	Origin
	Fragment          Fragment
	Registers, Memory Expr     // a Local [Address], and that of the matrix's first element
	Strides           [2]int64 // of its rows and its columns, one of which is 1
	Stores            bool
}

// Parts implements [Stmt].
func (s *FragmentCopy) Parts() Parts {
	if s.Stores {
		return Parts{Reads: refs(&s.Registers), Writes: refs(&s.Memory)}
	}
	return Parts{Reads: refs(&s.Memory), Writes: refs(&s.Registers)}
}

// Verb returns "load" or "store".
func (s *FragmentCopy) Verb() string {
	if s.Stores {
		return "store"
	}
	return "load"
}

func (s *FragmentCopy) text(p *printer) string {
	f := s.Fragment
	return fmt.Sprintf("fragment.%s %c %dx%d %s at %s strides %d, %d", s.Verb(), f.Role, f.Rows, f.Cols, p.expr(s.Registers), p.expr(s.Memory), s.Strides[0], s.Strides[1])
}

func (s *FragmentCopy) verify(v *verifier) {
	v.reachedByAll()
	v.require(s.Fragment.IsWholeTiles(), "its matrix is not made of tiles")
	memory := v.addressIn(s.Memory, Global, Managed, Shared)
	v.require(v.fragment(s.Registers).Elem == s.Fragment.Elem && memory.Buffer.Elem == s.Fragment.Elem, "it copies between different element types")
}
