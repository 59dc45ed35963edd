package lower_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"irls/internal/diag"
	"irls/internal/judge"
	"irls/internal/workspace"
)

// legalProducts has a line for each shape: the inputs, the sums, the shape, a lane's elements of A, B and C,
// the first architecture, and for a sparse form the number of selectors.
const legalProducts = `f16 f16,f32 m8n8k4 4/4/8 70 0
f16 f16,f32 m16n8k8 4/2/4 75 0
f16 f16,f32 m16n8k16 8/4/4 80 0
bf16 f32 m16n8k8 4/2/4 80 0
bf16 f32 m16n8k16 8/4/4 80 0
tf32 f32 m16n8k4 2/1/4 80 0
tf32 f32 m16n8k8 4/2/4 80 0
f64 f64 m8n8k4 1/1/2 80 0
s8,u8 s32 m8n8k16 4/4/2 75 0
s8,u8 s32 m16n8k16 8/4/4 80 0
s8,u8 s32 m16n8k32 16/8/4 80 0
s4,u4 s32 m8n8k32 8/8/2 75 0
s4,u4 s32 m16n8k32 16/8/4 80 0
s4,u4 s32 m16n8k64 32/16/4 80 0
b1 s32 m8n8k128 32/32/2 75 0
b1 s32 m16n8k128 64/32/4 80 0
b1 s32 m16n8k256 128/64/4 80 0
e4m3,e5m2 f32 m16n8k32 16/8/4 89 0
f16 f16,f32 m16n8k16 4/4/4 80 4
f16 f16,f32 m16n8k32 8/8/4 80 2
bf16 f32 m16n8k16 4/4/4 80 4
bf16 f32 m16n8k32 8/8/4 80 2
tf32 f32 m16n8k8 2/2/4 80 4
tf32 f32 m16n8k16 4/4/4 80 2
s8,u8 s32 m16n8k32 8/8/4 80 2
s8,u8 s32 m16n8k64 16/16/4 80 1
s4,u4 s32 m16n8k64 16/16/4 80 2
s4,u4 s32 m16n8k128 32/32/4 80 1
e4m3,e5m2 f32 m16n8k64 16/16/4 89 1`

// An mmaForm is one use of mma.sync or mma.sp.sync.
type mmaForm struct {
	m, n, k          int
	aLayout, bLayout string
	a, b, c          string
	saturates        bool
	bitOp            string
	sparse           bool
	selector         int
}

type legalMmaForm struct {
	mmaForm
	counts        [3]int
	sm, selectors int
}

func legalMmaForms(t *testing.T) (all []legalMmaForm) {
	for line := range strings.Lines(legalProducts) {
		var inputs, sums string
		in := legalMmaForm{mmaForm: mmaForm{aLayout: "row", bLayout: "col"}}
		if _, err := fmt.Sscanf(line, "%s %s m%dn%dk%d %d/%d/%d %d %d", &inputs, &sums, &in.m, &in.n, &in.k,
			&in.counts[0], &in.counts[1], &in.counts[2], &in.sm, &in.selectors); err != nil {
			t.Fatal(err)
		}
		in.sparse = in.selectors > 0
		for in.a = range strings.SplitSeq(inputs, ",") {
			for in.b = range strings.SplitSeq(inputs, ",") {
				for in.c = range strings.SplitSeq(sums, ",") {
					all = append(all, in.variants()...)
				}
			}
		}
	}
	return all
}

func (in legalMmaForm) variants() (all []legalMmaForm) {
	switch other := in; {
	case in.a == "b1":
		in.bitOp, other.bitOp, other.sm = "xor", "and", 80
		return append(all, in, other)
	case in.isFourfold():
		for _, layouts := range []string{"rowcol", "rowrow", "colcol", "colrow"} {
			in.aLayout, in.bLayout = layouts[:3], layouts[3:]
			all = append(all, in)
		}
		return all
	}
	for in.selector = range max(in.selectors, 1) {
		other := in
		other.saturates = true
		if all = append(all, in); in.c == "s32" {
			all = append(all, other)
		}
	}
	return all
}

func (in mmaForm) isFourfold() bool { return in.a == "f16" && in.m == 8 }

// op spells the instruction on some operands, each a buffer, an offset and the buffer's type.
func (in mmaForm) op(operands [][3]string) string {
	name, more := "ptx_mma", fmt.Sprint(", saturate = ", in.saturates)
	if in.bitOp != "" {
		more += fmt.Sprintf(", bit_op = %q", in.bitOp)
	}
	if in.sparse {
		name, more = "ptx_mma_sp", more+fmt.Sprint(", sparse_selector = ", in.selector)
	}
	var values, types []string
	for _, o := range operands {
		values, types = append(values, o[0], o[1]), append(types, o[2], "index")
	}
	return fmt.Sprintf(`tir.%s(%s) {shape = "m%dn%dk%d", a_layout = %q, b_layout = %q, a_dtype = %q, b_dtype = %q, c_dtype = %q%s} : (%s) -> ()`,
		name, strings.Join(values, ", "), in.m, in.n, in.k, in.aLayout, in.bLayout, in.a, in.b, in.c, more, strings.Join(types, ", "))
}

// neighbour returns the instruction with one thing changed at random.
func (in mmaForm) neighbour(random *rand.Rand) mmaForm {
	other := slices.Sorted(maps.Keys(dtypes))[random.IntN(len(dtypes))]
	[]func(){
		func() { in.k *= 2 }, func() { in.k /= 2 }, func() { in.m = 24 - in.m }, func() { in.n = 16 },
		func() { in.a = other }, func() { in.b = other }, func() { in.c = other }, func() { in.a, in.b = other, other },
		func() { in.aLayout = "col" }, func() { in.bLayout = "row" }, func() { in.saturates = true },
		func() { in.bitOp = map[string]string{"": "xor"}[in.bitOp] }, func() { in.sparse, in.selector = !in.sparse, 0 }, func() { in.selector++ },
	}[random.IntN(14)]()
	return in
}

