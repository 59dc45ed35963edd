package semantic

import (
	"math/rand/v2"
	"testing"
)

func TestADominatorLiesOnEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		n := 1 + random.IntN(14)
		successors := make([][]int, n)
		for range 2 * n {
			from := random.IntN(n)
			successors[from] = append(successors[from], random.IntN(n))
		}
		enter, leave := dominatorIntervals(successors)
		all := reachedWithout(successors, -1)
		for a := range n {
			around := reachedWithout(successors, a)
			for b := range n {
				have := enter[a] != 0 && enter[a] <= enter[b] && leave[b] <= leave[a]
				if want := all[b] && !around[b]; have != want {
					t.Fatalf("in %v, %d dominates %d: have %v, want %v", successors, a, b, have, want)
				}
			}
		}
	}
}

func reachedWithout(successors [][]int, avoided int) []bool {
	reached := make([]bool, len(successors))
	for todo := []int{0}; len(todo) > 0; todo = todo[1:] {
		if v := todo[0]; v != avoided && !reached[v] {
			reached[v], todo = true, append(todo, successors[v]...)
		}
	}
	return reached
}
