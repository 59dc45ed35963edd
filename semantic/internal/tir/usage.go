package tir

import "irls/internal/opdef"

// usage outlines the op's custom form, with the names of its slots and attributes.
func (b *builtin) usage() string {
	var operands, inputs, outputs, required, others list
	for _, slot := range b.Operands {
		name := "%" + slot.Name
		if slot.Arity == opdef.Many {
			name += "..."
		}
		operands.add(name, slot.Arity == opdef.Optional)
		inputs.add("type("+slot.Name+")", slot.Arity == opdef.Optional)
	}
	for _, slot := range b.Results {
		outputs.add("type("+slot.Name+")", slot.Arity == opdef.Optional)
	}
	if len(b.Results) != 1 || b.Results[0].Arity != opdef.One {
		outputs = "(" + outputs + ")"
	}
	for _, slot := range b.Attrs {
		entry, to := slot.Name+" = $"+slot.Name, &required
		if slot.Kind.IsUnit {
			entry = slot.Name
		}
		if slot.Optional {
			to = &others
		}
		to.add(entry, false)
	}
	var dictionary list
	switch {
	case required != "" && others != "":
		dictionary = " {" + required + "«, " + others + "»}"
	case required != "":
		dictionary = " {" + required + "}"
	case others != "":
		dictionary = " «{" + others + "}»"
	}
	return string("(" + operands + ")" + dictionary + " : (" + inputs + ") -> " + outputs)
}

// A list is a part of an outline, with commas between its items.
type list string

func (l *list) add(item string, optional bool) {
	if *l != "" {
		item = ", " + item
	}
	if optional {
		item = "«" + item + "»"
	}
	*l += list(item)
}
