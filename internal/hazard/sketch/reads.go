package sketch

import (
	"slices"

	"irls/internal/ir"
)

// Reads is what a sketch depends on, beyond the statement of its function.
type Reads struct {
	Lookups []Lookup
	invalid []*ir.Op // which a symbol elsewhere may mend
}

// Lookup is a symbol as it was when it was looked up.
type Lookup struct {
	Found *ir.Op
	from  *ir.Op
	ref   ir.SymbolRef
	stmt  *ir.Stmt
}

// Hold reports whether a new sketch of the same statement would be the same.
func (r Reads) Hold(program ir.Program) bool {
	for _, l := range r.Lookups { // A callee comes before the lookups inside it, which so are still in the file.
		if found := program.Lookup(l.from, l.ref); found != l.Found || found != nil && found.Stmt != l.stmt {
			return false
		}
	}
	return !slices.ContainsFunc(r.invalid, program.Valid)
}

// lookup returns the valid op that a symbol names, or nil.
func (u *unit) lookup(from *ir.Op, attr string) *ir.Op {
	ref, _ := from.Attr(attr).(ir.SymbolRef)
	if len(ref) == 0 {
		return nil
	}
	l := Lookup{Found: u.program.Lookup(from, ref), from: from, ref: ref}
	if l.Found != nil {
		l.stmt = l.Found.Stmt
	}
	if u.reads.Lookups = append(u.reads.Lookups, l); l.Found == nil || !u.isValid(l.Found) {
		return nil
	}
	return l.Found
}

func (u *unit) isValid(op *ir.Op) bool {
	valid := u.program.Valid(op)
	if !valid && op.Sound() {
		u.reads.invalid = append(u.reads.invalid, op)
	}
	return valid
}
