package lower_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/judge"
	"irls/internal/kir"
	"irls/lower"
)

var instruction = regexp.MustCompile(`/\*([0-9a-f]+)\*/ +(?:@\S+ )?(.*?) ?;`)

// mainLoop returns the instructions of the longest loop that stores nothing to Global memory, in the kernel f_v1.
func mainLoop(sass string) []string {
	kernels := strings.Split(sass, "Function : ")
	kernel := kernels[slices.IndexFunc(kernels, regexp.MustCompile(`^\w+f_v1P`).MatchString)]
	var all, longest []string
	for _, match := range instruction.FindAllStringSubmatch(kernel, -1) {
		all = append(all, match[2])
		target, err := strconv.ParseInt(strings.TrimPrefix(match[2], "BRA 0x"), 16, 32)
		if start := int(target) / 16; err == nil && len(all)-start > len(longest) && count(all[start:], "STG") == 0 {
			longest = all[start:]
		}
	}
	return longest
}

func count(instructions []string, opcode string) int {
	return len(slices.DeleteFunc(slices.Clone(instructions), func(text string) bool { return !strings.HasPrefix(text, opcode) }))
}

func TestMatmulMainLoops(t *testing.T) {
	large := func(layout, factor, sum string) contraction { return matmul(layout, factor, sum, 4096, 4096, 4096) }
	for _, test := range []struct {
		contraction
		arch   string
		length int
		counts map[string]int
	}{
		{large("mk kn mn", "f16", "f16"), "sm_90", 170, map[string]int{
			"HMMA.16816.F32": 64, "LDSM.16.M88.4": 8, "LDSM.16.MT88.4": 8, "LDGSTS.E.BYPASS.128": 8, "LDGDEPBAR": 1, "DEPBAR.LE SB0, 0x2": 1,
		}},
		{large("mk kn mn", "f16", "f32"), "sm_75", 260, map[string]int{"HMMA.1688.F32": 128, "LDG.E.128": 8, "STS.128": 8, "PRMT": 0}},
		{large("mk kn mn", "i8", "i32").open(), "sm_90", 290, map[string]int{"IMMA": 64, "LDG.E.128": 8, "PRMT": 32}},
		{large("mk kn mn", "f32", "f32"), "sm_90", 600, map[string]int{"FFMA": 512, "LDG.E.128": 2, "LDS.128": 32, "HMMA": 0}},
	} {
		t.Run(test.types[0]+"/"+test.arch, func(t *testing.T) {
			t.Parallel()
			sass, log := judge.Cubin(t, export(t, test.function("f"), lower.Options{Arch: test.arch}), test.arch)
			if spill.MatchString(log) {
				t.Errorf("registers spill, or an array lives on the stack:\n%s", log)
			}
			loop := mainLoop(sass)
			if len(loop) > test.length {
				t.Errorf("the loop has %d instructions, want at most %d", len(loop), test.length)
			}
			test.counts["BAR.SYNC"] = 1
			for opcode, want := range test.counts {
				if got := count(loop, opcode); got != want {
					t.Errorf("%d of %s, want %d", got, opcode, want)
				}
			}
		})
	}
}

// A warpWalk follows the addresses of the first warp of a kernel through Shared memory.
type warpWalk struct {
	lanes  [kir.WarpSize]map[*kir.Var]kir.Index
	pairs  [kir.WarpSize]map[kir.Expr][2]int64
	widths map[*kir.Buffer]int64
	worst  map[string]int // for each buffer, how many words of one bank an access has wanted at once
}

func (w *warpWalk) value(lane int, e kir.Expr) int64 {
	x, _ := e.(kir.Index)
	x.EachVar(func(v *kir.Var) {
		if v.Hardware == kir.ThreadX {
			w.lanes[lane][v] = kir.Fixed(int64(lane))
		}
	})
	n, _ := x.Replace(w.lanes[lane]).Constant()
	return n
}

