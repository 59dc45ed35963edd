package affine

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSimplify(t *testing.T) {
	d0, d1, s0 := NewDim(0), NewDim(1), NewSymbol(0)
	by := func(kind Kind, e *Expr, n int64) *Expr { return Binary(kind, e, NewConstant(n)) }
	huge := d0.Times(math.MaxInt64).Plus(d1).Plus(d0)
	for _, test := range []struct {
		e    *Expr
		want string
	}{
		{s0.Plus(d1.Times(2)).Plus(d0).Minus(d1), "d0 + d1 + s0"},
		{d0.Plus(NewConstant(3)).Times(2).Minus(d0), "d0 + 6"},
		{by(FloorDiv, d0, 4).Times(4).Plus(by(Mod, d0, 4)), "d0"},
		{by(CeilDiv, d0.Times(4).Plus(NewConstant(1)), 2), "d0 * 2 + 1"},
		{by(FloorDiv, d0.Times(2).Plus(d1.Times(6)), 4), "(d0 + d1 * 3) floordiv 2"},
		{by(Mod, d0.Plus(d1), 8).Plus(s0), "(d0 + d1) mod 8 + s0"},
		{Binary(Mul, d0, s0).Plus(d1).Minus(Binary(Mul, d0, s0)), "d1"},
		{huge, huge.String()},
	} {
		if have := Simplify(test.e).String(); have != test.want {
			t.Errorf("Simplify(%s) = %s, want %s", test.e, have, test.want)
		}
	}
}

func exprToSimplify(r *rand.Rand, depth int) *Expr {
	constant := NewConstant(r.Int64N(13) - 4)
	if depth == 0 {
		return [...]*Expr{NewDim(0), NewDim(1), NewSymbol(0), constant}[r.IntN(4)]
	}
	lhs := exprToSimplify(r, depth-1)
	if r.IntN(2) == 0 {
		return lhs.Plus(exprToSimplify(r, r.IntN(depth)))
	}
	return Binary(Mul+Kind(r.IntN(4)), lhs, [...]*Expr{NewSymbol(0), constant, constant, constant}[r.IntN(4)])
}

func TestSimplifyKeepsTheValue(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		e := exprToSimplify(r, 1+r.IntN(5))
		simpler := Simplify(e)
		for range 8 {
			dims, symbols := []int64{r.Int64N(60) - 30, r.Int64N(60) - 30}, []int64{1 + r.Int64N(5)}
			want, defined := e.Eval(dims, symbols)
			if have, ok := simpler.Eval(dims, symbols); defined && (!ok || have != want) {
				t.Fatalf("at %v %v, %s is %d, but %s is %d", dims, symbols, e, want, simpler, have)
			}
		}
	}
}

func TestSimplifyGivesUpOnDeepNests(t *testing.T) {
	e := NewDim(0)
	for i := range int64(200) {
		e = Binary(Mod, e.Plus(NewDim(1)), NewConstant(2*i+3))
	}
	if Simplify(e) != e {
		t.Error("the expression was expanded, though its size doubles at each level")
	}
}
