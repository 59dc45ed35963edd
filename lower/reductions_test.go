package lower_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/internal/kir"
	"irls/lower"
)

var reductionSeeds = flag.Int("reduction-seeds", 1, "how many programs TestReductionsOfSeededShapes runs")

// drift allows for the reference, which adds up a long row one element after another.
const drift = 5e-4

// smallCard has 16 multiprocessors, so small tensors reach the thresholds that count them.
var smallCard = lower.Options{Arch: "sm_87"}

var withoutVectors = strings.NewReplacer("vectorize = ", "vectorize = false && ")

// Each list has lengths on either side of where the launcher changes its choice, with and without whole vectors.
func TestReductionsOfDynamicShape(t *testing.T) {
	held := [][]int{{0, 8}, {3, 0}, {5, 1}, {5, 256}, {5, 255}, {3, 257}, {3, 1024}, {2, 1025}, {2, 8192}, {2, 8193}, {1, 32768}}
	long := [][]int{{2, 32772}, {7, 32769}, {8, 32772}, {1, 262145}, {17, 32772}, {17, 32769}}
	streamed := [][]int{{0, 8}, {3, 0}, {70, 3}, {33, 256}, {5, 257}, {3, 2048}, {3, 2049}, {2, 28672}, {2, 28673}, {31, 28676}, {32, 28676}}
	heldStrips := [][]int{{0, 8}, {8, 0}, {1, 1}, {64, 132}, {64, 33}, {65, 36}, {512, 31}}
	longStrips := [][]int{{513, 100}, {520, 1030}, {8192, 4}, {8193, 36}, {8193, 3}, {8193, 516}, {8193, 513}}
	streamedStrips := [][]int{{0, 8}, {8, 0}, {16, 516}, {3, 129}, {17, 36}, {896, 33}, {897, 36}, {2000, 65}, {897, 996}}
	for _, test := range []struct {
		kind  string
		axis  int
		sizes [][]int
	}{
		{"sum", 1, streamed}, {"softmax", 1, slices.Concat(held, long)},
		{"sum", 0, streamedStrips}, {"argmax", 0, streamedStrips},
		{"normalize", 0, slices.Concat(heldStrips, longStrips)},
		{"variance", 0, slices.Concat(heldStrips, [][]int{{513, 36}, {896, 33}, {897, 36}, {2000, 65}})},
	} {
		t.Run(fmt.Sprint(test.kind, test.axis), func(t *testing.T) {
			t.Parallel()
			r := &reducer{kind: test.kind, shape: []int{-1, -1}, axes: []int{test.axis}}
			var main script
			for _, sizes := range test.sizes {
				main.callReducer("tested", r, sizes)
			}
			text := reductionSupport + r.function("tested") + main.asMain()
			runsEveryVariantOf(t, export(t, text, smallCard), judge.Reference(t, text), drift)
		})
	}
}

// A staticReduction is a shape, and the family that should take it on the small card.
type staticReduction struct {
	family, kind string
	shape, axes  []int
}

func programOf(cases []staticReduction) string {
	var main script
	text := reductionSupport
	for i, c := range cases {
		r, name := &reducer{kind: c.kind, shape: c.shape, axes: c.axes}, fmt.Sprint("tested_", i)
		text += r.function(name)
		main.callReducer(name, r, c.shape)
	}
	return text + main.asMain()
}