func (w *warpWalk) define(v *kir.Var, value func(lane int) int64) {
	for lane := range w.lanes {
		w.lanes[lane][v] = kir.Fixed(value(lane))
	}
}

func (w *warpWalk) walk(scope kir.Scope) {
	for _, stmt := range scope {
		switch s := stmt.(type) {
		case *kir.Let:
			w.define(s.Var, func(lane int) int64 { return w.value(lane, s.Value) })
			w.access(s, 0)
		case *kir.Swizzle:
			for lane := range w.lanes {
				x, y := w.value(lane, s.X), w.value(lane, s.Y)
				w.pairs[lane][s.Out] = map[kir.SwizzleKind][2]int64{kir.XOR: {x, x ^ y}, kir.Scatter: {(y*8 + x) / 4, x % 4}}[s.Kind]
			}
		case *kir.PairSelect:
			w.define(s.Var, func(lane int) int64 { return w.pairs[lane][s.Pair][strings.Index("xy", s.Half())] })
		case *kir.Allocate:
			w.widths[s.Buffer], _ = kir.Constant(s.Width)
		case *kir.If:
			w.walk(s.Then)
		case *kir.For:
			for trip := range min(w.value(0, s.Stop), 8) {
				w.define(s.Var, func(int) int64 { return trip })
				if w.walk(s.Body); !s.Unroll {
					break
				}
			}
		case *kir.Assign:
			w.access(s, 0)
		case *kir.VectorCopy:
			w.access(s, max(w.widths[kir.BufferOf(s.To)], w.widths[kir.BufferOf(s.Source)])*s.To.Type().Bytes())
		case *kir.WordCopy:
			w.access(s, 4*s.Words)
		case *kir.CpAsync:
			w.access(s, s.Bytes())
		case *kir.LoadMatrix:
			w.access(s, kir.MatrixRowBytes)
		}
	}
}

// access notes conflicts. The hardware serves as many lanes at once as ask for 128 bytes, and at most a warp.
func (w *warpWalk) access(stmt kir.Stmt, bytes int64) {
	stmt.Parts().Inspect(func(e kir.Expr) {
		buffer := kir.BufferOf(e)
		if buffer == nil || buffer.Space != kir.Shared {
			return
		}
		var offset kir.Index
		if element, ok := e.(*kir.Element); ok {
			offset = element.Offset
		} else {
			offset = e.(*kir.Address).Offset
		}
		words := max(bytes, buffer.Elem.Bytes(), 4) / 4
		var banks [32][]int64
		for lane := range w.lanes {
			if int64(lane)*words%32 == 0 {
				banks = [32][]int64{}
			}
			for i := range words {
				word := w.value(lane, offset)*buffer.Elem.Bytes()/4 + i
				if bank := &banks[word%32]; !slices.Contains(*bank, word) {
					*bank = append(*bank, word)
					w.worst[buffer.Name] = max(w.worst[buffer.Name], len(*bank))
				}
			}
		}
	})
}

func TestMatmulTilesHaveNoBankConflicts(t *testing.T) {
	cases := []contraction{matmul("mk nk mn", "i8", "i32", 4096, 4096, 4096)}
	for _, layout := range []string{"mk kn mn", "mk nk mn", "km kn mn", "km nk mn"} {
		cases = append(cases, matmul(layout, "f16", "f32", 4096, 4096, 4096), matmul(layout, "f16", "f32", 256, 256, 256), matmul(layout, "f32", "f32", 4096, 4096, 4096))
	}
	for _, c := range cases {
		w := warpWalk{widths: map[*kir.Buffer]int64{}, worst: map[string]int{}}
		for lane := range w.lanes {
			w.lanes[lane], w.pairs[lane] = map[*kir.Var]kir.Index{}, map[kir.Expr][2]int64{}
		}
		w.walk(firstKernel(t, c, "sm_90").Body)
		if got := fmt.Sprint(w.worst); got != "map[lhs_tile:1 rhs_tile:1 sums_tile:1]" {
			t.Errorf("%v: the most words from one bank are %s", c, got)
		}
	}
}
