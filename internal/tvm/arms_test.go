package tvm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
	"irls/internal/workspace"
)

const header = "func.func @f(%m: memref<i32>, %c: i1, %v0: i32) {\n"

func randomBlock(rng *rand.Rand) string {
	text, values := header, 1
	recent := func() string { return fmt.Sprintf("%%v%d", values-1-rng.IntN(min(values, 4))) }
	for range 14 {
		var op string
		switch rng.IntN(7) {
		case 0:
			text += "memref.store %v0, %m[] : memref<i32>\n"
			continue
		case 1, 2:
			op = "memref.load %m[] : memref<i32>"
		case 3, 4:
			op = "arith.divsi " + recent() + ", " + recent() + " : i32"
		default:
			op = "tir.if_then_else(%c, " + recent() + ", " + recent() + ") : (i1, i32, i32) -> i32"
		}
		text, values = text+fmt.Sprintf("%%v%d = %s\n", values, op), values+1
	}
	return text + "return\n}\n"
}

// run notes how many stores come before each op, in the order in which export places them.
func run(t *testing.T, arms *tvm.Arms, op *ir.Op, stores int, defined map[*ir.Op]int) {
	for i, use := range op.Uses {
		var inner []*ir.Op
		if pair := arms.Of[op]; pair != nil && i > 0 {
			inner = pair[i-1].Ops
		}
		for _, moved := range inner {
			run(t, arms, moved, stores, defined)
		}
		if _, ok := defined[use.Value.Op]; !ok && !use.Value.IsArgument() {
			t.Fatalf("%s is used where it is not defined", use.Value.Name())
		}
		for _, moved := range inner {
			delete(defined, moved)
		}
	}
	before := 0
	for _, earlier := range op.Parent.Ops[:op.Index] {
		before += strings.Count(earlier.Name, "store")
	}
	if defined[op] = stores; op.Name == "memref.load" && before != stores {
		t.Fatalf("%s moves past a store", op.Out(0).Name())
	}
}

func TestArmsKeepTheMeaningOfRandomBlocks(t *testing.T) {
	moved, stuck := 0, 0
	for seed := range uint64(1000) {
		text := randomBlock(rand.New(rand.NewPCG(seed, 0)))
		program := workspace.Open(text).Programs()[0]
		review, block := opdef.NewReview(program, 80), program.Lookup(program.Root(), ir.SymbolRef{"f"}).Regions[0].Entry()
		arms, stores, defined := tvm.ArmsIn(review, block), 0, map[*ir.Op]int{}
		if arms == nil {
			continue
		}
		moved, stuck = moved+len(arms.In), stuck+len(arms.Stuck)
		for _, op := range block.Ops() {
			if _, warned := arms.Stuck[op]; warned && tvm.HasPlainArms(review, op) {
				t.Fatalf("the quick test misses the load that is kept out of %s in\n%s", op.Out(0).Name(), text)
			}
			if arms.In[op] == nil {
				run(t, arms, op, stores, defined)
			}
			stores += strings.Count(op.Name, "store")
		}
	}
	if moved == 0 || stuck == 0 {
		t.Errorf("%d ops moved, and %d were stuck", moved, stuck)
	}
}

func TestChoicesNestOnlySoDeep(t *testing.T) {
	for depth, warnings := range map[int]int{tvm.MostNested: 0, tvm.MostNested + 1: 1} {
		var text strings.Builder
		for i := range depth {
			fmt.Fprintf(&text, "%%v%d = tir.if_then_else(%%c, %%v%d, %%v0) : (i1, i32, i32) -> i32\n", i+1, i)
		}
		found := workspace.Open(header + text.String() + "return\n}\n").Diagnostics()
		if len(found) != warnings || warnings > 0 && found[0].Code != diag.Unsupported {
			t.Errorf("at depth %d: got %v", depth, found)
		}
	}
}
