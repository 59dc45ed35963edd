package hazard_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/mutate"
	"irls/internal/source"
	"irls/internal/workspace"
)

func replace(d *workspace.Document, old, with string) {
	at := int32(strings.Index(d.Text().String(), old))
	d.Edit(source.Edit{Span: source.Span{Start: at, End: at + int32(len(old))}, Text: with})
}

// work returns how often a search pauses, which it does after each bounded piece of work.
func work(d *workspace.Document) (pauses int) {
	_ = d.FindHazards("", func() error {
		pauses++
		return nil
	})
	return pauses
}

func launches(count int, body string) string {
	text := "func.func @f(%x: memref<1000000x1024xf32>, %z: f32) {\n%c1 = arith.constant 1 : index\n%n = arith.constant 1024 : index\n"
	for i := range count {
		text += fmt.Sprintf("gpu.launch blocks(%%bx, %%by, %%bz) in (%%gx = %%n, %%gy = %%n, %%gz = %%n) threads(%%tx, %%ty, %%tz) in (%%sx = %%n, %%sy = %%c1, %%sz = %%c1) {\n"+
			"%%mark = arith.constant %d.5 : f32\n%s\ngpu.terminator\n}\n", i, body)
	}
	return text + "return\n}\n"
}

const sweep = "affine.for %i = 0 to 1000000 {\n%v = affine.load %x[%i, %tx] : memref<1000000x1024xf32>\n}"

func TestOnlyWhatChangedIsSearchedAgain(t *testing.T) {
	const kernels = 20
	d := workspace.Open(launches(kernels, sweep) + "func.func @g() {\n%other = arith.constant 7 : i8\nreturn\n}\n")
	all := work(d)
	if replace(d, "7 : i8", "8 : i8"); work(d) > 1 {
		t.Error("an edit in another function searches the kernels again")
	}
	if replace(d, "3.5", "3.25"); work(d) > 2*all/kernels {
		t.Error("an edit in one kernel searches the others again")
	}
	if replace(d, "constant 1024", "constant 512"); work(d) < all/kernels*2 {
		t.Error("a new launch size searches nothing again")
	}
}

func TestWorkIsBoundedForEachKernel(t *testing.T) {
	const mostPauses = 1600
	const store = "affine.store %z, %x[0, %tx] : memref<1000000x1024xf32>\n"
	for name, body := range map[string]string{
		"deep":    nested(40, store),
		"long":    strings.Repeat(store, 5000),
		"endless": "%true = arith.constant true\nscf.while : () -> () {\nscf.condition(%true)\n} do {\n" + store + "scf.yield\n}",
		"ring":    "cf.br ^ring\n^ring:\n" + store + "cf.br ^ring\n^never:",
	} {
		d := workspace.Open(launches(1, body))
		if pauses := work(d); pauses > mostPauses || diag.HasErrors(d.Findings("")) {
			t.Errorf("%s: it pauses %d times, and finds %v", name, pauses, d.Findings(""))
		}
	}
}

func nested(depth int, body string) string {
	for i := range depth {
		body = fmt.Sprintf("affine.for %%i%d = 0 to 1000000 {\n%s}\n", i, body)
	}
	return body
}

func TestACancelledSearchStopsAndLosesNothing(t *testing.T) {
	text := cases(t)["testdata/kernels.mlir"]
	d, stop := workspace.Open(text), errors.New("stop")
	for limit, err := 1, stop; err != nil; limit *= 2 {
		pauses := 0
		err = d.FindHazards("", func() error {
			if pauses++; pauses >= limit {
				return stop
			}
			return nil
		})
		if pauses > limit {
			t.Fatalf("told to stop at pause %d, it goes on to %d", limit, pauses)
		}
	}
	if have, want := d.Findings(""), workspace.Open(text).Check(""); !reflect.DeepEqual(have, want) {
		t.Errorf("have %q, want %q", spell(text, have), spell(text, want))
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func TestEditsGiveWhatAFreshSearchDoes(t *testing.T) {
	files, rng := cases(t), rand.New(rand.NewPCG(8, 8))
	for _, path := range slices.Sorted(maps.Keys(files)) {
		text := files[path]
		d := workspace.Open(text)
		d.Check("")
		for range min(len(text)/200, 25) {
			edit := mutate.Any(rng, text)
			after, undo := mutate.Apply(text, edit)
			d.Edit(edit)
			early, have, want := spell(after, d.Findings("")), spell(after, d.Check("")), spell(after, workspace.Open(after).Check(""))
			isBug := func(line string) bool { return strings.Contains(line, string(diag.InternalError)) }
			if i := slices.IndexFunc(want, isBug); i >= 0 {
				t.Fatalf("%s after %+v: %s", path, edit, want[i])
			}
			if !slices.Equal(have, want) {
				t.Fatalf("%s after %+v:\nhave %q\nwant %q", path, edit, without(have, want), without(want, have))
			}
			if stale := without(early, want); len(stale) > 0 {
				t.Fatalf("%s after %+v: %q is stale", path, edit, stale)
			}
			d.Edit(undo)
			d.Check("")
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, text := range cases(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range workspace.Open(text).Check("") {
			if d.Code == diag.InternalError {
				t.Fatal(d.Message)
			}
		}
	})
}
