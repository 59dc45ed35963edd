package complete

import (
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// Signature outlines the op being typed, or the function that it calls.
type Signature struct {
	Label, Doc string
	Parameters []Parameter
	Active     int // the position of the parameter at the cursor, or -1
}

// Parameter is a hole in a signature.
type Parameter struct {
	Span source.Span // in the label
	Doc  string
}

// SignaturesAt returns those for an offset of a program, the most telling first.
func SignaturesAt(program ir.Program, language *opdef.Language, offset int32) (signatures []Signature) {
	s := siteAt(program, language, offset)
	if s == nil || s.def == nil || s.startsStatement && s.finished {
		return nil
	}
	s.leaveType()
	value, isValue := s.valueHole()
	if callee := s.callee(value); callee != nil {
		signatures = append(signatures, calleeSignature(callee, value.index))
	}
	form := formOf(s.def, s.stmt.Generic)
	active := -1
	switch {
	case s.Attr != "":
		active = s.pieceFor(form, s.Attr, opdef.AttrHole, opdef.NameHole)
	case isValue:
		active = s.pieceFor(form, value.slotName(), opdef.NameHole)
	case s.wants(cursor.AType):
		active = s.pieceFor(form, s.typeHole().slotName(), opdef.TypeHole)
	}
	return append(signatures, opSignature(s.def, s.stmt.Generic, form, active))
}

// leaveType moves the site back to the start of the type that it is in, if any.
func (s *site) leaveType() {
	start := len(s.header)
	for i := s.opener(); i > 0; i = s.tokens[i].opener {
		if name := s.tokens[i-1]; name.Text == "tensor" || name.Text == "memref" || name.Text == "vector" {
			start = int(name.Start)
		}
	}
	if start < len(s.header) {
		s.setHeader(s.header[:start])
	}
}

func (h hole) slotName() string {
	if h.part == nil {
		return ""
	}
	return h.part.Name
}

// pieceFor returns the position of the hole with a name, or else of the first of its kind after the last
// keyword or arrow that has been written; -1 if there is none.
func (s *site) pieceFor(form []opdef.Piece, name string, kinds ...opdef.PieceKind) int {
	ofKind := func(p opdef.Piece) bool { return slices.Contains(kinds, p.Kind) }
	if i := slices.IndexFunc(form, func(p opdef.Piece) bool { return ofKind(p) && p.Name == name }); i >= 0 {
		return i
	}
	const farthest = 1000 // tokens
	for _, t := range slices.Backward(s.tokens[max(0, len(s.tokens)-farthest):]) {
		if t.opener >= 0 && s.Attr != t.Text || t.Kind != cursor.Ident && t.Text != "->" && t.Text != ":" {
			continue
		}
		for start := range form {
			if i := slices.IndexFunc(form[start:], ofKind); i >= 0 && spells(form[start:start+1], t.Text, true) {
				return start + i
			}
		}
	}
	return -1
}

func opSignature(def *opdef.Def, generic bool, form []opdef.Piece, active int) Signature {
	signature := Signature{Label: def.Name + " ", Doc: def.Doc, Active: -1}
	if generic || !hasCustomForm(def) {
		signature.Label = `"` + def.Name + `"`
	}
	for i, piece := range form {
		if i == active {
			signature.Active = len(signature.Parameters)
		}
		if piece.Kind == opdef.Fixed || piece.Kind == opdef.RegionHole {
			signature.Label += piece.Text
		} else {
			signature.add(piece.Text, demandOf(def, piece.Name))
		}
	}
	signature.Label = strings.TrimSpace(signature.Label)
	return signature
}

func (s *Signature) add(parameter, doc string) {
	start := len(s.Label)
	s.Label += parameter
	s.Parameters = append(s.Parameters, Parameter{source.Span{Start: int32(start), End: int32(len(s.Label))}, doc})
}

// demandOf says what a slot or an attribute must be; "" if the op has none of that name.
func demandOf(def *opdef.Def, name string) string {
	for _, slot := range slices.Concat(def.Operands, def.Results) {
		if slot.Name == name && slot.Type.Summary == "" && slot.Type.From != "" {
			return "has the type of '" + slot.Type.From + "'"
		} else if slot.Name == name {
			return slot.Type.Summary
		}
	}
	for _, slot := range def.Attrs {
		if slot.Name == name {
			return slot.Kind.Summary
		}
	}
	return ""
}

// calleeSignature shows only the parameters around the active one, since a model's function has hundreds.
func calleeSignature(function *ir.Op, active int) Signature {
	const around = 12
	t, names := signatureOf(function), parameterNames(function)
	first, end := max(0, min(active, len(names))-around), min(len(names), active+around)
	signature := Signature{Label: brief(ir.SpellSymbol(function.Symbol())) + "(", Active: -1}
	if first > 0 {
		signature.Label += "..."
	}
	for i := first; i < end; i++ {
		if i > 0 {
			signature.Label += ", "
		}
		if i == active {
			signature.Active = len(signature.Parameters)
		}
		signature.add(brief(names[i])+": "+t.Inputs[i].Brief(), "")
	}
	if end < len(names) {
		signature.Label += ", ..."
	}
	if signature.Label += ")"; len(t.Outputs) > 0 {
		signature.Label += strings.TrimPrefix(ir.Function(nil, t.Outputs).Brief(), "()")
	}
	return signature
}

func hasCustomForm(def *opdef.Def) bool { return def.Parse != nil || def.Format != "" }

// formOf returns the outline of an op's custom form, or of the generic one if that is asked for or all it has.
func formOf(def *opdef.Def, generic bool) []opdef.Piece {
	if generic || !hasCustomForm(def) {
		return def.GenericForm()
	}
	return def.Form()
}
