package translate

import (
	"fmt"
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
)

const threadContext = "tir.tvm_thread_context"

func init() {
	addRules(map[string]rule{
		"tir.tvm_context_id": {func(f *frame, op *ir.Op) { f.define(op.Out(0), kir.Int(kir.I32, 0)) }, passive, anywhere},
		threadContext:        {func(f *frame, op *ir.Op) { f.values[op.Out(0)] = f.value(op.In(0)) }, passive, anywhere},
	})
	typedRules = append(typedRules, markedCallRule)
}

// markedCallRule takes over a call whose result a tvm_thread_context marks.
func markedCallRule(op *ir.Op) (rule, bool) {
	plain := rules[op.Name]
	if plain.run == nil || op.Name == threadContext || !isMarked(op) {
		return rule{}, false
	}
	return rule{func(f *frame, op *ir.Op) {
		key := f.meaningOf(op)
		if earlier := f.reusable(op, f.markedCalls[key]); earlier != nil {
			for i := range op.Values {
				f.values[op.Out(i)] = f.value(earlier.Out(i))
			}
			return
		}
		checkTypes(op)
		plain.run(f, op)
		f.markedCalls[key] = append(f.markedCalls[key], op)
	}, wall, plain.places}, true
}

func isMarked(call *ir.Op) bool {
	for i, result := range call.Results {
		if !isHandle(result.Type) || i >= len(call.Values) {
			continue
		}
		for use := range call.Out(i).Uses() {
			if use.Op.Name == threadContext {
				return true
			}
		}
	}
	return false
}

// reusable returns one of some calls that dominates op, on the same side of a launch; nil if none does.
func (f *frame) reusable(op *ir.Op, calls []*ir.Op) *ir.Op {
	for _, call := range slices.Backward(calls) {
		peer := op.Within(call.Parent)
		if peer == nil || peer.Block == call.Block && peer.Index <= call.Index || !f.review.Dominates(call.Block, peer.Block) {
			continue
		}
		for owner := f; owner != nil && (owner.place == onHost) == (f.place == onHost); owner = owner.outer {
			if _, has := owner.values[call.Out(0)]; has {
				return call
			}
		}
	}
	return nil
}

// meaningOf returns a number that two ops share if they are the same op, on operands that are surely equal.
func (u *unit) meaningOf(op *ir.Op) int {
	if n, known := u.meanings[op]; known {
		return n
	}
	words := []string{op.Name, ir.JoinTypes(ir.ResultTypes(op.Results))}
	for _, a := range op.Attrs {
		words = append(words, fmt.Sprintf("%q=%s", a.Name, a.Value))
	}
	slices.Sort(words[2:])
	for _, v := range op.Ins() {
		if def := v.Op; def.Has(ir.Pure) && len(def.Regions) == 0 && def.Name != "tir.tvm_static_handle" && u.program.Valid(def) {
			words = append(words, fmt.Sprint(u.meaningOf(def), "#", v.Index))
		} else {
			words = append(words, fmt.Sprintf("%p", v))
		}
	}
	text := strings.Join(words, " ")
	if _, known := u.meanings[text]; !known {
		u.meanings[text] = len(u.meanings)
	}
	u.meanings[op] = u.meanings[text]
	return u.meanings[op]
}
