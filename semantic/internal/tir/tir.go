// Package tir declares the tir dialect: the builtins of Apache TVM, a file for each family.
// An op that breaks one of its rules is an error, though MLIR, which does not know the dialect, accepts it.
package tir

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
	"irls/internal/spell"
	"irls/internal/tvm"
)

// A builtin declares an op. At most one of its operand slots has a variable length, unless they grow together.
type builtin struct {
	Name string // without "tir."
	Doc  string // one sentence

	Operands, Results slots
	Attrs             attrs

	Effect effect
	Place  place
	SM     int // the oldest architecture that has it; a verifier raises this with needsSM

	Leaves bool // it never goes on to the next op, so it may end a function's block
	Listed bool // a review can find all ops of this kind

	// Origin describes the memory that the op's result points to. The op meets its declaration,
	// but its verifier may fail.
	Origin func(op opdef.Ref) memory
	Verify func(*checker, *ir.Stmt)
}

// An effect is one of TVM's classes.
type effect uint8

const (
	opaque     effect = iota // O: kept, in order
	updates                  // U: the same
	pure                     // P
	annotation               // A: the identity
	reads                    // R
	special                  // S: only a tir op or a call may take the result
	embedded                 // E: no code
	jumps                    // J
)

var effects = [...]struct {
	traits ir.Trait
	doc    string
}{
	opaque: {0, "It has effects"}, updates: {ir.ReadsMemory | ir.WritesMemory, "It updates state"},
	pure: {ir.Pure, "It is pure"}, annotation: {ir.Pure, "It is only a hint"}, reads: {ir.ReadsMemory, "It reads state"},
	special: {ir.Pure, "Only a tir op or a call may take its result"}, embedded: {ir.Pure, "It leaves no code"},
	jumps: {0, "It may leave the function"},
}

var builtins = map[string]*builtin{}

// declare is for the init function of each family.
func declare(family ...*builtin) {
	for _, b := range family {
		builtins["tir."+b.Name] = b
	}
}

// attrRules holds the check of each attribute, such as tir.packed, that other ops may carry.
var attrRules = map[string]func(*checker, *ir.Stmt, ir.NamedAttr){}

// spaceRules check any op that takes or gives a memref whose space is a string, such as a fragment or a texture.
var spaceRules []func(*checker, *ir.Stmt)

// Dialect returns the dialect.
func Dialect() *opdef.Dialect {
	dialect := &opdef.Dialect{
		Name:  "tir",
		Types: map[string]func(*cursor.Cursor) *ir.Type{tvm.Handle.Name: func(*cursor.Cursor) *ir.Type { return tvm.Handle }},
		VerifyAttr: func(c *checker, op *ir.Stmt, a ir.NamedAttr) {
			if rule := attrRules[a.Name]; rule != nil {
				rule(c, op, a)
			}
		},
		VerifySpaces: func(c *checker, op *ir.Stmt) {
			for _, rule := range spaceRules {
				rule(c, op)
			}
		},
	}
	for name, b := range builtins {
		dialect.Ops = append(dialect.Ops, &opdef.Def{
			Name: name, Doc: b.doc(), Usage: b.usage(), Parse: (*opdef.Parser).CallForm,
			Operands: b.Operands, Results: b.Results, Attrs: b.Attrs, EvenSplit: true,
			Traits: effects[b.Effect].traits, MayEndFunction: b.Leaves, Listed: b.Listed, Verify: b.verify,
		})
	}
	return dialect
}

func (b *builtin) doc() string {
	where := [...]string{anywhere: "on the host or the device", hostOnly: "only on the host", deviceOnly: "only on the device"}[b.Place]
	if b.SM > 0 {
		where += fmt.Sprintf(", from sm_%d on", b.SM)
	}
	return fmt.Sprintf("%s %s; it runs %s.", b.Doc, effects[b.Effect].doc, where)
}

func (b *builtin) verify(c *checker, op *ir.Stmt) {
	b.checkAttrNames(c, op)
	checkPlace(c, op, b.Place)
	if b.Verify != nil && !c.Failed() {
		b.Verify(c, op)
	}
	if b.Effect == special {
		limitUsers(c, "may only be given to a tir op or to func.call", func(user *ir.Op) bool {
			return tvm.Is(user.Stmt) || user.Name == "func.call"
		})
	}
	if b.Leaves {
		c.Later(reviewUnreachable)
	}
	needsSM(c, op.NameSpan, b.SM, op.Name)
}

func (b *builtin) checkAttrNames(c *checker, op *ir.Stmt) {
	for _, a := range op.Attrs {
		if strings.Contains(a.Name, ".") || slices.ContainsFunc(b.Attrs, func(slot opdef.AttrSlot) bool { return slot.Name == a.Name }) {
			continue
		}
		var names []string
		for _, slot := range b.Attrs {
			names = append(names, slot.Name)
		}
		d := c.Errorf(a.NameSpan, diag.InvalidAttribute, "%s has no attribute '%s'", op.Name, a.Name)
		if meant := spell.Nearest(a.Name, slices.Values(names)); meant != "" && op.Attr(meant) == nil {
			d.Message += "; did you mean " + meant + "?"
			d.Offer("Change to "+meant, source.Edit{Span: a.NameSpan, Text: meant})
		} else if names != nil {
			d.Message += "; it has " + strings.Join(names, ", ")
		}
		return
	}
}
