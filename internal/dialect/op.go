package dialect

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// engineTraits are those of MLIR's traits and interfaces that the engine has too.
var engineTraits = map[string]ir.Trait{
	"IsTerminator":             ir.Terminator,
	"IsIsolatedFromAbove":      ir.Isolated,
	"SymbolOpInterface":        ir.Symbol,
	"SymbolTable":              ir.SymbolTable,
	"NoTerminator":             ir.NoTerminator,
	"AffineScope":              ir.AffineScope,
	"AutomaticAllocationScope": ir.AllocationScope,
	"Elementwise":              ir.Elementwise,
	"HasOnlyGraphRegion":       ir.GraphRegions,
	"RegionKindInterface":      ir.GraphRegions, // C++ says which regions are graphs, so any may be.
}

// otherTraits are the rest of those that have an effect here, apart from [traitLikeness].
var otherTraits = []string{
	"AttrSizedOperandSegments", "AttrSizedResultSegments", "SameVariadicOperandSize", "SameVariadicResultSize", "OpAsmOpInterface",
	"SingleBlock", "SingleBlockImplicitTerminator", "NoRegionArguments", "ResultsBroadcastableShape",
}

// KnowsTrait reports whether one of MLIR's traits or interfaces has any effect on what irls checks.
func KnowsTrait(name string) bool {
	return engineTraits[name] != 0 || traitLikeness[name].all != nil || slices.Contains(otherTraits, name)
}

func (op *Op) has(trait string) bool { return slices.Contains(op.Traits, trait) }

func (b *builder) def(op *Op) *opdef.Def {
	def := &opdef.Def{
		Name: b.fullName(op.Name), Source: b.source(&op.Declaration, &op.Origin), Traits: ir.Imported, Format: plain(op.Format),
		Operands: b.slots(op.Operands), Results: b.slots(op.Results),
		EvenSplit: !op.has("AttrSizedOperandSegments") && !op.has("AttrSizedResultSegments"),
	}
	def.Doc = def.Source.Summary
	for _, parent := range op.Parents {
		def.Parents = append(def.Parents, plain(parent))
	}
	for _, trait := range op.Traits {
		def.Traits |= engineTraits[trait]
	}
	if op.has("OpAsmOpInterface") { // C++ may name any default. A wrong guess only leaves ops unknown.
		def.DefaultDialect = b.Name
	}
	b.addAttrs(def, op)
	b.addRegions(def, op)
	if op.CppParser {
		def.Parse = func(p *opdef.Parser) { p.Trust() }
	}
	if mixesSplits(op) { // The engine splits operands and results alike.
		def.Operands, def.Results = []opdef.Slot{{Name: "operands", Arity: opdef.Many}}, []opdef.Slot{{Name: "results", Arity: opdef.Many}}
		def.Parse = func(p *opdef.Parser) { p.Trust() }
		return def
	}
	inferTypes(def, op)
	def.Verify = op.verify
	return def
}

func mixesSplits(op *Op) bool {
	return op.has("AttrSizedOperandSegments") && op.has("SameVariadicResultSize") || op.has("AttrSizedResultSegments") && op.has("SameVariadicOperandSize")
}

func (b *builder) slots(stored []Slot) []opdef.Slot {
	slots := make([]opdef.Slot, len(stored))
	for i, slot := range stored {
		slots[i] = opdef.Slot{Name: slot.Name, Arity: opdef.Many, Type: b.typeRules[slot.Is]}
		switch slot.Count {
		case "":
			slots[i].Arity = opdef.One
		case Optional:
			slots[i].Arity = opdef.Optional
		}
	}
	return slots
}

func (b *builder) addAttrs(def *opdef.Def, op *Op) {
	def.Attrs = make([]opdef.AttrSlot, len(op.Attributes))
	for i, slot := range op.Attributes {
		if def.Attrs[i] = (opdef.AttrSlot{Name: slot.Name, Kind: b.attrKinds[slot.Is], Optional: slot.Count != ""}); slot.Count == Defaulted {
			def.AlwaysSpelled = append(def.AlwaysSpelled, slot.Name)
		}
		if b.cppAttrs[slot.Is] {
			def.Unreadable = append(def.Unreadable, slot.Name)
		}
	}
	for _, slot := range op.Operands {
		if slot.Count != "" && slot.Count != Optional && slot.Count != Variadic {
			def.Unreadable = append(def.Unreadable, slot.Name)
		}
	}
}

