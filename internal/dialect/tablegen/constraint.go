package tablegen

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"irls/internal/dialect"
)

// enter adds a constraint to a table under its summary, unless it is there, and returns its key.
func enter(table map[string]*dialect.Constraint, summary string, k dialect.Constraint) string {
	for n, key := 2, summary; ; n, key = n+1, fmt.Sprintf("%s (%d)", summary, n) {
		if key != summary {
			k.Summary = summary
		}
		if table[key] == nil {
			table[key] = &k
		}
		if reflect.DeepEqual(*table[key], k) {
			return key
		}
	}
}

func summaryOf(r record, otherwise string) string {
	if base := r.innermost("baseAttr"); base.text("mnemonic") != "" && base.is("AttrDef") {
		otherwise = "#" + base.def("dialect").text("name") + "." + base.text("mnemonic")
	} else if mnemonic := r.text("mnemonic"); r.is("TypeDef") && mnemonic != "" {
		return "!" + r.def("dialect").text("name") + "." + mnemonic
	} else if r.fields["!anonymous"] == false {
		otherwise = r.name()
	}
	return cmp.Or(r.line("summary"), otherwise)
}

func (c *converter) valueSlot(name string, r record) dialect.Slot {
	slot := dialect.Slot{Name: name}
	switch {
	case r.is("VariadicOfVariadic"):
		slot.Count = dialect.Nested
	case r.is("Variadic"):
		slot.Count = dialect.Variadic
	case r.is("Optional"):
		slot.Count = dialect.Optional
	}
	if slot.Count != "" {
		r = r.def("baseType")
	}
	k := dialect.Constraint{Holds: c.predicate(r.def("predicate"), aType)}
	k.Syntax = c.bareSyntax(cmp.Or(r.text("cppType"), r.text("cppClassName"), "::mlir::Type"), dialect.Cpp)
	slot.Is = enter(c.file.TypeConstraints, summaryOf(r, "a type that the op allows"), k)
	return slot
}

// bareSyntax tells whether a format may spell a class without its name. For one that only C++ knows, it returns unknown.
func (c *converter) bareSyntax(name, unknown string) string {
	switch found, ok := c.find(name); {
	case ok && found.parses && found.name != "":
		return found.name
	case ok && !found.parses && found.enum == nil, builtinName(name) != "":
		return ""
	}
	return unknown
}

func (c *converter) attrSlot(name string, r record) dialect.Slot {
	slot := dialect.Slot{Name: name}
	if r.flag("isOptional") {
		slot.Count = dialect.Optional
	} else if r.text("defaultValue") != "" || r.is("Property") {
		slot.Count = dialect.Defaulted
	}
	k := c.property(r)
	if !r.is("Property") {
		k = c.attribute(r)
	}
	slot.Is = enter(c.file.AttributeConstraints, summaryOf(r, "an attribute that the op allows"), k)
	return slot
}

// attribute chooses the syntax as mlir-tblgen does when it writes the op's parser.
func (c *converter) attribute(r record) dialect.Constraint {
	k, base := dialect.Constraint{Holds: c.predicate(r.def("predicate"), anAttr)}, r.innermost("baseAttr")
	storage := cmp.Or(r.line("storageType"), "::mlir::Attribute")
	switch {
	case base.is("EnumAttrInfo") && base.text("constBuilderCall") != "":
		k = *enumOf(base)
		k.Holds = c.predicate(base.def("baseAttrClass").def("predicate"), anAttr)
	case base.name() == "SymbolNameAttr":
		k.Syntax = dialect.SymbolSyntax
	case base.name() == "UnitAttr":
		k.Syntax = dialect.UnitSyntax
	case denseArrays[builtinName(storage)] != "":
		k.Syntax, k.Type = dialect.ArraySyntax, denseArrays[builtinName(storage)]
	default:
		k.Syntax = c.bareSyntax(storage, dialect.UnknownAttr)
		if t := r.def("valueType"); t.text("builderCall") != "" {
			k.Type, _ = c.predicate(t.def("predicate"), aType).(string)
			k.Type = cmp.Or(k.Type, dialect.Cpp)
		}
	}
	return k
}

// property gives a syntax only to MLIR's own classes of property, and only with their own parsers.
func (c *converter) property(r record) dialect.Constraint {
	base := r.innermost("baseProperty")
	switch parser := r.text("parser"); {
	case parser != base.text("parser"):
	case base.is("EnumProp") && strings.Contains(parser, "::mlir::FieldParser<"):
		k := enumOf(base.def("enum"))
		k.Keyword = base.text("mnemonic")
		return *k
	case base.is("_cls_UnitProp"):
		return dialect.Constraint{Syntax: dialect.UnitSyntax}
	case base.is("_cls_StringProp"):
		return dialect.Constraint{Syntax: dialect.StringSyntax}
	case base.is("IntProp") && strings.Contains(parser, "::mlir::FieldParser<"):
		return dialect.Constraint{Syntax: dialect.IntegerSyntax}
	}
	return dialect.Constraint{Syntax: dialect.Cpp}
}

var (
	arrayType   = pattern(`^(?:(?:::)?llvm::)?(?:ArrayRef|SmallVector)<([\w: ]+)>$`)
	integerType = pattern(`^(?:(?:::)?std::)?(?:u?int(?:8|16|32|64)_t|size_t|unsigned|unsigned int|int|long|bool)$`)
	stringType  = pattern(`^(?:::)?(?:std::string|(?:llvm::|mlir::)?StringRef)$`)
)

func (c *converter) parameterSlot(a argument) dialect.Slot {
	slot := dialect.Slot{Name: a.name}
	if a.text("defaultValue") != "" {
		slot.Count = dialect.Defaulted
	}
	class := cmp.Or(a.literal, a.line("cppType"))
	k := dialect.Constraint{Syntax: dialect.Cpp}
	if a.text("parser") == "" || a.is("EnumParameter") {
		k = c.parameter(class)
	}
	slot.Is = enter(c.file.AttributeConstraints, class, k)
	return slot
}

func (c *converter) parameter(class string) dialect.Constraint {
	if parts := arrayType().FindStringSubmatch(class); parts != nil {
		k := c.parameter(parts[1])
		k.List = true
		return k
	}
	found, declared := c.find(class)
	builtin := cmp.Or(builtinName(class), class)
	switch {
	case found.enum != nil:
		return *found.enum
	case declared && strings.HasPrefix(found.name, "#"):
		return dialect.Constraint{Syntax: c.bareSyntax(class, dialect.Cpp)}
	case declared:
	case integerType().MatchString(class):
		return dialect.Constraint{Syntax: dialect.IntegerSyntax}
	case stringType().MatchString(class):
		return dialect.Constraint{Syntax: dialect.StringSyntax}
	case builtinTypes[builtin] != nil:
		return dialect.Constraint{Syntax: dialect.TypeSyntax}
	case denseArrays[builtin] != "":
		return dialect.Constraint{Syntax: dialect.ArraySyntax, Type: denseArrays[builtin]}
	case builtinAttrs[builtin] != nil:
		return dialect.Constraint{}
	}
	return dialect.Constraint{Syntax: dialect.Cpp}
}
