package affine

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func randomExpr(rng *rand.Rand, depth int, build func(Kind, *Expr, *Expr) *Expr) *Expr {
	if depth == 0 {
		return []*Expr{NewConstant(rng.Int64N(9) - 4), NewDim(rng.IntN(2)), NewSymbol(0)}[rng.IntN(3)]
	}
	kind, lhs := []Kind{Add, Add, Mul, FloorDiv, CeilDiv, Mod}[rng.IntN(6)], randomExpr(rng, depth-1, build)
	switch kind {
	case Add:
		return build(kind, lhs, randomExpr(rng, rng.IntN(depth), build))
	case Mul:
		return build(kind, lhs, NewConstant(rng.Int64N(13)-6))
	}
	return build(kind, lhs, NewConstant(1+rng.Int64N(6)))
}

func TestSimplifyingKeepsTheValue(t *testing.T) {
	for seed := range uint64(20000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		raw, simple := randomExpr(rng, 4, unsimplified), randomExpr(rand.New(rand.NewPCG(seed, 0)), 4, Binary)
		dims, symbols := []int64{rng.Int64N(41) - 20, rng.Int64N(41) - 20}, []int64{rng.Int64N(41) - 20}
		want, _ := raw.Eval(dims, symbols)
		if have, ok := simple.Eval(dims, symbols); !ok || have != want {
			t.Fatalf("%s is %d at %v %v, but %s is %d", raw, want, dims, symbols, simple, have)
		}
	}
}

func TestFoldNoticesOverflow(t *testing.T) {
	edges := []int64{0, 1, -1, 2, -2, 1 << 31, 1 << 32, 1 << 62, math.MaxInt64, math.MinInt64, math.MinInt64 + 1}
	for _, a := range edges {
		for _, b := range edges {
			x, y := big.NewInt(a), big.NewInt(b)
			for kind, want := range map[Kind]*big.Int{Add: new(big.Int).Add(x, y), Mul: new(big.Int).Mul(x, y)} {
				if have, ok := Fold(kind, a, b); ok != want.IsInt64() || ok && have != want.Int64() {
					t.Errorf("%d%s%d gives %d, %v", a, operators[kind], b, have, ok)
				}
			}
		}
	}
}
