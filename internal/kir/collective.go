package kir

import "fmt"

// Combiner is a function of two values of one type, and of nothing else.
type Combiner struct {
	Name   string // as the source calls it
	A, B   *Var
	Result Expr
}

// GroupReduce defines Var as Value combined over a group of threads, all of which must reach it.
// The group is the block if there is a Scratch. Otherwise it is the cluster of Size lanes, Stride
// apart, that the thread is in. Lanes that the block does not have are left out.
type GroupReduce struct {
	Origin
	Var          *Var
	Value        Expr
	Combiner     Combiner
	Size, Stride int64
	Scratch      Expr // the address of a Shared slot per warp
	Lanes        Expr // if set, the mask of the only lanes that reach it and count; never with a Scratch
}

// Parts implements [Stmt].
func (s *GroupReduce) Parts() Parts {
	return Parts{Reads: refs(&s.Value, &s.Scratch, &s.Lanes), Writes: refs(&s.Scratch), Vars: []*Var{s.Var}}
}

// Exchange is the operator of an [Atomic] that only stores.
const Exchange Op = "exchange"

// Atomic combines an element with Value in one indivisible step, and defines Var as what it held before.
type Atomic struct {
	Origin
	Var            *Var
	Address, Value Expr
	Combiner       Combiner
	Native         Op // the same as one instruction; if empty, it takes a loop of compare-and-swap
}

// Parts implements [Stmt].
func (s *Atomic) Parts() Parts {
	return Parts{Reads: refs(&s.Value), Writes: refs(&s.Address), Vars: []*Var{s.Var}}
}

// CompareSwap stores Value if the element has the bits of Seen, and defines Var as whether it did.
// If not, Seen becomes what the element holds.
type CompareSwap struct {
	Origin
	Var                  *Var
	Address, Seen, Value Expr
}

// Parts implements [Stmt].
func (s *CompareSwap) Parts() Parts {
	return Parts{Reads: refs(&s.Seen, &s.Value), Writes: refs(&s.Address, &s.Seen), Vars: []*Var{s.Var}}
}

func (s *CompareSwap) text(p *printer) string {
	return fmt.Sprintf("%s = atomic.cas %s, %s, %s", p.expr(s.Var), p.expr(s.Address), p.expr(s.Seen), p.expr(s.Value))
}

func (s *CompareSwap) verify(v *verifier) {
	v.inKernel()
	seen, ok := s.Seen.(*Var)
	v.require(ok && fits(s.Value, seen.Of) && s.Var.Of == Bool, "its types differ")
	v.atomicOn(s.Address, seen)
	v.varies[s.Var] = alongRow | acrossRows
}

// IsAtomic reports whether every GPU that irls targets applies op to a t in memory with one instruction.
func (op Op) IsAtomic(t Type) bool {
	switch op {
	case Add:
		return t.IsFloat() && t.Bits() >= 16
	case Exchange:
		return t == F32 || t == I32 || t == I64
	case WrapAdd, And, Or, Xor, Min, Max, MinU, MaxU:
		return t == I32 || t == I64
	}
	return false
}

func (v *verifier) combiner(c Combiner, result *Var, value Expr) {
	v.require(fits(value, result.Of) && c.A.Of == result.Of && c.B.Of == result.Of && fits(c.Result, result.Of), "its types differ")
	alone := &verifier{stmt: v.stmt, visible: map[any]bool{c.A: true, c.B: true}}
	Inspect(c.Result, alone.expr)
}

func (v *verifier) groupReduce(s *GroupReduce) {
	v.combiner(s.Combiner, s.Var, s.Value)
	v.require(!s.Var.Of.IsNarrowFloat(), "it shuffles a narrow float")
	v.require(s.Size > 0 && s.Stride > 0 && WarpSize%(s.Size*s.Stride) == 0, "its clusters do not divide a warp")
	v.require(s.Scratch == nil || BufferOf(s.Scratch).Space == Shared, "its scratch is not Shared")
	v.require(s.Scratch == nil || s.Lanes == nil, "it leaves lanes out of a block")
	v.amongLanes(s.Var, s.Lanes)
}

func (v *verifier) atomic(s *Atomic) {
	v.combiner(s.Combiner, s.Var, s.Value)
	v.require(s.Native == "" || s.Native.IsAtomic(s.Var.Of), "its operator is not one instruction")
	v.atomicOn(s.Address, s.Var)
}

func (v *verifier) atomicOn(address Expr, old *Var) {
	buffer := BufferOf(address)
	v.require(buffer.Space != Local && buffer.Elem == old.Of && buffer.Elem.Bytes() > 1, "no atomic instruction reaches its element")
	v.varies[old] = alongRow | acrossRows
}

func (p *printer) groupReduce(s *GroupReduce) string {
	group := "block"
	if s.Scratch == nil {
		group = fmt.Sprintf("%d lanes", s.Size)
	}
	if s.Stride > 1 {
		group += fmt.Sprintf(", %d apart", s.Stride)
	}
	return fmt.Sprintf("%s = allreduce.%s {%s} %s%s", p.expr(s.Var), plainName(s.Combiner.Name), group, p.expr(s.Value), p.optional(" via ", s.Scratch)+p.optional(" among ", s.Lanes))
}

func (p *printer) atomic(s *Atomic) string {
	text := fmt.Sprintf("%s = atomic.%s %s, %s", p.expr(s.Var), s.Combiner.Name, p.expr(s.Address), p.expr(s.Value))
	if s.Native == "" {
		text += " by compare-and-swap"
	}
	return text
}
