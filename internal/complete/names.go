package complete

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
)

// offerBlocks starts with the block after the site's. Nothing may branch to the entry block.
func (s *site) offerBlocks() {
	if s.position == 0 {
		return
	}
	for _, taken := range s.op.Successors { // With no name typed yet, the parser takes the label below for one.
		if s.op.Locate(taken.Span).Start > s.word.End && s.endsLine && s.op.Broken {
			s.offer(Item{Kind: Block, Label: taken.Name})
		}
	}
	blocks, next := s.region.Blocks, 1
	if block := s.region.Ops[s.position-1].Block; block != nil {
		next = block.Index + 1
	}
	for _, block := range slices.Concat(blocks[next:], blocks[1:next]) {
		s.offer(Item{Kind: Block, Label: block.Label.Name, finish: func(item *Item) {
			if args := block.Label.Results; len(args) > 0 && !block.Label.Untyped {
				item.Detail = brief("(" + ir.JoinTypes(ir.ResultTypes(args)) + ")")
			}
		}})
	}
}

// referents names the op that each of some others refers to.
var referents = map[string]string{
	"func.call": "func.func", "func.constant": "func.func", "memref.get_global": "memref.global", "gpu.launch_func": "gpu.func",
}

func (s *site) offerSymbols() {
	if s.Attr == "sym_name" {
		return
	}
	table := s.owner()
	for table.Parent != nil && !table.Has(ir.SymbolTable) {
		table = table.Owner()
	}
	if path := s.symbolPath(); path != nil {
		table = s.program.Lookup(table, path)
	}
	if table != nil {
		s.offerMembers(table, "")
	}
}

// symbolPath returns the @a and @b of "@a::@b::" before the word.
func (s *site) symbolPath() (path ir.SymbolRef) {
	for n := 3; s.back(n-2) == ":" && s.back(n-1) == ":" && strings.HasPrefix(s.back(n), "@"); n += 3 {
		name := s.back(n)[1:]
		if strings.HasPrefix(name, `"`) && len(name) > 1 {
			name, _ = cursor.Unquote(name)
		}
		path = append(path, name)
	}
	slices.Reverse(path)
	return path
}

func (s *site) offerMembers(table *ir.Op, prefix string) {
	if len(table.Regions) == 0 {
		return
	}
	referent := referents[s.stmt.Name]
	for _, op := range table.Regions[0].Ops {
		switch name := op.Symbol(); {
		case name == "":
		case referent == "gpu.func" && op.Name == "gpu.module":
			s.offerMembers(op, prefix+ir.SpellSymbol(name)+"::")
		case referent == "" || op.Name == referent || op.Def == nil:
			s.offer(Item{Kind: Symbol, Label: prefix + ir.SpellSymbol(name), finish: func(item *Item) { s.describeSymbol(item, op) }})
		}
	}
}

func (s *site) describeSymbol(item *Item, op *ir.Op) {
	item.Detail = op.Name
	if t, ok := op.Attr("type").(ir.TypeAttr); ok {
		item.Detail = t.Type.Brief()
	}
	signature := signatureOf(op)
	if signature == nil {
		return
	}
	item.Detail = signature.Brief()
	if s.stmt.Name == "func.call" && !s.stmt.Generic && s.endsLine {
		var b snippet
		b.text(item.Label + "(")
		b.holes(parameterNames(op))
		b.text(") : " + signature.String())
		item.Snippet = b.String()
	}
}

// referent returns the op that an attribute of a statement names, or nil.
func (s *surroundings) referent(stmt *ir.Stmt, attr string) *ir.Op {
	if ref, ok := stmt.Attr(attr).(ir.SymbolRef); ok {
		return s.program.Lookup(s.owner(), ref)
	}
	return nil
}

// callee returns the function to which the values in a hole's slot are passed, or nil.
func (s *surroundings) callee(at hole) (function *ir.Op) {
	switch {
	case at.part == nil:
	case at.stmt.Name == "func.call":
		function = s.referent(at.stmt, "callee")
	case at.stmt.Name == "gpu.launch_func" && at.part.Name == "kernelOperands":
		function = s.referent(at.stmt, "kernel")
	}
	if signatureOf(function) == nil {
		return nil
	}
	return function
}

// signatureOf returns the type of a function; nil for any other op, or none.
func signatureOf(op *ir.Op) *ir.Type {
	if op != nil {
		if t, ok := op.Attr("function_type").(ir.TypeAttr); ok && t.Type.Kind == ir.FunctionKind {
			return t.Type
		}
	}
	return nil
}

// parameterNames makes up names for a function that gives none.
func parameterNames(function *ir.Op) []string {
	var args []ir.Value
	if len(function.Regions) > 0 && function.Regions[0].Entry() != nil {
		args = function.Regions[0].Entry().Args()
	}
	names := make([]string, len(signatureOf(function).Inputs))
	for i := range names {
		if names[i] = fmt.Sprint("%arg", i); i < len(args) {
			names[i] = args[i].Name()
		}
	}
	return names
}

// brief cuts a text that is too long to read beside an item.
func brief(text string) string {
	const most = 200
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}
