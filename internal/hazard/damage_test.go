package hazard_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/workspace"
)

var damagedKernels = flag.Int("kernels", 300, "how many kernels to damage")

// A form is affine in the thread's x and y, the block, the trip of the one loop, and 1.
type form [5]int

func (f form) plus(n int) form {
	f[4] += n
	return f
}

type step struct {
	kind   string // load, store, barrier, if or for
	buffer string // %tile is shared
	index  form   // or what an if compares
	limit  int    // of an if or a for
	body   []*step
	line   int
}

type model struct {
	blocks, width, height int
	sizes                 map[string]int
	body                  []*step
}

func load(buffer string, index form) *step { return &step{kind: "load", buffer: buffer, index: index} }
func store(buffer string, index form) *step {
	return &step{kind: "store", buffer: buffer, index: index}
}
func barrier() *step                      { return &step{kind: "barrier"} }
func loop(trips int, body ...*step) *step { return &step{kind: "for", limit: trips, body: body} }
func below(index form, limit int, body ...*step) *step {
	return &step{kind: "if", index: index, limit: limit, body: body}
}

// soundKernel returns a map with a tail, a reversal in a loop, a stencil, a tree, or a tiled product.
// Some have too many blocks or trips for the analysis to run them all.
func soundKernel(rng *rand.Rand) *model {
	t, blocks, trips := 32<<rng.IntN(3), 1+rng.IntN(4), 2+rng.IntN(4)
	if large := rng.IntN(24); large == 0 {
		t, blocks, trips = 32, 600, 2
	} else if large == 1 {
		t, blocks, trips = 64, 1, 200
	}
	n, own, global := blocks*t-1-rng.IntN(t-1), form{1}, form{1, 0, t}
	m := &model{blocks: blocks, width: t, height: 1, sizes: map[string]int{"%in": n, "%out": n, "%tile": t}}
	switch rng.IntN(5) {
	case 0:
		m.blocks += rng.IntN(blocks)
		m.body = []*step{below(global, n, load("%in", global), store("%out", global))}
	case 1:
		row := form{1, 0, t * trips, t}
		m.sizes["%in"], m.sizes["%out"] = blocks*trips*t, blocks*trips*t
		m.body = []*step{loop(trips, load("%in", row), store("%tile", own), barrier(), load("%tile", form{-1, 0, 0, 0, t - 1}), store("%out", row), barrier())}
	case 2:
		m.sizes["%tile"] = t + 2
		m.body = []*step{
			below(global, n, load("%in", global)), store("%tile", own), below(own, 2, store("%tile", own.plus(t))), barrier(),
			below(global, n, load("%tile", own), load("%tile", own.plus(1)), load("%tile", own.plus(2)), store("%out", global)),
		}
	case 3:
		m.sizes["%out"] = blocks
		m.body = []*step{below(global, n, load("%in", global)), store("%tile", own), barrier()}
		for half := t / 2; half > 0; half /= 2 {
			m.body = append(m.body, below(own, half, load("%tile", own.plus(half)), store("%tile", own)), barrier())
		}
		m.body = append(m.body, below(own, 1, load("%tile", form{}), store("%out", form{0, 0, 1})))
	default:
		const side = 8
		m.width, m.height, m.sizes = side, side, map[string]int{"%in": side * side * trips, "%out": side * side * blocks, "%tile": side * side}
		m.body = []*step{
			loop(trips, load("%in", form{1, side * trips, 0, side}), store("%tile", form{1, side}), barrier(), load("%tile", form{side, 1}), barrier()),
			store("%out", form{1, side * blocks, side}),
		}
	}
	return m
}

// damage drops a barrier or a guard, moves a barrier under a guard, or shifts an index or a guard.
func (m *model) damage(rng *rand.Rand) {
	type place struct {
		list *[]*step
		at   int
	}
	var places []place
	var collect func(*[]*step)
	collect = func(list *[]*step) {
		for i, s := range *list {
			places = append(places, place{list, i})
			collect(&s.body)
		}
	}
	collect(&m.body)
	p, shift := places[rng.IntN(len(places))], []int{-1, 1, 1, 2}[rng.IntN(4)]
	switch s := (*p.list)[p.at]; {
	case s.kind == "barrier" && rng.IntN(3) == 0:
		(*p.list)[p.at] = below(form{1}, m.width/2, s)
	case s.kind == "barrier", s.kind == "if" && rng.IntN(2) == 0:
		*p.list = slices.Replace(*p.list, p.at, p.at+1, s.body...)
	case s.kind == "if", s.kind == "for":
		s.limit += shift
	default:
		s.index = s.index.plus(shift)
	}
}

