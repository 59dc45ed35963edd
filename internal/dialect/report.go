package dialect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/opdef"
)

// Gaps returns, for each op of a file whose custom form irls cannot always read in full, the reason.
// The language must hold the file's dialect.
func (f *File) Gaps(language *opdef.Language) map[string]string {
	gaps := map[string]string{}
	for _, op := range f.Ops {
		name := f.fullName(op.Name)
		def := language.Def(name)
		if def.Parse != nil {
			gaps[name] = "a C++ parser"
		} else if trusted := def.Trusted(); op.Format != "" && len(trusted) > 0 {
			gaps[name] = trusted[0]
		} else if slot := f.bareInCpp(op); slot != "" {
			gaps[name] = "the short spelling of $" + slot
		}
	}
	return gaps
}

// bareInCpp returns a slot whose type or attribute the op's format may spell without its name, and then only C++ can read.
func (f *File) bareInCpp(op *Op) string {
	inCpp := func(syntax, sigil string, entities []*Entity) bool {
		return slices.ContainsFunc(entities, func(e *Entity) bool {
			return sigil+f.fullName(e.Name) == syntax && (e.CppParser || strings.Contains(e.Format, "custom<"))
		})
	}
	words := strings.FieldsFunc(strings.ReplaceAll(op.Format, "qualified(", "qualified"), func(r rune) bool { return strings.ContainsRune(" (),^?`", r) })
	for _, slot := range op.Attributes {
		if syntax := f.AttributeConstraints[slot.Is].Syntax; slices.Contains(words, "$"+slot.Name) && (syntax == UnknownAttr || inCpp(syntax, "#", f.Attributes)) {
			return slot.Name
		}
	}
	for _, slot := range slices.Concat(op.Operands, op.Results) {
		bare := slot.Count == "" && strings.Contains(" "+op.Format, " type($"+slot.Name+")")
		if bare && inCpp(f.TypeConstraints[slot.Is].Syntax, "!", f.Types) {
			return slot.Name
		}
	}
	return ""
}

// Report says how many of a file's ops are fully understood, and why the others are not.
func (f *File) Report(language *opdef.Language) string {
	gaps, byReason := f.Gaps(language), map[string][]string{}
	for _, op := range f.Ops {
		if reason := gaps[f.fullName(op.Name)]; reason != "" {
			byReason[reason] = append(byReason[reason], op.Name)
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %d of %s fully understood; %s, %s\n", f.Name, len(f.Ops)-len(gaps), diag.Count(len(f.Ops), "op"),
		diag.Count(len(f.Types), "type"), diag.Count(len(f.Attributes), "attribute"))
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		fmt.Fprintf(&b, "  taken on trust, because of %s: %s\n", reason, strings.Join(byReason[reason], ", "))
	}
	return b.String()
}
