package view

import (
	"fmt"

	"irls/internal/ir"
)

// Failure says in what respect a view is wrong.
type Failure uint8

// The failures.
const (
	WrongRank Failure = iota
	WrongSize
	WrongElement
	WrongSpace
	WrongLayout
	WrongGroups // the reassociation or permutation itself
	NoView      // the source's layout allows no such view, whatever the result's type
	OutOfBounds
)

// Mismatch explains why a type is not that of a view.
type Mismatch struct {
	Failure Failure
	Message string
	Want    *ir.Type // a type that would do, or nil if none is clear
}

func mismatch(failure Failure, format string, args ...any) *Mismatch {
	return &Mismatch{Failure: failure, Message: fmt.Sprintf(format, args...)}
}

func (m *Mismatch) wanting(t *ir.Type) *Mismatch {
	if m != nil {
		m.Want = t
	}
	return m
}

// checkContents checks that a view has the elements and the memory space of its source.
func checkContents(source, result *ir.Type) *Mismatch {
	switch {
	case !source.Elem.Matches(result.Elem):
		return mismatch(WrongElement, "the source holds %s, but the type says %s", source.Elem, result.Elem)
	case !source.SameSpace(result):
		return mismatch(WrongSpace, "the source is in %s, but the type says %s", source.SpaceName(), result.SpaceName())
	}
	return nil
}

// spellLayout names the strides of a memref for a message, and says if they are only implied.
func spellLayout(t *ir.Type) string {
	layout, ok := t.Strides()
	switch {
	case !ok:
		return t.Layout.String()
	case t.Layout == nil:
		return "no layout, which means " + layout.String()
	}
	return layout.String()
}

// saying completes "..., but the type ..." about one of a memref's strides, or its offset.
func saying(t *ir.Type, n int64) string {
	if t.Layout == nil {
		return "has no layout, which means " + ir.SizeString(n)
	}
	return "says " + ir.SizeString(n)
}

// checkSpelling checks that a memref has the very layout that MLIR infers.
func checkSpelling(want, have *ir.Type) *Mismatch {
	if ir.SameAttr(want.Layout, have.Layout) {
		return nil
	}
	wanted, _ := want.Strides()
	layout, ok := have.Strides()
	switch {
	case !ok:
		return mismatch(WrongLayout, "the view has %s, but the type says %s", spellLayout(want), have.Layout)
	case wanted.Offset != layout.Offset:
		return mismatch(WrongLayout, "the view keeps the source's offset, %s, but the type %s", ir.SizeString(wanted.Offset), saying(have, layout.Offset))
	}
	for dim, stride := range wanted.Strides {
		if stride != layout.Strides[dim] {
			return mismatch(WrongLayout, "the view has strides %s, but for dimension %d the type %s%s",
				ir.SizesString(wanted.Strides), dim, saying(have, layout.Strides[dim]), unitRemark(want.Shape[dim]))
		}
	}
	return mismatch(WrongLayout, "the strides are right, but MLIR accepts only one spelling of them here: %s", want)
}

func unitRemark(size int64) string {
	if size == 1 {
		return "; MLIR compares even the stride of a dimension of size 1"
	}
	return ""
}
