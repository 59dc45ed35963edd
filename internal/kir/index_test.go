package kir

import (
	"math/rand/v2"
	"testing"
)

func floorDivide(a, b int64) (quotient, remainder int64) {
	remainder = (a%b + b) % b
	return (a - remainder) / b, remainder
}

// evaluate computes the printed form, so that it tests the choice of operators too.
func evaluate(e Expr, values map[*Var]int64) int64 {
	switch e := e.(type) {
	case Const:
		return e.Int
	case *Var:
		return values[e]
	}
	apply := e.(*Apply)
	a := evaluate(apply.Args[0], values)
	if apply.Op == Convert {
		return a
	}
	b := evaluate(apply.Args[1], values)
	switch apply.Op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a / b
	case Rem:
		return a % b
	}
	quotient, remainder := floorDivide(a, b)
	if apply.Op == FloorMod {
		return remainder
	}
	return quotient
}

func TestSimplifyingKeepsTheValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		n, m, signed := &Var{Name: "n", Of: I64, Natural: true}, &Var{Name: "m", Of: I64, Natural: true}, &Var{Name: "signed", Of: I64}
		i := &Var{Name: "i", Of: I64, Natural: true, Limit: n.Index().Scaled(6)}
		k := &Var{Name: "k", Of: I64, Natural: true, Limit: Fixed(4)}
		values := map[*Var]int64{n: 1 + random.Int64N(5), m: 1 + random.Int64N(5), signed: random.Int64N(21) - 10, k: random.Int64N(4)}
		values[i] = random.Int64N(6 * values[n])

		size := func() (Index, int64) {
			scale := []int64{1, 2, 3, 4, 6, 12}[random.IntN(6)]
			if v := []*Var{nil, nil, n, m}[random.IntN(4)]; v != nil {
				return v.Index().Scaled(scale), values[v] * scale
			}
			return Fixed(scale), scale
		}
		var build func(depth int) (Index, int64)
		build = func(depth int) (Index, int64) {
			if depth == 0 {
				v := []*Var{i, i, k, n, signed}[random.IntN(5)]
				return v.Index(), values[v]
			}
			x, a := build(depth - 1)
			d, b := size()
			quotient, remainder := floorDivide(a, b)
			switch y, c := build(random.IntN(depth)); random.IntN(7) {
			case 0:
				return x.Over(d), quotient
			case 1:
				return x.Mod(d), remainder
			case 2:
				return x.CeilOver(d), quotient + min(remainder, 1)
			case 3:
				return x.Minus(d), a - b
			case 4:
				return x.Minus(y), a - c
			case 5:
				return dot([]Index{x.Over(d).Mod(d), x.Mod(d)}, []Index{d, Fixed(1)}), (quotient%b+b)%b*b + remainder
			default:
				return dot([]Index{x, y}, []Index{d, Fixed(1)}), a*b + c
			}
		}
		x, want := build(1 + random.IntN(4))
		if got := evaluate(x.Tree(), values); got != want {
			t.Fatalf("%s is %d, want %d, at n=%d m=%d i=%d k=%d signed=%d", x, got, want, values[n], values[m], values[i], values[k], values[signed])
		}
		if limit, value := size(); x.Below(limit) && (want < 0 || want >= value) {
			t.Fatalf("%s is %d, which is not below %s", x, want, limit)
		}
	}
}

func TestReshapesFoldBackIntoThePosition(t *testing.T) {
	n, m := (&Var{Name: "n", Of: I64, Natural: true}).Index(), (&Var{Name: "m", Of: I64, Natural: true}).Index()
	row := (&Var{Name: "row", Of: I64, Natural: true, Limit: n.Scaled(6)}).Index()
	col := (&Var{Name: "col", Of: I64, Natural: true, Limit: m.Scaled(4)}).Index()
	want := row.Times(m).Scaled(4).Plus(col)
	position := want
	for _, sizes := range [][]Index{{n, Fixed(6), m, Fixed(4)}, {Fixed(3), Fixed(1), n.Times(m), Fixed(8)}, {m, Fixed(2), n, Fixed(12)}} {
		if position = Flatten(Unflatten(position, sizes), sizes); !position.Equal(want) {
			t.Fatalf("through %s: got %s, want %s", sizes, position, want)
		}
	}
}
