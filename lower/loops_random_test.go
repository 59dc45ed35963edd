package lower_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/kir"
	"irls/lower"
)

var randomNests = flag.Int("nests", 2, "how many programs of random loop nests to run")

const nestsPerProgram = 30

// Every other program runs its threads backwards, since the source's order would hide a dependence.
func TestRandomLoopNests(t *testing.T) {
	families := map[kir.Family]int{}
	for seed := range *randomNests {
		text := randomNestProgram(uint64(seed))
		for _, f := range lowered(t, text, lower.Options{}).Funcs {
			if kernels := f.Body.Kernels(); len(kernels) > 1 { // The first is the fill.
				families[kernels[1].Family]++
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			defer func() {
				if t.Failed() {
					t.Log(text)
				}
			}()
			t.Setenv("IRLS_SEED", fmt.Sprint(seed+1))
			agreesWithMLIR(t, text, 0)
		})
	}
	if t.Log(families); len(families) < 4 {
		t.Error("some family of loop kernels was never run")
	}
}

// A nester writes a function of random loops. Each variable stays below 40, so that all subscripts are inside 80 x 80.
type nester struct {
	script
	*rand.Rand
	matrix   string   // the type of %a, %b and %c
	counters []string // of the loops around
	values   []string // of type i32
	hasRow   bool     // %row has been filled
}

func randomNestProgram(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 2))
	var functions strings.Builder
	var main script
	const fixed = "memref<80x80xi32>"
	for _, name := range []string{"a", "b", "c"} {
		main.do("%%%s = memref.alloc() : %s\n%%%[1]s_any = memref.cast %%%[1]s : %[2]s to memref<?x?xi32>", name, fixed)
	}
	for i := range nestsPerProgram {
		n := &nester{Rand: random, matrix: fixed}
		suffix := ""
		if n.IntN(3) == 0 {
			n.matrix, suffix = "memref<?x?xi32>", "_any"
		}
		n.values = []string{n.def("arith.constant 7 : i32")}
		n.do("%%row = memref.alloc() : memref<40xi32>")
		n.do("linalg.fill ins(%s : i32) outs(%%row : memref<40xi32>)", n.values[0])
		n.loop()
		result := n.values[len(n.values)-1]
		if n.IntN(2) == 0 {
			result = n.def("arith.addi %s, %s : i32", result, n.def("memref.load %%row[%s] : memref<40xi32>", n.index(3)))
		}
		fmt.Fprintf(&functions, "func.func @nest%d(%%a: %s, %%b: %[2]s, %%c: %[2]s, %%n: index) -> i32 {\n%[3]smemref.dealloc %%row : memref<40xi32>\nreturn %[4]s : i32\n}\n", i, n.matrix, &n.script, result)
		for _, args := range []string{"abc", []string{"aab", "aba", "abb"}[n.IntN(3)]} {
			main.do("func.call @reset(%%a, %%b, %%c) : (%s, %[1]s, %[1]s) -> ()", fixed)
			main.do("vector.print %s : i32", main.def("func.call @nest%d(%%%c%[5]s, %%%[3]c%[5]s, %%%[4]c%[5]s, %[6]s) : (%[7]s, %[7]s, %[7]s, index) -> i32",
				i, args[0], args[1], args[2], suffix, main.index([]int{0, 5, 35, 38}[n.IntN(4)]), n.matrix))
			main.do("func.call @digest(%%a, %%b, %%c) : (%s, %[1]s, %[1]s) -> ()", fixed)
		}
	}
	return functions.String() + nestHelpers + main.asMain()
}

const nestHelpers = `
func.func private @reset(%a: memref<80x80xi32>, %b: memref<80x80xi32>, %c: memref<80x80xi32>) {
  %0 = arith.constant 1 : i32
  %k = arith.constant 1103515245 : i32
  %1 = affine.for %p = 0 to 6400 iter_args(%seed = %0) -> i32 {
    %x = arith.muli %seed, %k : i32
    %y = arith.addi %x, %0 : i32
    %z = arith.muli %y, %k : i32
    affine.store %x, %a[%p floordiv 80, %p mod 80] : memref<80x80xi32>
    affine.store %y, %b[%p floordiv 80, %p mod 80] : memref<80x80xi32>
    affine.store %z, %c[%p floordiv 80, %p mod 80] : memref<80x80xi32>
    affine.yield %y : i32
  }
  return
}
func.func private @digest(%a: memref<80x80xi32>, %b: memref<80x80xi32>, %c: memref<80x80xi32>) {
  %0 = arith.constant 0 : i32
  %k = arith.constant 31 : i32
  %1 = affine.for %p = 0 to 6400 iter_args(%hash = %0) -> i32 {
    %x = affine.load %a[%p floordiv 80, %p mod 80] : memref<80x80xi32>
    %y = affine.load %b[%p floordiv 80, %p mod 80] : memref<80x80xi32>
    %z = affine.load %c[%p floordiv 80, %p mod 80] : memref<80x80xi32>
    %2 = arith.addi %hash, %x : i32
    %3 = arith.muli %2, %k : i32
    %4 = arith.addi %3, %y : i32
    %5 = arith.muli %4, %k : i32
    %6 = arith.xori %5, %z : i32
    affine.yield %6 : i32
  }
  vector.print %1 : i32
  return
}
`

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (n *nester) counter() string { return oneOf(n.Rand, n.counters...) }

