package tir

import (
	"slices"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
)

// This file warns of a tir.ret that export cannot place before the end of its function.

func checkEarlyExit(c *checker, op *ir.Stmt) {
	if i := slices.IndexFunc(op.Operands, func(o ir.Operand) bool { return o.Type.IsTensor() && !o.Type.IsStatic() }); i >= 0 {
		c.Later(func(r *review) {
			if isEarly(r.Op) {
				r.Warnf(r.Op, r.Op.Operands[i].Span, diag.Unsupported, "an early %s of a tensor with dynamic sizes cannot be exported, since the caller "+
					"provides its memory; yield it to one return instead, or return a memref", r.Op.Name)
			}
		})
	}
	c.LaterIf(anyMeeting{}, reviewMissedMeeting)
}

func isEarly(exit *ir.Op) bool { return exit != exit.Block.Last() }

// anyMeeting is open if the program has a meeting: a collective that is for just the threads that come to it.
type anyMeeting struct{}

func (anyMeeting) IsOpen(r *review) bool { return len(lastMeetings(r)) > 0 }

// A meeting is such a collective, and the op that leads to it in some function or kernel: itself, or a call.
type meeting struct{ collective, at *ir.Op }

// lastMeetings returns the last meeting of each function or kernel that has one.
func lastMeetings(r *review) map[*ir.Op]meeting {
	type key struct{}
	return opdef.Remember(r, key{}, func() map[*ir.Op]meeting {
		var queue []meeting
		for _, name := range []string{"gpu.all_reduce", "gpu.subgroup_reduce", "gpu.subgroup_broadcast"} {
			for _, op := range r.All(name) {
				if r.Valid(op) && op.Attr("uniform") == nil {
					queue = append(queue, meeting{op, op})
				}
			}
		}
		last := map[*ir.Op]meeting{}
		for i := 0; i < len(queue); i++ {
			m := queue[i]
			body, _ := bodyAround(m.at)
			known, seen := last[body]
			if !seen || opdef.InTextOrder(known.at, m.at) < 0 {
				last[body] = m
			}
			if !seen && body != nil && body.Name == "func.func" {
				for _, call := range callsOf(r)[body] {
					queue = append(queue, meeting{m.collective, call})
				}
			}
		}
		return last
	})
}

// callsOf returns the calls of each function.
func callsOf(r *review) map[*ir.Op][]*ir.Op {
	type key struct{}
	return opdef.Remember(r, key{}, func() map[*ir.Op][]*ir.Op {
		calls := map[*ir.Op][]*ir.Op{}
		for _, call := range r.All("func.call") {
			if name, ok := call.Attr("callee").(ir.SymbolRef); ok {
				callee := r.Lookup(call, name)
				calls[callee] = append(calls[callee], call)
			}
		}
		return calls
	})
}

// bodyAround returns the function or kernel that op is in, and the first op there that can run after it has been
// passed: the outermost loop around it, or else itself.
func bodyAround(op *ir.Op) (body, resumesAt *ir.Op) {
	for resumesAt = op; op != nil && op.Name != "func.func" && !deviceScopes[op.Name]; op = op.Owner() {
		if op.Name == "scf.for" || op.Name == "scf.while" || op.Name == "affine.for" {
			resumesAt = op
		}
	}
	return op, resumesAt
}

func reviewMissedMeeting(r *review) {
	body, resumesAt := bodyAround(r.Op)
	m, ok := lastMeetings(r)[body]
	if !ok || !isEarly(r.Op) || opdef.InTextOrder(m.at, resumesAt) < 0 {
		return
	}
	advice := "put what follows in an scf.if"
	if m.collective.Name != "gpu.subgroup_broadcast" {
		advice = "mark that `uniform` if all or none of them leave, or " + advice
	}
	r.Warnf(r.Op, noSpan, diag.Unsupported, "threads that leave here would miss a %s, which cannot be exported; %s", m.collective.Name, advice).
		Relate(m.collective.Locate(m.collective.NameSpan), "they would miss this")
}
