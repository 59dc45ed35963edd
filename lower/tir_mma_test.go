package lower_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// places returns the row and column of a lane's element i in each of A, B and C.
func (in mmaForm) places(lane, i int) (a, b, c [2]int) {
	g, t := lane/4, lane%4
	if !in.isFourfold() {
		p := max(1, 32/dtypes[in.a].bits)
		r, e := i/p, i%p
		return [2]int{g + 8*(r%2), p*t + e + 4*p*(r/2)}, [2]int{p*t + e + 4*p*r, g}, [2]int{g + 8*(i/2), 2*t + i%2}
	}
	h := 4 * (lane / 16)
	a = map[string][2]int{"row": {t + h, i}, "col": {i + h, t}}[in.aLayout]
	b = map[string][2]int{"col": {i, t + h}, "row": {t, i + h}}[in.bLayout]
	return a, b, map[string][2]int{"f16": {t + h, i}, "f32": {t&1 + i&2 + h, i&4 + t&2 + i&1}}[in.c]
}

// thinned keeps half of each chunk of A at random, and clears the rest. It returns the kept elements, and
// each lane's metadata. Lanes that the selector leaves out have zeros, which mean nothing.
func (in mmaForm) thinned(random *rand.Rand, a [][]int) (kept [][]int, metadata [32]uint32) {
	bits := dtypes[in.a].bits
	width := map[int]int{32: 2, 16: 4, 8: 4, 4: 8}[bits]
	kept = make([][]int, len(a))
	for row := range a {
		for chunk := range in.k / width {
			order := random.Perm(4)
			columns, code := order[:2], order[0]|order[1]<<2
			switch width {
			case 2:
				columns, code = []int{order[0] % 2}, []int{0x4, 0xE}[order[0]%2]
			case 8:
				columns = []int{2 * order[0], 2*order[0] + 1, 2 * order[1], 2*order[1] + 1}
			}
			sparse := make([]int, width)
			for _, column := range columns {
				sparse[column] = a[row][chunk*width+column]
				kept[row] = append(kept[row], sparse[column])
			}
			copy(a[row][chunk*width:], sparse)
			first := 4*(row%8) + in.selector*in.k/width/4
			if bits >= 16 {
				metadata[first+chunk/4] |= uint32(code) << (16*(row/8) + 4*(chunk%4))
			} else {
				metadata[first+row/8+2*(chunk/8)] |= uint32(code) << (4 * (chunk % 8))
			}
		}
	}
	return kept, metadata
}

// shares returns the elements of all lanes in turn, for A, B and C before and after; and their metadata.
func (in legalMmaForm) shares(random *rand.Rand) (shares [4][]int, metadata []byte) {
	var as, kept, bs [4][][]int
	var words [32]uint32
	for i := range as { // Only a fourfold mmaForm uses more than the last.
		as[i], bs[i] = dtypes[in.a].matrix(random, in.m, in.k), dtypes[in.b].matrix(random, in.k, in.n)
		if kept[i] = as[i]; in.sparse {
			kept[i], words = in.thinned(random, as[i])
		}
	}
	for lane := range 32 {
		product := 3
		if in.isFourfold() {
			product = lane / 4 % 4
		}
		for i := range max(in.counts[0], in.counts[1], in.counts[2]) {
			a, b, c := in.places(lane, i)
			if i < in.counts[0] {
				shares[0] = append(shares[0], kept[product][a[0]][a[1]])
			}
			if i < in.counts[1] {
				shares[1] = append(shares[1], bs[product][b[0]][b[1]])
			}
			if i < in.counts[2] {
				start := random.IntN(9) - 4
				if in.c == "s32" {
					start = []int{start, math.MaxInt32 - 9, math.MinInt32 + 9}[random.IntN(3)]
				}
				shares[2] = append(shares[2], start)
				shares[3] = append(shares[3], sumOfProducts(as[product], bs[product], c[0], c[1], start, in.bitOp == "xor", in.saturates))
			}
		}
		metadata = binary.LittleEndian.AppendUint32(metadata, words[lane])
	}
	return shares, metadata
}

// laneShare loads each lane's part of some bytes, and returns it with its type.
func (p *warpProgram) laneShare(elem string, bytes []byte) (vector, t string) {
	count := len(bytes) / 32 / bytesOfElem(elem)
	at, t := p.def("affine.apply affine_map<(l) -> (%d + l * %d)>(%%lane)", p.input(elem, bytes), count), fmt.Sprintf("vector<%dx%s>", count, elem)
	return p.def("vector.load %%in_%s[%s] : memref<?x%[1]s>, %[3]s", elem, at, t), t
}