// nested forgets what body defines.
func (n *nester) nested(body func()) {
	counters, values, hasRow := len(n.counters), len(n.values), n.hasRow
	body()
	n.counters, n.values, n.hasRow = n.counters[:counters], n.values[:values], hasRow
	n.do("}")
}

func (n *nester) loop() {
	start, stop := n.index(oneOf(n.Rand, 0, 0, 0, 1)), oneOf(n.Rand, "%n", n.index(oneOf(n.Rand, 1, 2, 3)), n.index(17), n.index(38), n.index(38))
	if len(n.counters) > 0 && n.IntN(5) == 0 { // a triangle or a tile
		start = n.counter()
		stop = oneOf(n.Rand, stop, n.def("affine.min affine_map<(i) -> (i + 3, 38)>(%s)", start))
	}
	counter, step := fmt.Sprintf("%%i%d", len(n.counters)), n.index(oneOf(n.Rand, 1, 1, 1, 2, 3))
	head, result := fmt.Sprintf("scf.for %s = %s to %s step %s", counter, start, stop, step), ""
	if n.IntN(5) == 0 {
		result = n.def("%s iter_args(%s_sum = %s) -> i32 {", head, counter, n.values[len(n.values)-1])
	} else {
		n.do("%s {", head)
	}
	n.nested(func() {
		if n.counters = append(n.counters, counter); result != "" {
			n.values = append(n.values, counter+"_sum")
		}
		for range oneOf(n.Rand, 1, 1, 2, 3) {
			n.statement()
		}
		if result != "" {
			n.do("scf.yield %s : i32", n.compute())
		}
	})
	if result != "" {
		n.values = append(n.values, result)
	}
}

func (n *nester) statement() {
	switch choice := n.IntN(12); {
	case choice < 11-4*len(n.counters):
		n.loop()
	case choice == 7 && !n.hasRow && len(n.counters) < 3:
		n.do("scf.for %%k = %s to %s step %s {", n.index(0), n.index(oneOf(n.Rand, 40, 40, 40, 20)), n.index(1))
		n.nested(func() {
			n.counters = append(n.counters, "%k")
			n.do("memref.store %s, %%row[%%k] : memref<40xi32>", n.compute())
		})
		n.hasRow = true
		n.statement()
	case choice == 8:
		n.do("scf.if %s {", n.def("arith.cmpi slt, %s, %s : i32", n.compute(), n.values[0]))
		n.nested(n.statement)
	case choice == 9:
		n.values = append(n.values, n.compute())
	default:
		value := n.compute()
		n.do("memref.store %s, %s", value, n.element("%a", "%a", "%b"))
	}
}

func (n *nester) compute() string {
	value := oneOf(n.Rand, n.values[0], n.values[len(n.values)-1])
	for range 1 + n.IntN(2) {
		tripled := n.def("arith.muli %s, %s : i32", value, n.values[0])
		value = n.def("arith.addi %s, %s : i32", tripled, n.def("memref.load %s", n.element("%a", "%b", "%c", "%c")))
	}
	return n.def("arith.addi %s, %s : i32", value, n.def("arith.index_cast %s : index to i32", n.counter()))
}

// element favours the subscripts that keep trips apart.
func (n *nester) element(buffers ...string) string {
	if n.hasRow && n.IntN(3) == 0 || n.IntN(40) == 0 {
		return fmt.Sprintf("%%row[%s] : memref<40xi32>", n.counter())
	}
	buffer := oneOf(n.Rand, buffers...)
	point := []string{n.counters[0], n.counters[len(n.counters)-1]}
	if n.IntN(3) == 0 {
		point[n.IntN(2)] = n.subscript()
	}
	if n.IntN(12) == 0 {
		slices.Reverse(point)
	}
	if n.IntN(6) > 0 {
		return fmt.Sprintf("%s[%s, %s] : %s", buffer, point[0], point[1], n.matrix)
	}
	const row = "memref<80xi32, strided<[1], offset: ?>>"
	return fmt.Sprintf("%s[%s] : %s", n.def("memref.subview %s[%s, 0] [1, 80] [1, 1] : %s to %s", buffer, point[0], n.matrix, row), point[1], row)
}

func (n *nester) subscript() string {
	if n.IntN(6) == 0 {
		loaded := n.def("memref.load %%c[%s, %s] : %s", n.index(0), n.counter(), n.matrix)
		return n.def("arith.remui %s, %s : index", n.def("arith.index_cast %s : i32 to index", loaded), n.index(80))
	}
	form := oneOf(n.Rand, "i", "i + 1", "i + 40", "2 * i", "2 * i + 1", "i + j", "79 - i", "40 + i - j", "i floordiv 2", "i mod 5", "3", "n", "i + n")
	return n.def("affine.apply affine_map<(i, j)[n] -> (%s)>(%s, %s)[%%n]", form, n.counter(), n.counter())
}
