package bounds

import (
	"math/rand/v2"
	"testing"
)

// Go's own arithmetic judges each rule, on every pair of numbers in small ranges.
func TestARangeHoldsEveryResult(t *testing.T) {
	floor := func(a, b int64) int64 { return (a - (a%b+b)%b) / b }
	rules := map[string]func(a, b int64) int64{
		"addi": func(a, b int64) int64 { return a + b }, "subi": func(a, b int64) int64 { return a - b },
		"muli": func(a, b int64) int64 { return a * b }, "andi": func(a, b int64) int64 { return a & b },
		"divsi": func(a, b int64) int64 { return a / b }, "remsi": func(a, b int64) int64 { return a % b },
		"divui":      func(a, b int64) int64 { return int64(uint64(a) / uint64(b)) },
		"remui":      func(a, b int64) int64 { return int64(uint64(a) % uint64(b)) },
		"minui":      func(a, b int64) int64 { return int64(min(uint64(a), uint64(b))) },
		"maxsi":      func(a, b int64) int64 { return max(a, b) },
		"floordivsi": floor, "ceildivsi": func(a, b int64) int64 { return -floor(-a, b) },
	}
	rng := rand.New(rand.NewPCG(2, 2))
	random := func() Range {
		low := rng.Int64N(30) - 10
		return Range{low, low + rng.Int64N(6)}
	}
	for name, compute := range rules {
		bounded := 0
		for range 500 {
			a, b := random(), random()
			r := arithmetic(name, a, b)
			if r == anything {
				continue
			}
			bounded++
			for x := a.Min; x <= a.Max; x++ {
				for y := b.Min; y <= b.Max; y++ {
					if n := compute(x, y); n < r.Min || n > r.Max {
						t.Fatalf("%s of %d and %d is %d, outside %v", name, x, y, n, r)
					}
				}
			}
		}
		if bounded == 0 {
			t.Errorf("%s never has a range", name)
		}
	}
}

func TestAnOverflowGivesNoRange(t *testing.T) {
	for _, name := range []string{"addi", "muli"} {
		if r := arithmetic(name, Range{0, anything.Max}, exactly(2)); r != anything {
			t.Errorf("%s gives %v", name, r)
		}
	}
}
