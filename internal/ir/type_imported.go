package ir

import "strings"

// ImportedType returns a type that a dialect file declares, with the text after its name and
// whichever of its parameters could be read. Like any foreign type, it may implement any interface.
func ImportedType(name, body string, params Dict) *Type {
	// The text may name aliases, so it does not determine the parameters.
	var marks strings.Builder
	marks.WriteString("\x00")
	for _, p := range params {
		if t, ok := p.Value.(TypeAttr); ok && t.Type == Unknown {
			return Unknown
		} else if ok {
			marks.WriteString(t.Type.marks)
		}
		marks.WriteString(p.Name + "=" + p.Value.String() + "\x00")
	}
	text := "!" + name + body
	return intern(Type{Kind: DialectKind, Name: text[1 : 1+len(name)], Params: params, opaque: true, declared: true, text: text, marks: marks.String()})
}

// IsImported reports whether t itself is declared in a dialect file.
func (t *Type) IsImported() bool { return t.declared }

// surelyDiffer compares a parameter of two imported types. One that is absent has some default value.
func surelyDiffer(a, b Attr) bool {
	switch a := a.(type) {
	case TypeAttr:
		other, ok := b.(TypeAttr)
		return ok && !a.Type.Matches(other.Type)
	case Int:
		other, ok := b.(Int)
		return ok && a.Value != other.Value
	case String:
		other, ok := b.(String)
		return ok && a != other
	}
	return false
}