func (m *model) text() string {
	typeOf := func(buffer string) string {
		return fmt.Sprintf("memref<%dxindex%s>", m.sizes[buffer], map[string]string{"%tile": ", 3"}[buffer])
	}
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	define := func(format string, args ...any) string {
		name := fmt.Sprintf("%%v%d", len(lines))
		add("%s = %s", name, fmt.Sprintf(format, args...))
		return name
	}
	constant := func(n int) string { return define("arith.constant %d : index", n) }
	add("func.func @kernel(%%in: %s, %%out: %s) {", typeOf("%in"), typeOf("%out"))
	zero, one := constant(0), constant(1)
	add("gpu.launch blocks(%%bx, %%by, %%bz) in (%%gx = %s, %%gy = %s, %%gz = %[2]s) threads(%%tx, %%ty, %%tz) in (%%sx = %s, %%sy = %s, %%sz = %[2]s) workgroup(%%tile : %[5]s) {",
		constant(m.blocks), one, constant(m.width), constant(m.height), typeOf("%tile"))
	var write func(steps []*step, trip string)
	write = func(steps []*step, trip string) {
		for _, s := range steps {
			index := constant(s.index[4])
			for i, name := range []string{"%tx", "%ty", "%bx", trip} {
				if s.index[i] != 0 {
					index = define("arith.addi %s, %s : index", index, define("arith.muli %s, %s : index", name, constant(s.index[i])))
				}
			}
			switch s.kind {
			case "load":
				define("memref.load %s[%s] : %s", s.buffer, index, typeOf(s.buffer))
			case "store":
				add("memref.store %%tx, %s[%s] : %s", s.buffer, index, typeOf(s.buffer))
			case "barrier":
				add("gpu.barrier")
			case "if":
				add("scf.if %s {", define("arith.cmpi slt, %s, %s : index", index, constant(s.limit)))
				write(s.body, trip)
				add("}")
			case "for":
				add("scf.for %%k = %s to %s step %s {", zero, constant(s.limit), one)
				write(s.body, "%k")
				add("}")
			}
			s.line = len(lines)
		}
	}
	write(m.body, zero)
	return strings.Join(lines, "\n") + "\ngpu.terminator\n}\nreturn\n}\n"
}

type fault struct {
	code diag.Code
	line int
}

type touch struct {
	*step
	block, thread, barriers, order int
}

type element struct {
	buffer       string
	block, index int // the block only for the tile
}

// enumerate runs each thread by itself to its end, and then compares all pairs of accesses to each element.
// It shares nothing with the analysis.
func (m *model) enumerate() map[fault]bool {
	faults, touches := map[fault]bool{}, map[element][]touch{}
	for block := range m.blocks {
		arrivals := map[[2]int]int{} // by line and trip
		for thread := range m.width * m.height {
			now := touch{block: block, thread: thread}
			var run func(steps []*step, trip int)
			run = func(steps []*step, trip int) {
				for _, s := range steps {
					now.step, now.order = s, now.order+1
					index := s.index[0]*(thread%m.width) + s.index[1]*(thread/m.width) + s.index[2]*block + s.index[3]*trip + s.index[4]
					switch {
					case s.kind == "barrier":
						now.barriers++
						arrivals[[2]int{s.line, trip}]++
					case s.kind == "for":
						for k := range s.limit {
							run(s.body, k)
						}
					case s.kind == "if":
						if index < s.limit {
							run(s.body, trip)
						}
					case index < 0 || index >= m.sizes[s.buffer]:
						faults[fault{diag.OutOfBounds, s.line}] = true
					case s.buffer == "%tile":
						touches[element{s.buffer, block, index}] = append(touches[element{s.buffer, block, index}], now)
					case s.buffer == "%out":
						touches[element{s.buffer, 0, index}] = append(touches[element{s.buffer, 0, index}], now)
					}
				}
			}
			run(m.body, 0)
		}
		for at, count := range arrivals {
			if count < m.width*m.height {
				faults[fault{diag.DivergentBarrier, at[0]}] = true
			}
		}
	}
	for _, all := range touches {
		for _, a := range all {
			written := false
			for _, b := range all {
				same := a.block == b.block && a.thread == b.thread
				if !same && (a.block != b.block || a.barriers == b.barriers) && (a.kind == "store" || b.kind == "store") {
					faults[fault{diag.DataRace, a.line}] = true
				}
				written = written || b.kind == "store" && (b.barriers < a.barriers || same && b.order < a.order)
			}
			if a.kind == "load" && !written {
				faults[fault{diag.UninitializedRead, a.line}] = true
			}
		}
	}
	return faults
}

func TestDamagedKernelsDrawOnlyTrueWarningsAndMostOfThem(t *testing.T) {
	faulty, found, codes := 0, 0, map[diag.Code]int{}
	for seed := range uint64(*damagedKernels) {
		rng := rand.New(rand.NewPCG(seed, 8))
		m := soundKernel(rng)
		sound := seed%10 == 0
		if !sound {
			m.damage(rng)
		}
		text := m.text()
		truth := m.enumerate()
		warnings := slices.DeleteFunc(workspace.Open(text).Check(""), func(d *diag.Diagnostic) bool { return d.Severity == diag.Hint })
		for _, d := range warnings {
			if codes[d.Code]++; !truth[fault{d.Code, lineOf(text, d)}] {
				t.Fatalf("seed %d: %q is false of\n%s", seed, spell(text, []*diag.Diagnostic{d}), text)
			}
		}
		if len(truth) > 0 && sound {
			t.Fatalf("seed %d: a sound kernel has %v:\n%s", seed, truth, text)
		} else if len(truth) > 0 {
			faulty, found = faulty+1, found+min(len(warnings), 1)
		}
	}
	t.Logf("found %d of %d faulty kernels: %v", found, faulty, codes)
	if found*10 < faulty*9 || faulty < *damagedKernels/2 || len(codes) < 4 {
		t.Error("that is too few")
	}
}
