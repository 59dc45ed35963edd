package complete

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/steering"
)

// offerEntries offers the attributes that the op can have in its own dictionary, and does not have yet.
func (s *site) offerEntries() {
	open := s.brackets()
	if s.def == nil || open != "{" && open != "{<" || s.Attr != "" {
		return
	}
	after := tokensOf(s.tail)
	for _, t := range slices.Concat(s.tokens, after) {
		s.offered[t.Text] = true
	}
	hasValue := len(after) > 0 && after[0].Text == "="
	for _, optional := range [...]bool{false, true} {
		for _, slot := range s.def.Attrs {
			if slot.Optional != optional || !s.stmt.Generic && !belongsInDictionary(s.def, slot) {
				continue
			}
			item := Item{Kind: AttrName, Label: slot.Name, Detail: slot.Kind.Summary}
			if !hasValue && !slot.Kind.IsUnit {
				item.Text = slot.Name + " = "
			}
			s.offer(item)
		}
	}
	if open != "{" || !steering.Applies(s.op.Stmt) {
		return
	}
	for _, attribute := range steering.All {
		item := Item{Kind: AttrName, Label: attribute.Name, Detail: attribute.Wants, Doc: attribute.Doc}
		if !hasValue {
			item.Text = attribute.Usage()
			item.Snippet = attribute.Spell(func(position int, n int64) string { return fmt.Sprintf("${%d:%d}", position+1, n) })
		}
		s.offer(item)
	}
}

// belongsInDictionary reports whether the custom form has no other way to spell an attribute.
func belongsInDictionary(def *opdef.Def, slot opdef.AttrSlot) bool {
	if def.Parse == nil {
		return !strings.Contains(def.Format, "$"+slot.Name)
	}
	if strings.Contains(def.Usage, "{"+slot.Name+" = ") || strings.Contains(def.Usage, ", "+slot.Name+" = ") {
		return true
	}
	return slot.Optional && !slices.ContainsFunc(def.Form(), func(p opdef.Piece) bool { return p.Name == slot.Name })
}

// attrTemplates are the builtin attributes. A sample tells whether an op would take one.
var attrTemplates = []struct{ label, snippet, sample string }{
	{"true", "", "true"},
	{"false", "", "false"},
	{"affine_map", "affine_map<(${1:d0}) -> (${2:d0})>", "affine_map<(d0) -> (d0)>"},
	{"affine_set", "affine_set<(${1:d0}) : (${2:d0 >= 0})>", "affine_set<(d0) : (d0 >= 0)>"},
	{"dense", "dense<${1:1}> : ${2:tensor<1xi64>}", "dense<1> : tensor<1xi64>"},
	{"dense", "dense<${1:1}> : ${2:tensor<2xi64>}", "dense<1> : tensor<2xi64>"},
	{"dense", "dense<${1:1}> : ${2:tensor<3xi64>}", "dense<1> : tensor<3xi64>"},
	{"array", "array<i64: ${1:0}>", "array<i64: 0>"},
	{"array", "array<i32: ${1:0}>", "array<i32: 0>"},
	{"strided", "strided<[${1:1}], offset: ${2:?}>", "strided<[1]>"},
}

// offerAttrs offers the values that suit the attribute being written.
func (s *site) offerAttrs() {
	if attribute := steering.Named(s.Attr); attribute != nil {
		if s.back(1) == "=" {
			example := strings.TrimPrefix(attribute.Usage(), attribute.Name+" = ")
			s.offer(Item{Kind: AttrValue, Label: example, Detail: attribute.Wants, Doc: attribute.Doc})
		}
		return
	}
	kind := s.attrKind()
	inList := strings.HasPrefix(s.brackets(), "[")
	if s.Attr == "iterator_types" && inList && !s.stmt.Generic { // The custom forms have kept an older spelling.
		for _, name := range kind.Cases {
			s.offer(Item{Kind: AttrValue, Label: strconv.Quote(name)})
		}
		return
	}
	suits := func(a ir.Attr) bool {
		if inList && a != nil {
			a = ir.Array{a}
		}
		return a != nil && (kind.Accepts == nil || kind.Accepts(a))
	}
	for _, name := range kind.Cases {
		if suits(ir.String(name)) {
			s.offer(Item{Kind: AttrValue, Label: strconv.Quote(name)})
		}
	}
	s.offerAttrAliases(suits)
	// Where anything goes, the many enums, symbols and types wait until they are asked for.
	asked := func(sigil string) bool {
		return kind.Accepts != nil || s.typed != "" && strings.HasPrefix(s.typed, sigil)
	}
	if asked("#") {
		s.offerEnums(suits)
	}
	if asked("@") && suits(ir.SymbolRef{"f"}) {
		s.offerSymbols()
	}
	for _, template := range attrTemplates {
		if suits(s.read("#a = " + template.sample).stmt.Attr("value")) {
			s.offer(Item{Kind: AttrValue, Label: template.label, Snippet: template.snippet, isHead: template.snippet != ""})
		}
	}
	if asked("") && suits(ir.TypeAttr{Type: ir.F32}) {
		s.offerTypes()
	}
}

// attrKind returns what the attribute at the site must be, which may be anything.
func (s *site) attrKind() opdef.AttrKind {
	if opener := s.opener(); opener > 0 && s.tokens[opener-1].Text == "memref" {
		return opdef.AttrKind{Accepts: isLayoutOrSpace}
	}
	if s.def != nil {
		for _, slot := range s.def.Attrs {
			if slot.Name == s.Attr {
				return slot.Kind
			}
		}
	}
	return opdef.AttrKind{}
}

func isLayoutOrSpace(a ir.Attr) bool {
	switch a := a.(type) {
	case ir.Strided, ir.MapAttr, ir.Opaque:
		return true
	case ir.Enum:
		return a.Name == "gpu.address_space"
	}
	return false
}

func (s *site) offerAttrAliases(suits func(ir.Attr) bool) {
	for alias := range s.earlierAliases() {
		if alias.Name[0] == '#' && (alias.Broken || !alias.MayBeLocation() && suits(alias.Attr("value"))) {
			s.offer(s.aliasItem(alias))
		}
	}
}

// offerLocations offers the aliases for loc(...), which may be defined further down.
func (s *site) offerLocations() {
	if s.back(1) != "(" || s.back(2) != "loc" {
		return
	}
	for _, op := range s.program.Root().Regions[0].Ops {
		if op.Kind == ir.AliasStmt && op != s.op && op.MayBeLocation() {
			s.offer(s.aliasItem(op))
		}
	}
}

func (s *site) aliasItem(alias *ir.Op) Item {
	return Item{Kind: Alias, Label: alias.Name, finish: func(item *Item) {
		if alias.Broken {
			return
		}
		span := alias.Locate(alias.AttrSpan("value"))
		text := textAfter(s.program.Text(), span.Start)
		item.Detail = brief(text[:min(len(text), int(span.End-span.Start))])
	}}
}

func (s *site) offerEnums(suits func(ir.Attr) bool) {
	for _, enum := range s.language.Enums() {
		for _, keyword := range enum.Cases {
			if suits(ir.Enum{Name: enum.Name, Value: keyword}) {
				s.offer(Item{Kind: AttrValue, Label: enum.Spell(keyword)})
			}
		}
	}
}