// inRegisters is [warpProgram.laneShare] into a local buffer, one word from its start.
func (p *warpProgram) inRegisters(elem string, bytes []byte) [3]string {
	skipped := max(1, 4/bytesOfElem(elem))
	buffer := fmt.Sprintf("memref<%dx%s>", skipped+len(bytes)/32/bytesOfElem(elem), elem)
	local, offset := p.def("memref.alloca() : %s", buffer), p.index(skipped)
	vector, t := p.laneShare(elem, bytes)
	p.do("vector.store %s, %s[%s] : %s, %s", vector, local, offset, buffer, t)
	return [3]string{local, offset, buffer}
}

// inTiles is [warpProgram.laneShare] in the shape that nvgpu wants.
func (p *warpProgram) inTiles(d dtype, values []int, width int) (vector, t string) {
	elem, count := d.elem, len(values)/32
	flat, from := p.laneShare(elem, d.pack(values))
	if d.bits == 4 {
		elem, t = "i4", fmt.Sprintf("vector<%dxi4>", count)
		flat, from = p.def("vector.bitcast %s : %s to %s", flat, from, t), t
	}
	t = fmt.Sprintf("vector<%dx%dx%s>", count/width, width, elem)
	return p.def("vector.shape_cast %s : %s to %s", flat, from, t), t
}

func (in mmaForm) hasNVGPUForm() bool {
	signless := in.a == in.b && strings.Contains("f16 bf16 tf32 f64 s8 s4", in.a)
	return signless && !in.isFourfold() && in.saturates == (in.c == "s32") && in.selector < 2
}

// multiply adds the instruction as a builtin, or as an op of nvgpu.
func (p *warpProgram) multiply(random *rand.Rand, in legalMmaForm, asNVGPU bool) {
	shares, metadata := in.shares(random)
	a, b, c := dtypes[in.a], dtypes[in.b], dtypes[in.c]
	sumType := fmt.Sprintf("vector<%dx%s>", in.counts[2], c.elem)
	var sum string
	if asNVGPU {
		left, leftType := p.inTiles(a, shares[0], max(1, 32/a.bits))
		right, rightType := p.inTiles(b, shares[1], max(1, 32/a.bits))
		start, t := p.inTiles(c, shares[2], 2)
		op, more := fmt.Sprintf("sync(%s, %s, %s)", left, right, start), map[string]string{"tf32": ", tf32Enabled"}[in.a]
		if in.sparse {
			halves, _ := p.laneShare("i16", metadata)
			op, more = "sp."+op+" metadata("+halves+")", more+fmt.Sprintf(", sparsitySelector = %d : i32", in.selector)
		}
		sum = p.def("nvgpu.mma.%s {mmaShape = [%d, %d, %d]%s} : (%s, %s, %s) -> %[8]s", op, in.m, in.n, in.k, more, leftType, rightType, t)
		sum = p.def("vector.shape_cast %s : %s to %s", sum, t, sumType)
	} else {
		packed := []string{"", "i32"}[random.IntN(2)]
		operands := [][3]string{
			p.inRegisters(cmp.Or(packed, a.elem), a.pack(shares[0])), p.inRegisters(map[string]string{"": "i32", "i32": b.elem}[packed], b.pack(shares[1])),
			p.inRegisters(c.elem, c.pack(shares[2])),
		}
		if in.sparse {
			operands = append(operands, p.inRegisters("i32", metadata))
		}
		p.do("%s", in.op(operands))
		sum = p.def("vector.load %s[%s] : %s, %s", operands[2][0], operands[2][1], operands[2][2], sumType)
	}
	at := p.def("affine.apply affine_map<(l) -> (%d + l * %d)>(%%lane)", p.expect(c.elem, shares[3]), in.counts[2])
	p.do("vector.store %s, %%out_%s[%s] : memref<?x%[2]s>, %[4]s", sum, c.elem, at, sumType)
}

// Each is exported for the first architecture that has it, of those that CUDA still has.
func TestEachMmaFormComputesAndAssembles(t *testing.T) {
	for _, sm := range []int{75, 80, 89} {
		t.Run(fmt.Sprint(sm), func(t *testing.T) {
			t.Parallel()
			p, random, count := newWarpProgram(), rand.New(rand.NewPCG(7, uint64(sm))), 0
			for _, in := range legalMmaForms(t) {
				if max(in.sm, 75) != sm {
					continue
				}
				count++
				if p.multiply(random, in, false); in.hasNVGPUForm() {
					count++
					p.multiply(random, in, true)
				}
			}
			if got := strings.Count(p.check(t, sm), "MMA"); got < count {
				t.Errorf("%d matrix instructions for %d ops", got, count)
			}
		})
	}
}
