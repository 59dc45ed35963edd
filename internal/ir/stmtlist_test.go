package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type placedStmt struct {
	stmt   *Stmt
	offset int32
}

func requireList(t *testing.T, list *StmtList, want []placedStmt) {
	t.Helper()
	all := slices.Collect(list.All())
	if list.Len() != len(want) || len(all) != len(want) {
		t.Fatalf("the list has %d statements and yields %d, want %d", list.Len(), len(all), len(want))
	}
	for i, w := range want {
		if list.At(i) != w.stmt || all[i] != w.stmt || list.Offset(i) != w.offset || list.Find(w.offset) != i || list.Find(w.offset-1) != i-1 {
			t.Fatalf("position %d is wrong", i)
		}
	}
}

func TestEachVersionOfAListEqualsASliceAndSharesMostOfTheLast(t *testing.T) {
	rng, list, want := rand.New(rand.NewPCG(1, 1)), &StmtList{}, []placedStmt{}
	for i := range int32(10 * chunkSize) {
		want = append(want, placedStmt{&Stmt{}, i})
		list.add(want[i].stmt, i)
	}
	for range 300 {
		most := []int{3, 3, chunkSize}[rng.IntN(3)]
		at := rng.IntN(len(want) + 1)
		gone, come := min(rng.IntN(most), len(want)-at), rng.IntN(most)
		next, nextWant := &StmtList{}, slices.Clone(want[:at])
		next.addRun(list, 0, at, 0)
		for i := at; i < at+come; i++ {
			nextWant = append(nextWant, placedStmt{&Stmt{}, int32(i)})
			next.add(nextWant[i].stmt, int32(i))
		}
		next.addRun(list, at+gone, len(want), int32(come-gone))
		for _, w := range want[at+gone:] {
			nextWant = append(nextWant, placedStmt{w.stmt, w.offset + int32(come-gone)})
		}
		requireList(t, next, nextWant)
		requireList(t, list, want)

		copied := 0
		for i := range want {
			j := i
			if i >= at {
				j += come - gone
			}
			if i >= at && i < at+gone {
				continue
			}
			before, after := list.SharedAround(i, next, j)
			if want[i-before].stmt != nextWant[j-before].stmt || want[i+after].stmt != nextWant[j+after].stmt {
				t.Fatalf("the lists differ around %d", i)
			} else if before+after == 0 {
				copied++
			}
		}
		if copied > 4*chunkSize || len(next.sealed) > 4+4*len(nextWant)/chunkSize {
			t.Fatalf("%d of %d statements were copied, and they lie in %d chunks", copied, len(nextWant), len(next.sealed))
		}
		list, want = next, nextWant
	}
}
