package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
)

// A meeting marks a collective that the source does not promise all threads to reach. It is in a
// kernel's body only until [resolveMeetings] has seen the loops and branches around it.
type meeting struct {
	kir.Origin
	op    *ir.Op
	lanes *kir.Expr // takes the mask of the lanes that get here; nil if the whole block has to
}

func (*meeting) Parts() kir.Parts { return kir.Parts{} }

func holdsMeeting(scope kir.Scope) bool {
	for stmt := range scope.All() {
		if _, ok := stmt.(*meeting); ok {
			return true
		}
	}
	return false
}

// convergence holds the variables and pointers that may differ between the threads of a block.
type convergence map[any]bool

// exactRounds bounds the walks that follow values round loops; after them, all that is mutable varies.
const exactRounds = 8

// resolveMeetings gives each collective under a condition that may vary the mask of the lanes that reach it.
func resolveMeetings(body *kir.Scope) {
	if !holdsMeeting(*body) {
		return
	}
	c := convergence{}
	for round, known := 0, -1; known < len(c); round++ {
		known = len(c)
		c.spread(*body, round >= exactRounds)
	}
	c.resolve(body, nil)
}

func (c convergence) varies(stmt kir.Stmt) bool {
	found := false
	stmt.Parts().Inspect(func(e kir.Expr) {
		if v, ok := e.(*kir.Var); ok {
			found = found || c[v] || slices.Contains([]kir.Hardware{kir.ThreadX, kir.ThreadY, kir.ThreadZ, kir.Lane}, v.Hardware)
		} else if buffer := kir.BufferOf(e); buffer != nil {
			found = found || c[buffer] || buffer.Space == kir.Local
		}
	})
	return found
}

func (c convergence) spread(scope kir.Scope, diverged bool) {
	for _, stmt := range scope {
		varies, parts := c.varies(stmt), stmt.Parts()
		switch s := stmt.(type) {
		case *kir.Let, *kir.Assign, *kir.Allocate, *kir.If, *kir.While:
		case *kir.For:
			parts.Vars = []*kir.Var{s.Var}
		case *kir.GroupReduce:
			varies = s.Scratch == nil
		default:
			varies = true
		}
		for _, target := range parts.Writes {
			if v, ok := (*target).(*kir.Var); ok && (varies || diverged) {
				c[v] = true
			}
		}
		if varies {
			for _, v := range parts.Vars {
				c[v] = true
			}
			for _, buffer := range parts.Buffers {
				c[buffer] = true
			}
		}
		for _, inner := range parts.Scopes {
			c.spread(*inner, diverged || varies)
		}
	}
}

// resolve takes the mask of the lanes that enter the scope, or nil if the whole block does.
func (c convergence) resolve(scope *kir.Scope, lanes kir.Expr) {
	var resolved kir.Scope
	for _, stmt := range *scope {
		if m, ok := stmt.(*meeting); ok {
			m.settle(lanes)
			continue
		}
		switch {
		case !holdsMeeting(kir.Scope{stmt}):
			resolved.Add(stmt)
		case c.varies(stmt):
			resolved.Add(c.withVotes(stmt, lanes)...)
		default:
			for _, inner := range kir.Inner(stmt) {
				c.resolve(inner, lanes)
			}
			resolved.Add(stmt)
		}
	}
	*scope = resolved
}

func (m *meeting) settle(lanes kir.Expr) {
	switch {
	case m.lanes != nil:
		*m.lanes = lanes
	case lanes != nil:
		refuse(m.op, "some threads may not reach this %s, and a reduction over only the others cannot be exported; "+
			"mark it `uniform` if all or none do", m.op.Name)
	}
}

// withVotes returns a loop or branch in which the lanes vote on the condition, to learn who goes their way.
func (c convergence) withVotes(stmt kir.Stmt, lanes kir.Expr) kir.Scope {
	at := *stmt.From()
	vote := func(name string, voters, condition kir.Expr) *kir.Ballot {
		return &kir.Ballot{Origin: at, Var: &kir.Var{Name: name, Of: kir.I32}, Lanes: voters, Cond: condition}
	}
	var code kir.Scope
	if branch, ok := stmt.(*kir.If); ok {
		enter := func(arm *kir.Scope, name string, condition kir.Expr) {
			if holdsMeeting(*arm) {
				taken := vote(name, lanes, condition)
				code.Add(taken)
				c.resolve(arm, taken.Var)
			}
		}
		enter(&branch.Then, "then_lanes", branch.Cond)
		enter(&branch.Else, "else_lanes", kir.Not.Of(branch.Cond))
		return append(code, branch)
	}

	if lanes == nil {
		all := vote("all_lanes", nil, kir.True)
		code, lanes = kir.Scope{all}, all.Var
	}
	looping := &kir.Var{Name: "loop_lanes", Of: kir.I32, Mutable: true}
	code.Add(&kir.Let{Origin: at, Var: looping, Value: lanes})
	loop, isWhile := stmt.(*kir.While)
	if isWhile {
		c.resolve(&loop.Head, looping)
		c.resolve(&loop.Body, looping)
	} else {
		c.resolve(&stmt.(*kir.For).Body, looping)
		loop = asWhile(stmt.(*kir.For), &code)
	}
	staying := vote("staying_lanes", looping, loop.Cond)
	loop.Head.Add(staying, &kir.Assign{Origin: at, To: looping, Value: staying.Var})
	return append(code, loop)
}

// asWhile returns the same loop with a place for code before its test, and adds its counter to before.
func asWhile(loop *kir.For, before *kir.Scope) *kir.While {
	at, next := loop.Origin, &kir.Var{Name: "next_" + loop.Var.Name, Of: loop.Var.Of, Mutable: true}
	before.Add(&kir.Let{Origin: at, Var: next, Value: loop.Start})
	body := kir.Scope{&kir.Let{Origin: at, Var: loop.Var, Value: next}, &kir.Assign{Origin: at, To: next, Value: kir.Add.Of(next, loop.Step)}}
	return &kir.While{Origin: at, Cond: kir.Lt.Of(next, loop.Stop), Body: append(body, loop.Body...)}
}
