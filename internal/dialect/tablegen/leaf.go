package tablegen

import (
	"strings"

	"irls/internal/dialect"
	"irls/internal/ir"
)

func all(parts ...predicate) predicate { return append([]any{"all"}, parts...) }
func not(p predicate) predicate        { return []any{"not", p} }

// builtinTypes and builtinAttrs say what isa<...> means for MLIR's own classes.
var builtinTypes = map[string]predicate{
	"Type": "anything", "IntegerType": "integer", "IndexType": "index", "FloatType": "float", "NoneType": "none",
	"ComplexType": "complex", "TupleType": "tuple", "FunctionType": "function", "ShapedType": "shaped",
	"VectorType": "vector", "FixedVectorType": all("vector", not("scalable")), "ScalableVectorType": all("vector", "scalable"),
	"TensorType": "tensor", "RankedTensorType": all("tensor", "ranked"), "UnrankedTensorType": all("tensor", not("ranked")),
	"BaseMemRefType": "memref", "MemRefType": all("memref", "ranked"), "UnrankedMemRefType": all("memref", not("ranked")),
	"BFloat16Type": "bf16", "FloatTF32Type": "tf32",
}

var builtinAttrs = map[string]predicate{
	"Attribute": "anything", "UnitAttr": "unit", "IntegerAttr": "integer", "BoolAttr": all("integer", []any{"type", "i1"}),
	"FloatAttr": "float", "StringAttr": "string", "TypeAttr": "type", "ArrayAttr": "array", "DictionaryAttr": "dictionary",
	"AffineMapAttr": "affine map", "IntegerSetAttr": "integer set", "SymbolRefAttr": "symbol", "FlatSymbolRefAttr": "flat symbol",
	"ElementsAttr": "elements", "DenseElementsAttr": all("elements", dialect.Cpp), "DenseIntElementsAttr": all("elements", dialect.Cpp),
	"DenseFPElementsAttr": all("elements", dialect.Cpp), "DenseIntOrFPElementsAttr": all("elements", dialect.Cpp), "TypedAttr": dialect.Cpp,
}

// denseArrays gives the element type of each class of array<...>.
var denseArrays = map[string]string{
	"DenseBoolArrayAttr": "i1", "DenseI8ArrayAttr": "i8", "DenseI16ArrayAttr": "i16", "DenseI32ArrayAttr": "i32",
	"DenseI64ArrayAttr": "i64", "DenseF32ArrayAttr": "f32", "DenseF64ArrayAttr": "f64",
}

// typeMethods says what a method without arguments asks of a type.
var typeMethods = map[string]predicate{
	"isInteger": "integer", "isSignlessInteger": "signless", "isSignedInteger": "signed", "isUnsignedInteger": "unsigned",
	"isIndex": "index", "isIntOrIndex": []any{"any", "integer", "index"}, "isSignlessIntOrIndex": []any{"any", "signless", "index"},
	"isF16": "f16", "isBF16": "bf16", "isTF32": "tf32", "isF32": "f32", "isF64": "f64", "isF80": "f80", "isF128": "f128",
	"hasRank": "ranked", "hasStaticShape": "static",
}

var (
	isaTest     = pattern(`^isa<([\w:,]+)>\((.*)\)$`)
	methodTest  = pattern(`^(.*)\.(\w+)\(([1-9]\d{0,6})?\)$`)
	measureTest = pattern(`^(.*)\.(\w+)\(\)(==|!=|>=|<=|>|<)(0|-?[1-9]\d*)$`)
	signTest    = pattern(`^cast<IntegerAttr>\(\$_self\)\.getValue\(\)\.is(Negative|StrictlyPositive)\(\)$`)
	caseTest    = pattern(`^cast<IntegerAttr>\(\$_self\)\.getValue\(\)\.eq\(::llvm::APInt\(\d+,(\d+)\)\)$`)
	floatClass  = pattern(`^Float(\w+)Type$`)
)

