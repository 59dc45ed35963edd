package kir

import "fmt"

// Shuffle defines Var as Value in another lane.
//
// Without Lanes, the first Width lanes of the warp take part, and one that names a lane outside them
// keeps its own value. With Lanes, those take part, and Source counts within segments of Width lanes.
type Shuffle struct {
	Origin
	Var                  *Var
	Value, Source, Width Expr
	Lanes                Expr      // a mask, or nil
	Direction            Direction // only with Lanes
}

// Direction makes the source of a [Shuffle] a distance. A lane that it leads out of its segment keeps its own value.
type Direction string

// The directions.
const (
	Up   Direction = "up" // from a lower lane
	Down Direction = "down"
)

// Parts implements [Stmt].
func (s *Shuffle) Parts() Parts {
	return Parts{Reads: refs(&s.Value, &s.Source, &s.Width, &s.Lanes), Vars: []*Var{s.Var}}
}

func (s *Shuffle) text(p *printer) string {
	source := "from"
	if s.Direction != "" {
		source = string(s.Direction) + " by"
	}
	return fmt.Sprintf("%s = shuffle %s %s %s width %s%s", p.expr(s.Var), p.expr(s.Value), source, p.expr(s.Source), p.expr(s.Width), p.optional(" among ", s.Lanes))
}

func (s *Shuffle) verify(v *verifier) {
	v.amongLanes(s.Var, s.Lanes)
	v.require(s.Value.Type() == s.Var.Of && !s.Var.Of.IsNarrowFloat(), "no shuffle moves its value")
	v.require(s.Direction == "" || s.Lanes != nil, "it has a direction, but no lanes")
}

// ActiveMask defines Var, an I32, as the mask of the lanes that happen to run it together.
type ActiveMask struct {
	Origin
	Var *Var
}

// Parts implements [Stmt].
func (s *ActiveMask) Parts() Parts { return Parts{Vars: []*Var{s.Var}} }

func (s *ActiveMask) onlyDefines() {}

func (s *ActiveMask) text(p *printer) string { return p.expr(s.Var) + " = activemask" }

func (s *ActiveMask) verify(v *verifier) { v.amongLanes(s.Var, s.Var) }

// WarpSync waits for all the lanes of the warp, and orders their accesses to memory.
type WarpSync struct{ Origin }

// Parts implements [Stmt].
func (*WarpSync) Parts() Parts { return Parts{} }

func (*WarpSync) text(*printer) string { return "sync.warp" }

func (*WarpSync) verify(v *verifier) { v.inKernel() }
