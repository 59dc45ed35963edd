package kir

import "fmt"

// Ballot defines Var, an I32, as the mask of those Lanes in which Cond holds. All of them must reach it.
type Ballot struct {
	Origin
	Var   *Var
	Lanes Expr // a mask; nil for all that the warp has
	Cond  Expr
}

// Parts implements [Stmt].
func (s *Ballot) Parts() Parts { return Parts{Reads: refs(&s.Lanes, &s.Cond), Vars: []*Var{s.Var}} }

func (s *Ballot) text(p *printer) string {
	return fmt.Sprintf("%s = ballot %s%s", p.expr(s.Var), p.expr(s.Cond), p.optional(" among ", s.Lanes))
}

func (s *Ballot) verify(v *verifier) {
	v.amongLanes(s.Var, s.Lanes)
	v.require(s.Var.Of == I32 && s.Cond.Type() == Bool, "it does not make a mask of a condition")
}

// LaneBroadcast defines Var as Value in one of the Lanes, all of which must reach it.
type LaneBroadcast struct {
	Origin
	Var    *Var
	Value  Expr
	Lanes  Expr // as in a [Ballot]
	Source Expr // nil for the first of them
}

// Parts implements [Stmt].
func (s *LaneBroadcast) Parts() Parts {
	return Parts{Reads: refs(&s.Value, &s.Lanes, &s.Source), Vars: []*Var{s.Var}}
}

func (s *LaneBroadcast) text(p *printer) string {
	return fmt.Sprintf("%s = broadcast.lane %s%s%s", p.expr(s.Var), p.expr(s.Value), p.optional(" from ", s.Source), p.optional(" among ", s.Lanes))
}

func (s *LaneBroadcast) verify(v *verifier) {
	v.amongLanes(s.Var, s.Lanes)
	v.require(fits(s.Value, s.Var.Of) && !s.Var.Of.IsNarrowFloat(), "no shuffle moves its value")
	v.require(s.Source == nil || s.Source.Type() == I32, "its source is no lane")
}

func (v *verifier) amongLanes(result *Var, lanes Expr) {
	v.inKernel()
	v.require(lanes == nil || lanes.Type() == I32, "its lanes are no mask")
	v.varies[result] = alongRow | acrossRows
}
