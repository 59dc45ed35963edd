package dialect

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// builder turns one file into declarations.
type builder struct {
	*File
	folder string
	simple map[string]bool // the "!types" that have no parameters
	ops    map[string]*Op  // by their full names
	// These hold what has been made of each constraint.
	typeRules map[string]opdef.Constraint
	attrKinds map[string]opdef.AttrKind
	cppAttrs  map[string]bool
}

// Build returns the declarations of a file that lies in a folder.
func (f *File) Build(folder string) (*opdef.Dialect, error) {
	if err := f.validate(); err != nil {
		return nil, fmt.Errorf("it is damaged: %w; import the dialect again", err)
	}
	b := &builder{
		File: f, folder: folder, simple: map[string]bool{}, ops: map[string]*Op{},
		typeRules: map[string]opdef.Constraint{}, attrKinds: map[string]opdef.AttrKind{}, cppAttrs: map[string]bool{},
	}
	d := &opdef.Dialect{
		Name: f.Name, Sources: map[string]*opdef.Source{},
		Types: map[string]func(*cursor.Cursor) *ir.Type{}, Attrs: map[string]func(*cursor.Cursor) ir.Attr{},
	}
	for _, t := range f.Types {
		b.simple["!"+b.fullName(t.Name)] = len(t.Parameters) == 0 && !t.CppParser && t.Format == ""
	}
	for key, k := range f.TypeConstraints {
		b.typeRules[key] = b.typeRule(key, k)
	}
	for key, k := range f.AttributeConstraints {
		kind, readable := attrKind(plain(cmp.Or(k.Summary, key)), k)
		b.attrKinds[key], b.cppAttrs[key] = kind, !readable
	}
	for _, t := range f.Types {
		b.addType(d, t)
	}
	for _, a := range f.Attributes {
		b.addAttr(d, a)
	}
	for _, op := range f.Ops {
		b.ops[b.fullName(op.Name)] = op
	}
	for _, op := range f.Ops {
		d.Ops = append(d.Ops, b.def(op))
	}
	return d, nil
}

func (f *File) fullName(member string) string { return f.Name + "." + member }

func (b *builder) typeRule(key string, k *Constraint) opdef.Constraint {
	rule := opdef.Constraint{
		Summary: plain(cmp.Or(k.Summary, key)), Fixed: onlyType(k.Holds, b.simple),
		Accepts: func(t *ir.Type) bool { return judge(k.Holds, t) != no },
	}
	if k.Syntax != "" {
		rule.Implied = strings.TrimPrefix(k.Syntax, "!") // If that names no type, its bare spelling is taken on trust.
	}
	return rule
}

func (b *builder) source(d *Declaration, o *Origin) *opdef.Source {
	source := &opdef.Source{Summary: plain(d.Summary), Description: plain(o.Description), Line: max(1, o.Line)}
	if source.File = filepath.FromSlash(o.Source); source.File != "" && !filepath.IsAbs(source.File) {
		source.File = filepath.Join(b.folder, source.File)
	}
	return source
}

// plain drops what a terminal would obey.
func plain(text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' && c != '\n' || c > '~' { // Nearly all text has no such byte.
			return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }), "")
		}
	}
	return text
}