// ptx spells the instruction with as many registers as its shape and types would take.
func (in mmaForm) ptx() string {
	registers := func(elements int, t string, isSum bool) string {
		name, bits := "r", 32
		if in.isFourfold() {
			elements *= 4
		}
		if t == "f64" {
			name, bits = "d", 64
		} else if t == "f32" && isSum {
			name = "f"
		}
		return "{" + name + strings.Repeat(", "+name, max(elements*dtypes[t].bits/32/bits, 1)-1) + "}"
	}
	opcode, kept, more := "mma.sync.aligned", in.k, ""
	if in.sparse {
		opcode, kept, more = "mma.sp.sync.aligned", in.k/2, fmt.Sprint(", r, ", in.selector)
	}
	opcode += fmt.Sprintf(".m%dn%dk%d.%s.%s%s.%s.%s.%s.%[7]s", in.m, in.n, in.k, in.aLayout, in.bLayout, map[bool]string{true: ".satfinite"}[in.saturates], in.c, in.a, in.b)
	if in.bitOp != "" {
		opcode += "." + in.bitOp + ".popc"
	}
	return fmt.Sprintf("%s %s, %s, %s, %[2]s%[5]s;", opcode, registers(in.m*in.n, in.c, true), registers(in.m*kept, in.a, false), registers(in.k*in.n, in.b, false), more)
}

// slipsPastPtxas reports whether ptxas may take a form that the dialect lacks: one of the newer ones for
// 8-bit floats, or one that its own manual forbids.
func (in mmaForm) slipsPastPtxas() bool {
	return in.a[0] == 'e' && (in.c == "f16" || in.k == 16) ||
		dtypes[in.a].bits == 4 && in.bitOp != "" || in.a == "f16" && in.c == "f32" && in.k == 32 && in.selector > 1
}

var ptxasError = regexp.MustCompile(`line (\d+); (?:error|fatal) +: (.*)`)

// ptxasRefusals returns a complaint for each instruction that ptxas has one about.
func ptxasRefusals(t *testing.T, arch string, all []mmaForm) map[int]string {
	path := filepath.Join(t.TempDir(), "forms.ptx")
	text := ".version 8.5\n.target " + arch + "\n.entry all() { .reg .b32 r; .reg .f32 f; .reg .f64 d;\n"
	head := strings.Count(text, "\n")
	for _, in := range all {
		text += in.ptx() + "\n"
	}
	if err := os.WriteFile(path, []byte(text+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ptxas := filepath.Join(filepath.Dir(judge.Path(t, "nvcc")), "ptxas")
	log, _ := exec.CommandContext(t.Context(), ptxas, "-arch="+arch, "-o", path+".cubin", path).CombinedOutput() // It must fail.
	refusals := map[int]string{}
	for _, match := range ptxasError.FindAllStringSubmatch(string(log), -1) {
		line, _ := strconv.Atoi(match[1])
		refusals[line-head-1] = match[2]
	}
	return refusals
}

// irlsRefusals is [ptxasRefusals] for the checker, whose warnings count.
func irlsRefusals(arch string, all []mmaForm) map[int]string {
	text := "gpu.module @m { gpu.func @f() kernel { %c0 = arith.constant 0 : index "
	buffer := func(elem string) [3]string { return [3]string{"%" + elem, "%c0", "memref<64x" + elem + ">"} }
	for elem := range strings.FieldsSeq("i8 i32 f16 bf16 f32 f64 f8E4M3FN f8E5M2") {
		text += fmt.Sprintf("%%%s = memref.alloca() : %s ", elem, buffer(elem)[2])
	}
	for _, in := range all {
		operands := [][3]string{buffer("i32"), buffer("i32"), buffer(dtypes[in.c].elem)}
		if in.sparse {
			operands = append(operands, buffer("i32"))
		}
		text += "\n" + in.op(operands)
	}
	document, refusals := workspace.Open(text+"\ngpu.return } }"), map[int]string{}
	for _, d := range document.DiagnosticsFor(arch) {
		if line, _ := document.Text().Position(d.Span.Start); d.Severity <= diag.Warning {
			refusals[int(line)-1] = d.Message
		}
	}
	return refusals
}

func TestPtxasRefusesTheSameMmaForms(t *testing.T) {
	t.Parallel()
	random, first := rand.New(rand.NewPCG(7, 1)), map[mmaForm]int{}
	var all []mmaForm
	for _, in := range legalMmaForms(t) {
		all, first[in.mmaForm] = append(all, in.mmaForm), in.sm
		for range 4 {
			if other := in.neighbour(random); !other.slipsPastPtxas() && (other.sparse || other.selector == 0) {
				all = append(all, other)
			}
		}
	}
	for _, sm := range []int{75, 80, 86, 89} {
		arch := fmt.Sprint("sm_", sm)
		theirs, ours := ptxasRefusals(t, arch, all), irlsRefusals(arch, all)
		for i, in := range all {
			if legal := first[in] > 0 && first[in] <= sm; (theirs[i] == "") != legal || (ours[i] == "") != legal {
				t.Errorf("%s: %s\n\tlegal: %t; ptxas: %q; irls: %q", arch, in.ptx(), legal, theirs[i], ours[i])
			}
		}
	}
}
