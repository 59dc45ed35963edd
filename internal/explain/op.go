package explain

import (
	"fmt"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// describeOp returns an op's page below its title. All prose goes through escape.
func describeOp(def *opdef.Def, escape func(string) string) string {
	var facts strings.Builder
	list(&facts, "Operands", def.Operands, describeSlot)
	list(&facts, "Results", def.Results, describeSlot)
	list(&facts, "Attributes", def.Attrs, func(a opdef.AttrSlot) string {
		if a.Optional {
			return a.Name + " (optional): " + a.Kind.Summary
		}
		return a.Name + ": " + a.Kind.Summary
	})
	list(&facts, "Regions", def.Regions, func(r opdef.RegionSlot) string {
		return r.Name + [...]string{opdef.One: ": one block", opdef.Optional: ": at most one block", opdef.Many: ": any number of blocks"}[r.Blocks]
	})
	list(&facts, "Belongs in", def.Parents, func(name string) string { return name })
	if effects := effectsOf(def); effects != nil {
		fmt.Fprintf(&facts, "\nIt %s memory.\n", strings.Join(effects, " and "))
	}
	return fmt.Sprintf("%s\n\n    %s\n%s", escape(def.Doc), outline(def), escape(facts.String()))
}

// outline returns the op's custom form, or the generic one if that is all it has.
func outline(def *opdef.Def) string {
	text, form := def.Name+" ", def.Form()
	if def.Format == "" && def.Parse == nil {
		text, form = `"`+def.Name+`"`, def.GenericForm()
	}
	for _, piece := range form {
		text += piece.Text
	}
	return strings.Join(strings.Fields(text), " ")
}

func effectsOf(def *opdef.Def) (verbs []string) {
	for _, effect := range []struct {
		trait ir.Trait
		verb  string
	}{{ir.Allocates, "allocates"}, {ir.ReadsMemory, "reads"}, {ir.WritesMemory, "writes"}, {ir.Frees, "frees"}} {
		if def.Traits&effect.trait != 0 {
			verbs = append(verbs, effect.verb)
		}
	}
	return verbs
}

func list[T any](b *strings.Builder, title string, items []T, describe func(T) string) {
	if len(items) > 0 {
		fmt.Fprintf(b, "\n%s:\n", title)
	}
	for _, item := range items {
		fmt.Fprintf(b, "- %s\n", describe(item))
	}
}

func describeSlot(slot opdef.Slot) string {
	summary := slot.Type.Summary
	if summary == "" && slot.Type.Derive != nil {
		summary = "a type that follows from that of '" + slot.Type.From + "'"
	} else if summary == "" {
		summary = "the type of '" + slot.Type.From + "'"
	}
	return slot.Name + [...]string{opdef.Optional: " (optional)", opdef.Many: " (any number)"}[slot.Arity] + ": " + summary
}
