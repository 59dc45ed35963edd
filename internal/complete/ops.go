package complete

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

func (s *site) offerOps() {
	s.offerEntryLabel()
	hasOperands := !s.endsLine || s.goesOnBelow()
	for _, name := range s.rankedOps() {
		item := Item{Kind: Op, Label: name}
		if def := s.language.Def(name); def != nil {
			item.finish = func(item *Item) { s.describeOp(item, def, hasOperands) }
		}
		// MLIR prints "return" and "module" where their dialect is the default, but never "func".
		if short, ok := strings.CutPrefix(name, s.region.Body.Dialect+"."); s.quoted() {
			item.Label = `"` + name + `"`
		} else if ok && short != "func" {
			s.offer(Item{Kind: Op, Label: short, finish: item.finish})
		}
		s.offer(item)
	}
}

// rankedOps returns the names of the ops that may stand at the site and may match the word, the likeliest first.
func (s *site) rankedOps() (names []string) {
	uses := map[string]int{} // of each op and each dialect, nearby
	type candidate struct {
		name              string
		place             place
		uses, dialectUses int
	}
	var candidates []candidate
	consider := func(name string, at place) {
		if at != forbidden && matchOf(strings.TrimPrefix(s.typed, `"`), name) != noMatch {
			candidates = append(candidates, candidate{name, at, uses[name], uses[ir.DialectOf(name)]})
		}
	}
	nearby := s.nearby()
	for _, op := range nearby {
		uses[op.Name]++
		uses[ir.DialectOf(op.Name)]++
	}
	for _, op := range nearby {
		if op.Kind == ir.OpStmt && op.Def == nil && !op.Broken && op.Generic == s.quoted() {
			consider(op.Name, usual) // The file is all that irls knows of its dialect.
		}
	}
	named, atEnd := s.atOpName && len(s.stmt.Bindings) > 0, s.atEndOfBlock()
	for name := range s.language.OpNames() {
		consider(name, s.placeOf(s.language.Def(name), named, atEnd))
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.place, b.place), b.uses-a.uses, b.dialectUses-a.dialectUses, strings.Compare(a.name, b.name))
	})
	for _, c := range candidates {
		names = append(names, c.name)
	}
	return names
}

// place says how well an op suits a site, the best first.
type place uint8

const (
	due place = iota
	usual
	unusual
	forbidden
)

func (s *site) placeOf(def *opdef.Def, named, atEnd bool) place {
	owner := s.owner()
	ownerDef := opdef.Of(owner.Stmt)
	isChild, isSymbol, isTerminator := slices.Contains(def.Parents, owner.Name), def.Traits&ir.Symbol != 0, def.Traits&ir.Terminator != 0
	switch {
	case named && len(def.Results) == 0, ownerDef != nil && len(def.Parents) > 0 && !isChild:
		return forbidden
	case def.Name == "func.func" && owner.Name == "builtin.module", def.Name == "gpu.func" && owner.Name == "gpu.module":
		return due
	case isSymbol != owner.Has(ir.SymbolTable):
		return unusual
	case !isTerminator && !named && len(def.Results) > 0 && def.Results[0].Arity == opdef.One:
		return unusual
	case !isTerminator:
		return usual
	case !atEnd || ownerDef == nil || ownerDef.ImplicitEnd && len(owner.Results) == 0:
		return unusual
	case def.Name == ownerDef.EndsWith || ownerDef.EndsWith == "" && (isChild || def.Name == ir.DialectOf(owner.Name)+".yield"):
		return due
	case len(def.Successors) > 0 && ownerDef.EndsWith == "":
		return usual
	}
	return unusual
}

// atEndOfBlock reports whether the site's block has no later statement than the word.
func (s *site) atEndOfBlock() bool {
	for _, op := range s.region.Ops[s.next:] {
		if op.Implicit || op.Offset() != s.word.Start {
			return op.Implicit || op.Kind == ir.LabelStmt
		}
	}
	return true
}

func (s *site) describeOp(item *Item, def *opdef.Def, hasOperands bool) {
	form := formOf(def, s.quoted())
	if item.Doc = def.Doc; !hasCustomForm(def) {
		item.Text = `"` + def.Name + `"`
	}
	item.Detail = opSignature(def, s.quoted(), form, -1).Label
	if hasOperands {
		return
	}
	item.Snippet = formSnippet(item.Text, form)
	if types := s.returned(); def.Traits&ir.Terminator != 0 && len(def.Successors) == 0 && !s.quoted() && item.Snippet == item.Text && len(def.Operands) == 1 && len(types) > 0 {
		var b snippet
		b.text(item.Text + " ")
		b.holes(slices.Repeat([]string{"%value"}, len(types)))
		b.text(" : " + s.spell(types...))
		item.Snippet = b.String()
	}
}

// goesOnBelow reports whether the word is the name of a sound op whose operands are on the next line.
func (s *site) goesOnBelow() bool {
	op := s.program.Root().At(s.word.Start)
	return op.Sound() && op.Locate(op.NameSpan).Start == s.word.Start && op.NameSpan.End < op.Len
}

// offerEntryLabel offers the arguments of a linalg.generic in its empty body.
func (s *site) offerEntryLabel() {
	owner := s.owner()
	if owner.Name != "linalg.generic" || !owner.Sound() || s.op != nil {
		return
	}
	if s.next < len(s.region.Ops) && s.region.Ops[s.next].Kind == ir.LabelStmt && !s.region.Ops[s.next].Broken {
		return
	}
	var args []string
	for _, group := range [...][2]string{{"inputs", "%in"}, {"outputs", "%out"}} {
		for i, operand := range owner.Group(group[0]) {
			args = append(args, fmt.Sprintf("%s%d: %s", group[1], i, operand.Type.ElemOrSelf()))
		}
	}
	s.offer(Item{Kind: Block, Label: "^bb0(" + strings.Join(args, ", ") + "):", Inferred: true})
}

// offerPayloads offers the ops for linalg.map { arith.addf }.
func (s *site) offerPayloads() {
	if s.back(1) != "{" || s.back(2) != "linalg.map" && s.back(2) != "linalg.reduce" {
		return
	}
	for _, name := range slices.Sorted(s.language.OpNames()) {
		if def := s.language.Def(name); def.Traits&ir.Elementwise != 0 {
			s.offer(Item{Kind: Op, Label: name, Doc: def.Doc})
		}
	}
}
