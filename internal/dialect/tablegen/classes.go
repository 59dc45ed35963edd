package tablegen

import (
	"strings"

	"irls/internal/dialect"
)

// class is an op, type, attribute or enum, as C++ names it.
type class struct {
	name   string // "d.op", "!d.type" or "#d.attribute"; empty for an enum, and for what has no mnemonic
	parses bool   // It has a parser, so a format may leave out its name.
	// loose says that C++ reads its dialect's attributes, and so may know other names for it.
	loose bool
	enum  *dialect.Constraint
}

// classes holds those of all inputs by their qualified names, since one .td file may use a class that another declares.
type classes map[string]class

func qualify(namespace, name string) string { return strings.Trim(namespace+"::"+name, ":") }

func (all classes) add(d dump) {
	for _, op := range d.instances("Op") {
		// As in mlir-tblgen, the class of Toy_AddOp is AddOp.
		_, name, _ := strings.Cut(op.name(), "_")
		if name == "" || op.name()[0] == '_' {
			name = op.name()
		}
		all[qualify(op.text("cppNamespace"), name)] = class{name: op.def("opDialect").text("name") + "." + op.text("opName")}
	}
	for sigil, kind := range map[string]string{"!": "TypeDef", "#": "AttrDef"} {
		for _, e := range d.instances(kind) {
			if e.def("dialect").text("name") == "builtin" {
				continue
			}
			c := class{parses: e.text("assemblyFormat") != "" || e.flag("hasCustomAssemblyFormat")}
			c.loose = sigil == "#" && !e.def("dialect").flag("useDefaultAttributePrinterParser")
			if mnemonic := e.text("mnemonic"); mnemonic != "" {
				c.name = sigil + e.def("dialect").text("name") + "." + mnemonic
			}
			all[qualify(e.def("dialect").text("cppNamespace"), e.text("cppClassName"))] = c
		}
	}
	for _, kind := range [...]string{"EnumInfo", "EnumAttrInfo"} { // Older releases have only the second.
		for _, e := range d.instances(kind) {
			all[qualify(e.text("cppNamespace"), e.text("className"))] = class{enum: enumOf(e)}
		}
	}
}

// find looks a name up as C++ would from inside a namespace.
func (all classes) find(name, namespace string) (class, bool) {
	if name = strings.TrimSpace(name); strings.HasPrefix(name, "::") {
		namespace = ""
	}
	for namespace = strings.Trim(namespace, ":"); ; namespace = namespace[:max(0, strings.LastIndex(namespace, "::"))] {
		if c, ok := all[qualify(namespace, name)]; ok || namespace == "" {
			return c, ok
		}
	}
}

// builtinName returns X for mlir::X, and "" for a name in any other namespace or in none.
func builtinName(qualified string) string {
	name, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(qualified), "::"), "mlir::")
	if !ok || strings.Contains(name, "::") {
		return ""
	}
	return name
}

func enumOf(e record) *dialect.Constraint {
	k := &dialect.Constraint{Syntax: dialect.EnumSyntax, Separator: strings.TrimSpace(e.text("separator"))}
	for _, enumerant := range e.defs("enumerants") {
		k.Cases = append(k.Cases, enumerant.text("str"))
	}
	return k
}