func TestReductionsOfStaticShape(t *testing.T) {
	t.Parallel()
	first, second := []int{0}, []int{1}
	cases := []staticReduction{
		{"pointwise", "sum", []int{5, 0}, second},
		{"inner-reduction", "sum", []int{33, 3}, second},
		{"inner-reduction", "argmax", []int{67, 12}, second},
		{"inner-reduction", "sum", []int{1, 28671}, second},
		{"cross-block-inner", "sum", []int{28673}, first},
		{"cross-block-inner", "argmax", []int{2, 28676}, second},
		{"persistent-inner", "softmax", []int{9, 33}, second},
		{"persistent-inner", "variance", []int{3, 1025}, second},
		{"persistent-inner", "softmax", []int{1, 30000}, second},
		{"persistent-inner", "softmax", []int{1, 32768}, second},
		{"persistent-inner", "normalize", []int{3, 5, 36}, []int{0, 2}},
		{"cross-block-inner", "variance", []int{2, 32772}, second},
		{"grid-persistent-inner", "normalize", []int{7, 40960}, second},
		{"grid-streaming-inner", "normalize", []int{8, 32772}, second},
		{"outer-reduction", "sum", []int{16, 600}, first},
		{"outer-reduction", "sum", []int{3, 17, 6}, second},
		{"outer-reduction", "sum", []int{4, 3, 30, 8}, []int{0, 2}},
		{"outer-reduction", "sum", []int{224, 2048}, first},
		{"cross-block-outer", "sum", []int{225, 2048}, first},
		{"cross-block-outer", "sum", []int{2, 4000, 3}, second},
		{"persistent-outer", "softmax", []int{2, 7, 260}, second},
		{"persistent-outer", "normalize", []int{1024, 20}, first},
		{"cross-block-outer", "variance", []int{5, 205, 36}, []int{0, 1}},
		{"grid-persistent-outer", "softmax", []int{1025, 300}, first},
		{"grid-persistent-outer", "softmax", []int{2305, 33}, first},
		{"grid-streaming-outer", "softmax", []int{8193, 32}, first},
	}
	text := programOf(cases)
	module := lowered(t, text, smallCard)
	for _, f := range module.Funcs {
		var i int
		if _, err := fmt.Sscanf(f.Name, "tested_%d", &i); err == nil {
			if got := string(f.Kernels()[0].Family); got != cases[i].family || launches(f.Body) != 1 {
				t.Errorf("%v takes %d launches, the first %s", cases[i], launches(f.Body), got)
			}
		}
	}
	cuda, want := export(t, text, smallCard), judge.Reference(t, text)
	prints(t, cuda, want, drift)
	prints(t, withoutVectors.Replace(cuda), want, drift)
}

func TestReductionsOnADeviceTooSmallToCooperate(t *testing.T) {
	t.Setenv("IRLS_MULTIPROCESSORS", "1")
	agreesWithMLIR(t, read(t, reductionsFile), tolerance)
}

func launches(scope kir.Scope) (n int) {
	for stmt := range scope.All() {
		if _, ok := stmt.(*kir.Launch); ok {
			n++
		}
	}
	return n
}

func TestReductionsOfSeededShapes(t *testing.T) {
	t.Parallel()
	short, long := []int{1, 2, 3, 4, 8, 12, 31, 33}, []int{16, 17, 64, 65, 225, 256, 512, 513, 897, 1024, 1025, 2052, 8192, 8196, 28673, 32768, 32772}
	for seed := range *reductionSeeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var main script
		text := reductionSupport
		for i := range 8 {
			sizes := make([]int, 1+random.IntN(3))
			for product(sizes) == 0 || product(sizes) > 300000 {
				for axis := range sizes {
					sizes[axis] = short[random.IntN(len(short))]
				}
				sizes[random.IntN(len(sizes))] = long[random.IntN(len(long))]
			}
			r := &reducer{kind: []string{"sum", "softmax", "variance", "normalize", "argmax"}[random.IntN(5)], shape: slices.Clone(sizes)}
			if r.kind != "argmax" && random.IntN(4) == 0 {
				r.block = 32 << random.IntN(4) * (1 + 2*random.IntN(2))
			}
			reduced := random.IntN(len(sizes))
			for axis := range sizes {
				if axis == reduced || r.kind != "softmax" && r.kind != "argmax" && random.IntN(3) == 0 {
					r.axes = append(r.axes, axis)
				}
				if random.IntN(4) == 0 {
					r.shape[axis] = -1
				}
			}
			t.Logf("seed %d: %s of %v as %v along %v %s", seed, r.kind, sizes, r.shape, r.axes, r.steering())
			name := fmt.Sprint("tested_", i)
			text += r.function(name)
			main.callReducer(name, r, sizes)
		}
		text += main.asMain()
		prints(t, export(t, text, smallCard), judge.Reference(t, text), drift)
	}
}
