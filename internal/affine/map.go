package affine

import (
	"slices"
	"strings"
)

// Map is a list of expressions over some dimensions and symbols.
type Map struct {
	Dims, Symbols int
	Results       []*Expr
}

// Identity returns (d0, ..., dN-1) -> (d0, ..., dN-1).
func Identity(dims int) *Map {
	m := &Map{Dims: dims}
	for i := range dims {
		m.Results = append(m.Results, NewDim(i))
	}
	return m
}

// Projection returns the map that picks the given positions out of dims dimensions.
func Projection(dims int, positions ...int) *Map {
	m := &Map{Dims: dims}
	for _, position := range positions {
		m.Results = append(m.Results, NewDim(position))
	}
	return m
}

// Inputs returns how many operands the map takes.
func (m *Map) Inputs() int { return m.Dims + m.Symbols }

// Equal reports whether two maps have the same structure.
func (m *Map) Equal(other *Map) bool {
	return m.Dims == other.Dims && m.Symbols == other.Symbols && slices.EqualFunc(m.Results, other.Results, (*Expr).Equal)
}

// IsIdentity reports whether result i is dimension i, for all dimensions.
func (m *Map) IsIdentity() bool {
	for i, e := range m.Results {
		if e.Kind != Dim || e.Value != int64(i) {
			return false
		}
	}
	return len(m.Results) == m.Dims
}

// IsProjectedPermutation reports whether each result is a dimension of its own,
// or, with allowZero, the constant 0.
func (m *Map) IsProjectedPermutation(allowZero bool) bool {
	if m.Symbols > 0 || len(m.Results) > m.Dims {
		return false
	}
	seen := make([]bool, m.Dims)
	for _, e := range m.Results {
		switch {
		case e.Kind == Dim && !seen[e.Value]:
			seen[e.Value] = true
		case !allowZero || !e.Is(0):
			return false
		}
	}
	return true
}

// IsPermutation reports whether the results are the dimensions in some order.
func (m *Map) IsPermutation() bool {
	return len(m.Results) == m.Dims && m.IsProjectedPermutation(false)
}

// String returns the text between the angle brackets of affine_map.
func (m *Map) String() string {
	return inputList(m.Dims, m.Symbols) + " -> (" + join(len(m.Results), func(i int) string { return m.Results[i].String() }) + ")"
}

// Set is a conjunction of constraints on some dimensions and symbols.
type Set struct {
	Dims, Symbols int
	Constraints   []Constraint
}

// Constraint says that Expr is at least zero, or with Equality exactly zero.
type Constraint struct {
	Expr     *Expr
	Equality bool
}

// Inputs returns how many operands the set takes.
func (s *Set) Inputs() int { return s.Dims + s.Symbols }

// String returns the text between the angle brackets of affine_set.
func (s *Set) String() string {
	return inputList(s.Dims, s.Symbols) + " : (" + join(len(s.Constraints), func(i int) string {
		if c := s.Constraints[i]; c.Equality {
			return c.Expr.String() + " == 0"
		}
		return s.Constraints[i].Expr.String() + " >= 0"
	}) + ")"
}

func inputList(dims, symbols int) string {
	text := "(" + join(dims, func(i int) string { return NewDim(i).String() }) + ")"
	if symbols > 0 {
		text += "[" + join(symbols, func(i int) string { return NewSymbol(i).String() }) + "]"
	}
	return text
}

func join(n int, item func(int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}