func (b *builder) addRegions(def *opdef.Def, op *Op) {
	for _, slot := range op.Regions {
		region := opdef.RegionSlot{Name: slot.Name, Blocks: opdef.Many, Variadic: slot.Count != ""}
		if slot.Is == OneBlock {
			region.Blocks = opdef.One
		} else if slot.Is == AtMostOneBlock || op.has("SingleBlock") {
			region.Blocks = opdef.Optional
		}
		def.Regions = append(def.Regions, region)
	}
	for _, slot := range op.Successors {
		def.Successors = append(def.Successors, opdef.SuccessorSlot{Name: slot.Name, Variadic: slot.Count != ""})
	}
	if end := b.ops[op.Terminator]; end != nil && end.canBeImplied() && len(op.Regions) > 0 {
		def.EndsWith, def.ImplicitEnd = op.Terminator, true
	} else if op.has("SingleBlockImplicitTerminator") { // C++ adds some op that irls cannot build.
		def.Traits |= ir.NoTerminator
	}
}

// canBeImplied reports whether a terminator is whole without any text.
func (op *Op) canBeImplied() bool {
	required := func(slot Slot) bool { return slot.Count == "" }
	return op.has("IsTerminator") && len(op.Results)+len(op.Regions)+len(op.Successors) == 0 &&
		!slices.ContainsFunc(op.Operands, required) && !slices.ContainsFunc(op.Attributes, required)
}

// inferTypes tells each slot whose type the format leaves out which other slot gives it, if any does.
func inferTypes(def *opdef.Def, op *Op) {
	links := op.links()
	if len(links) == 0 {
		return
	}
	slots, known := map[string]*opdef.Slot{}, map[string]bool{}
	spelled := spelledTypes(op.Format)
	for i, list := range [...][]opdef.Slot{def.Operands, def.Results} {
		for j := range list {
			slot := &list[j]
			slots[slot.Name] = slot
			known[slot.Name] = spelled["$"+slot.Name] || spelled[[...]string{"operands", "results"}[i]] || slot.Type.Fixed != nil
		}
	}
	gives := func(name string) bool { return slots[name] == nil || known[name] && slots[name].Arity == opdef.One }
	for progress := true; progress; {
		progress = false
		for _, link := range links {
			from := slices.IndexFunc(link.Of, gives)
			if from < 0 || link.Derive != "" && from > 0 {
				continue
			}
			for _, name := range link.Of {
				if slot := slots[name]; slot != nil && !known[name] {
					slot.Type.From, known[name], progress = link.Of[from], true, true
					if link.Derive != "" {
						slot.Type.Derive = func(t *ir.Type) *ir.Type { return followType(link.Derive, t) }
					}
				}
			}
		}
	}
}

// links returns the relations from which MLIR's parser infers types.
func (op *Op) links() (links []Relation) {
	if op.Format == "" {
		return nil
	}
	for _, r := range op.Relations {
		if r.Same == "type" || r.Derive != "" && len(r.Of) == 2 {
			links = append(links, r)
		}
	}
	same := Relation{Same: "type"}
	if op.has("SameOperandsAndResultType") || op.has("SameTypeOperands") {
		same.Of = names(op.Operands)
	}
	if op.has("SameOperandsAndResultType") {
		same.Of = append(same.Of, names(op.Results)...)
	}
	if same.Of != nil {
		links = append(links, same)
	}
	return links
}

func names(slots []Slot) (names []string) {
	for _, slot := range slots {
		names = append(names, slot.Name)
	}
	return names
}

// spelledTypes returns the arguments of a format's type and functional-type directives. It does
// not parse the format, as that waits until the op is used.
func spelledTypes(format string) map[string]bool {
	spelled := map[string]bool{}
	for _, rest := range strings.Split(strings.ReplaceAll(format, " ", ""), "type(")[1:] {
		args, _, _ := strings.Cut(rest, ")")
		for arg := range strings.SplitSeq(args, ",") {
			spelled[arg] = true
		}
	}
	return spelled
}
