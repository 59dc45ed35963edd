package tablegen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"irls/internal/dialect"
)

// converter adds the records of one dump to one dialect's file.
type converter struct {
	classes   classes
	sources   *sources
	file      *dialect.File
	namespace string // of the record being converted
}

func (c *converter) find(name string) (class, bool) { return c.classes.find(name, c.namespace) }

func (c *converter) declaration(name string, r record) (dialect.Declaration, dialect.Origin) {
	origin := dialect.Origin{Description: dedent(r.text("description"))}
	origin.Source, origin.Line = c.sources.locate(r)
	return dialect.Declaration{Name: name, Summary: r.line("summary"), Format: r.line("assemblyFormat"), CppParser: r.flag("hasCustomAssemblyFormat")}, origin
}

func dedent(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	indent := len(text)
	for _, line := range lines[1:] { // The first follows the opening bracket.
		if trimmed := strings.TrimLeft(line, " \t"); trimmed != "" {
			indent = min(indent, len(line)-len(trimmed))
		}
	}
	for i, line := range lines {
		if i > 0 {
			line = line[min(indent, len(line)):]
		}
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (c *converter) entity(name string, r record) *dialect.Entity {
	c.namespace = r.def("dialect").text("cppNamespace")
	e := &dialect.Entity{}
	e.Declaration, e.Origin = c.declaration(name, r)
	for i, a := range r.arguments("parameters") {
		if a.name = cmp.Or(a.name, fmt.Sprint("parameter", i)); !a.is("AttributeSelfTypeParameter") { // That one follows the colon.
			e.Parameters = append(e.Parameters, c.parameterSlot(a))
		}
	}
	return e
}

func (c *converter) op(name string, r record) *dialect.Op {
	c.namespace = r.text("cppNamespace")
	op := &dialect.Op{}
	op.Declaration, op.Origin = c.declaration(name, r)
	var segments []string
	for i, a := range r.arguments("arguments") {
		if name := cmp.Or(a.name, fmt.Sprint("unnamed_argument", i)); a.is("TypeConstraint") {
			op.Operands, segments = append(op.Operands, c.valueSlot(name, a.record)), append(segments, a.text("segmentAttrName"))
		} else {
			op.Attributes = append(op.Attributes, c.attrSlot(name, a.record))
		}
	}
	for i, slot := range op.Attributes {
		if slices.Contains(segments, slot.Name) && slot.Count == "" { // The op's parser fills it in.
			op.Attributes[i].Count = dialect.Defaulted
		}
	}
	for i, a := range r.arguments("results") {
		op.Results = append(op.Results, c.valueSlot(cmp.Or(a.name, fmt.Sprint("unnamed_result", i)), a.record))
	}
	for i, a := range r.arguments("regions") {
		op.Regions = append(op.Regions, regionSlot(cmp.Or(a.name, fmt.Sprint("unnamed_region", i)), a.record))
	}
	for i, a := range r.arguments("successors") {
		slot := dialect.Slot{Name: cmp.Or(a.name, fmt.Sprint("unnamed_successor", i))}
		if a.is("VariadicSuccessor") {
			slot.Count = dialect.Variadic
		}
		op.Successors = append(op.Successors, slot)
	}
	c.addTraits(op, r.defs("traits"), map[string]bool{})
	slices.Sort(op.Traits)
	op.Traits = slices.Compact(op.Traits)
	return op
}

// blockCount matches the predicates of SizedRegion<1> and MaxSizedRegion<1>, which VariadicRegion copies.
var blockCount = pattern(`^(?:::)?llvm::hasNItems(OrLess)?\(\$_self, 1\)$`)

func regionSlot(name string, r record) dialect.Slot {
	slot := dialect.Slot{Name: name}
	if r.is("VariadicRegion") {
		slot.Count = dialect.Variadic
	}
	if parts := blockCount().FindStringSubmatch(condition(r.def("predicate"))); parts != nil && parts[1] == "" {
		slot.Is = dialect.OneBlock
	} else if parts != nil {
		slot.Is = dialect.AtMostOneBlock
	}
	return slot
}

var nativeTrait = pattern(`^(?:::mlir::OpTrait::)?(\w+)(?:<(.*)>::Impl)?$`)

func (c *converter) addTraits(op *dialect.Op, traits []record, seen map[string]bool) {
	for _, trait := range traits {
		if seen[trait.name()] {
			continue
		}
		seen[trait.name()] = true
		c.addTraits(op, slices.Concat(trait.defs("traits"), trait.defs("dependentTraits"), trait.defs("baseInterfaces")), seen)
		namespace, name := strings.Trim(trait.text("cppNamespace"), ":"), ""
		switch parts := nativeTrait().FindStringSubmatch(trait.line("trait")); {
		case trait.is("PredOpTrait"):
			if relation := c.relation(trait); relation != nil {
				op.Relations = append(op.Relations, *relation)
			}
		case trait.is("Interface") && namespace == "mlir":
			name = trait.text("cppInterfaceName")
		case parts != nil && (namespace == "mlir::OpTrait" || trait.is("GenInternalTrait")):
			if name = parts[1]; name == "HasParent" {
				op.Parents = c.opNames(parts[2])
			} else if ends := c.opNames(parts[2]); name == "SingleBlockImplicitTerminator" && len(ends) == 1 {
				op.Terminator = ends[0]
			}
		}
		if dialect.KnowsTrait(name) {
			op.Traits = append(op.Traits, name)
		}
	}
}

// opNames resolves a list of C++ classes; nil unless each is an op of the inputs.
func (c *converter) opNames(list string) (names []string) {
	for name := range strings.SplitSeq(list, ",") {
		found, _ := c.find(name)
		if !dialect.IsMemberName(found.name) {
			return nil
		}
		names = append(names, found.name)
	}
	return names
}

var allMatch = [...]struct{ class, same string }{
	{"AllTypesMatch", "type"}, {"AllElementTypesMatch", "element type"}, {"AllShapesMatch", "shape"},
	{"AllRanksMatch", "rank"}, {"AllElementCountsMatch", "element count"},
}

// relation returns what a PredOpTrait demands, or nil if that is all C++.
func (c *converter) relation(trait record) *dialect.Relation {
	for _, each := range allMatch {
		if trait.is(each.class) {
			return &dialect.Relation{Same: each.same, Of: trait.texts("values")}
		}
	}
	if trait.is("TypesMatchWith") {
		pair := []string{trait.text("lhs"), trait.text("rhs")}
		switch steps, ok := stepsOf(squeeze(trait.text("transformer")), aType); {
		case !ok || len(steps) > 1 || !strings.Contains(trait.def("predicate").text("predExpr"), "std::equal_to<>()("):
			return nil
		case len(steps) == 0:
			return &dialect.Relation{Same: "type", Of: pair}
		default:
			return &dialect.Relation{Derive: steps[0], Of: pair}
		}
	}
	if holds := c.predicate(trait.def("predicate"), anOp); holds != dialect.Cpp && holds != "anything" {
		return &dialect.Relation{Holds: holds, Summary: trait.line("summary")}
	}
	return nil
}
