package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// The limits of a file keep the work on one statement small.
const (
	mostSlots = 256
	// heaviestPredicate is in words, numbers and lists.
	heaviestPredicate = 4096
)

func (f *File) validate() error {
	if !IsDialectName(f.Name) {
		return fmt.Errorf("%.40q is not the name of a dialect", f.Name)
	}
	for _, table := range [...]map[string]*Constraint{f.TypeConstraints, f.AttributeConstraints} {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if k := table[key]; k == nil || weight(k.Holds) > heaviestPredicate || slices.ContainsFunc(k.Cases, func(c string) bool { return plain(c) != c }) {
				return fmt.Errorf("the constraint %.60q is null, too large or not text", key)
			}
		}
	}
	if slices.Contains(f.Ops, nil) || slices.Contains(f.Types, nil) || slices.Contains(f.Attributes, nil) {
		return errors.New("a declaration is null")
	}
	seen := map[string]bool{}
	declare := func(sigil, name string, err error) error {
		switch {
		case !IsMemberName(name):
			return fmt.Errorf("%.40q is not a name that MLIR can spell", name)
		case seen[sigil+name]:
			return fmt.Errorf("%s%s is declared twice", sigil, f.fullName(name))
		case err != nil:
			return fmt.Errorf("in %s%s, %w", sigil, f.fullName(name), err)
		}
		seen[sigil+name] = true
		return nil
	}
	for _, op := range f.Ops {
		if err := declare("", op.Name, f.validateOp(op)); err != nil {
			return err
		}
	}
	for i, e := range slices.Concat(f.Types, f.Attributes) {
		sigil := "#"
		if i < len(f.Types) {
			sigil = "!"
		}
		if err := declare(sigil, e.Name, cmp.Or(validateNames(e.Parameters), validateKeys(e.Parameters, f.AttributeConstraints))); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) validateOp(op *Op) error {
	if len(op.Relations) > mostSlots || slices.ContainsFunc(op.Relations, func(r Relation) bool { return len(r.Of) > mostSlots || weight(r.Holds) > heaviestPredicate }) {
		return errors.New("the relations are too large")
	}
	return cmp.Or(validateNames(slices.Concat(op.Operands, op.Results, op.Attributes, op.Regions, op.Successors)),
		validateKeys(op.Operands, f.TypeConstraints), validateKeys(op.Results, f.TypeConstraints), validateKeys(op.Attributes, f.AttributeConstraints))
}

func validateNames(slots []Slot) error {
	if len(slots) > mostSlots {
		return fmt.Errorf("there are more than %d slots", mostSlots)
	}
	for i, slot := range slots {
		if !IsMemberName(slot.Name) || slices.ContainsFunc(slots[:i], func(other Slot) bool { return other.Name == slot.Name }) {
			return fmt.Errorf("%.40q is not a name, or is given twice", slot.Name)
		}
	}
	return nil
}

func validateKeys(slots []Slot, table map[string]*Constraint) error {
	for _, slot := range slots {
		if table[slot.Is] == nil {
			return fmt.Errorf("the constraint %.60q of %s is missing", slot.Is, slot.Name)
		}
	}
	return nil
}

// weight returns the number of words, numbers and lists in a predicate.
func weight(p Predicate) int {
	n := 1
	list, _ := p.([]any)
	for _, item := range list {
		n += weight(item)
	}
	return n
}