// leaf translates one C++ condition, which must match a known one from end to end.
func (t *translation) leaf(code string, of subject) predicate {
	const longest = 400
	switch {
	case code == "true":
		return "anything"
	case len(code) > longest || strings.ContainsAny(code, "&|?"):
		return dialect.Cpp
	}
	if rest, negated := strings.CutPrefix(code, "!"); negated && !measureTest().MatchString(rest) {
		return through("not", t.leaf(rest, of))
	}
	if parts := signTest().FindStringSubmatch(code); parts != nil {
		return comparison("value", map[string]string{"Negative": "<", "StrictlyPositive": ">"}[parts[1]], "0")
	}
	if parts := caseTest().FindStringSubmatch(code); parts != nil {
		return comparison("value", "==", parts[1])
	}
	if code == "$_self.hasTrait<::mlir::ValueSemantics>()" && of == aType {
		return "value semantics"
	}
	if parts := isaTest().FindStringSubmatch(code); parts != nil {
		return at(parts[2], of, func(of subject) predicate {
			var choices []predicate
			for name := range strings.SplitSeq(parts[1], ",") {
				choices = append(choices, t.isa(name, of))
			}
			return combine("any", choices...)
		})
	}
	if parts := measureTest().FindStringSubmatch(code); parts != nil {
		return at(parts[1], of, func(of subject) predicate { return measured(parts[2], parts[3], parts[4], of) })
	}
	if parts := methodTest().FindStringSubmatch(code); parts != nil {
		return at(parts[1], of, func(of subject) predicate { return method(parts[2], parts[3], of) })
	}
	return dialect.Cpp
}

// at applies a test to what an expression leads to.
func at(expression string, of subject, test func(subject) predicate) predicate {
	steps, ok := stepsOf(expression, of)
	if !ok {
		return dialect.Cpp
	} else if len(steps) > 0 {
		of = aType
	}
	return throughAll(steps, test(of))
}

func (c *converter) isa(name string, of subject) predicate {
	if found, ok := c.find(name); ok {
		if sigil := [...]string{aType: "!", anAttr: "#"}[of]; !strings.HasPrefix(found.name, sigil) {
			return dialect.Cpp
		} else if found.loose {
			return []any{"any", found.name, ir.DialectOf(found.name)}
		}
		return found.name
	}
	switch name = builtinName(name); {
	case of == anAttr && denseArrays[name] != "":
		return "array of " + denseArrays[name]
	case of == anAttr && builtinAttrs[name] != nil:
		return builtinAttrs[name]
	case of == aType && builtinTypes[name] != nil:
		return builtinTypes[name]
	}
	if parts := floatClass().FindStringSubmatch(name); of == aType && parts != nil && ir.FloatNamed("f"+parts[1]) != nil {
		return "f" + parts[1]
	}
	return dialect.Cpp
}

func method(name, width string, of subject) predicate {
	prefix, isExact := map[string]string{"isSignlessInteger": "i", "isSignedInteger": "si", "isUnsignedInteger": "ui"}[name]
	switch {
	case of != aType:
	case width == "" && typeMethods[name] != nil:
		return typeMethods[name]
	case width != "" && isExact:
		return prefix + width
	case width != "" && name == "isInteger":
		return all("integer", comparison("width", "==", width))
	}
	return dialect.Cpp
}

func measured(name, operator, digits string, of subject) predicate {
	if of == anAttr {
		if measure := map[string]string{"getInt": "value", "size": "count"}[name]; measure != "" {
			return comparison(measure, operator, digits)
		}
		return dialect.Cpp
	}
	if measure := map[string]string{"getRank": "rank", "getNumElements": "count", "getWidth": "width", "getIntOrFloatBitWidth": "width"}[name]; measure != "" {
		return comparison(measure, operator, digits)
	}
	if parameter, ok := strings.CutPrefix(name, "get"); ok && parameter != "" {
		return comparison(parameterStep(parameter), operator, digits)
	}
	return dialect.Cpp
}
