package sketch

import (
	"fmt"
	"strings"

	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/tvm"
)

// earlyReturns says of each op that leaves a function whether it always does.
var earlyReturns = map[string]bool{"tir.ret": true, "tir.tvm_throw_last_error": true, "tir.tvm_check_return": false}

var scopes = map[string]probe.Reach{"warp": probe.Warp, "shared": probe.Block, "shared.dyn": probe.Block, "global": probe.Grid}

// wmmaAlignment is that of the memory of a warp's matrix, in bytes.
const wmmaAlignment = 32

func init() {
	for name, always := range earlyReturns {
		addRule(func(f *frame, op *ir.Op) {
			if f.escape(op); always {
				f.add(&kir.Return{})
			} else {
				f.branch(kir.Ne.Of(f.number(op.In(0)), f.number(op.In(2))), func() { f.add(&kir.Return{}) }, nil)
			}
		}, name)
	}
	addRule(func(*frame, *ir.Op) {}, "tir.prefetch", "tir.tvm_warp_activemask", "tir.texture2d_load", "tir.texture2d_store")
	addRule((*frame).intrinsic, "tir.call_llvm_intrin", "tir.call_llvm_pure_intrin")
	addRules(map[string]func(*frame, *ir.Op){
		"tir.tvm_storage_sync": func(f *frame, op *ir.Op) { f.barrier(op, scopes[op.Text("scope")], true) },
		"tir.if_then_else":     (*frame).ifThenElse,
		"tir.address_of":       (*frame).addressOf,
		"tir.tvm_access_ptr":   (*frame).accessPointer,
		"tir.atomic_add":       func(f *frame, op *ir.Op) { f.touch(f.span(op, probe.Atomic, op.In(0), kir.Index{}, row(kir.Fixed(1)))) },
		"tir.mem_copy":         (*frame).copyBytes,
		"tir.ptx_cp_async":     (*frame).copyLater,
		"tir.ptx_ldmatrix":     (*frame).ldmatrix,
		"tir.mma_store":        (*frame).storeSums,
		"tir.mma_fill": func(f *frame, op *ir.Op) {
			f.touch(f.span(op, probe.Write, op.In(0), f.index(op.In(1)), row(kir.Fixed(op.Int("local_size")))))
		},
		"tir.tvm_load_matrix_sync":  func(f *frame, op *ir.Op) { f.fragmentCopy(op, probe.Read) },
		"tir.tvm_store_matrix_sync": func(f *frame, op *ir.Op) { f.fragmentCopy(op, probe.Write) },
	})
}

func isPointer(t *ir.Type) bool { return t.Name == "tir.handle" }

// ifThenElse runs the ops that only an arm needs, if that is chosen.
func (f *frame) ifThenElse(op *ir.Op) {
	if arms := tvm.ArmsIn(f.Review, op.Block); arms != nil && arms.Of[op] != nil {
		arm := func(i int) func() {
			return func() {
				for _, inner := range arms.Of[op][i].Ops {
					f.sketch(inner)
				}
			}
		}
		f.branch(f.number(op.In(0)), arm(0), arm(1))
	}
	f.arithmetic(op, kir.Select)
}

func (f *frame) addressOf(op *ir.Op) {
	m, point := f.memory(op.In(0)), f.indices(op.Ins()[1:])
	if len(point) == len(m.Strides) {
		f.values[op.Out(0)] = value{memory: m, offset: f.brief(m.At(point).Offset.Minus(m.Offset)), origin: op.In(0)}
	}
}

// accessPointer leaves the bounds to the op that follows the pointer, which knows what it really touches.
func (f *frame) accessPointer(op *ir.Op) {
	v, offset := op.In(0), f.index(op.In(1))
	f.values[op.Out(0)] = value{memory: f.memory(v), offset: offset, origin: v}
	for use := range op.Out(0).Uses() {
		if rules[use.Op.Name] != nil && use.Op.Name != "func.call" {
			return
		}
	}
	f.touch(f.span(op, probe.View, v, offset, row(f.index(op.In(2)))))
}

func (f *frame) copyBytes(op *ir.Op) {
	for _, end := range []struct {
		kind probe.Kind
		v    *ir.Value
	}{{probe.Read, op.In(1)}, {probe.Write, op.In(0)}} {
		count := f.index(op.In(2)).CeilOver(kir.Fixed(max(f.memory(end.v).elem, 1)))
		f.touch(f.span(op, end.kind, end.v, kir.Index{}, row(count)))
	}
}

// alignedRun returns the access of some bytes at the memref and the offset that start at an operand.
func (f *frame) alignedRun(op *ir.Op, kind probe.Kind, operand int, bytes int64) *probe.Access {
	v := op.In(operand)
	s := f.span(op, kind, v, f.index(op.In(operand+1)), row(f.elementsIn(v, bytes)))
	s.Alignment = bytes
	return s
}

func (f *frame) copyLater(op *ir.Op) {
	f.touch(f.alignedRun(op, probe.Read, 2, op.Int("bytes")))
	f.touch(f.alignedRun(op, probe.AsyncWrite, 0, op.Int("bytes")))
}

func (f *frame) ldmatrix(op *ir.Op) {
	const transposesBytes = 5 // operands, with which it reads rows of another shape
	f.loadRows(op, op.Int("num"), func() {
		if len(op.Uses) == transposesBytes {
			f.use(op, op.In(2))
		} else {
			f.touch(f.alignedRun(op, probe.Read, 2, kir.MatrixRowBytes))
		}
	})
	f.touch(f.span(op, probe.Write, op.In(0), f.index(op.In(1)), row(f.elementsIn(op.In(0), 4*op.Int("num")))))
}

func (f *frame) storeSums(op *ir.Op) {
	f.touch(f.span(op, probe.Read, op.In(1), f.index(op.In(2)), row(kir.Fixed(op.Int("n")/2))))
	s := f.span(op, probe.Write, op.In(0), kir.Index{}, tile{kir.Fixed(op.Int("m")), kir.Fixed(op.Int("n")), f.index(op.In(3))})
	s.ByWarp = true
	f.touch(s)
}

// fragmentCopy takes the shape from the fragment's memory space, as in "wmma.matrix_a.m16n16k16.row_major".
func (f *frame) fragmentCopy(op *ir.Op, kind probe.Kind) {
	fragment, v := op.Operands[0].Type, op.In(2)
	space, _ := fragment.Space.(ir.String)
	s := f.vague(op, kind, v)
	if words := strings.Split(string(space), "."); len(words) > 2 && fragment.Elem.Width >= 8 {
		var m, n, k int64
		_, _ = fmt.Sscanf(words[2], "m%dn%dk%d", &m, &n, &k) // The checker has read it.
		shape := map[string][2]int64{"matrix_a": {m, k}, "matrix_b": {k, n}, "accumulator": {m, n}}[words[1]]
		if op.Text("layout") == "col_major" {
			shape[0], shape[1] = shape[1], shape[0]
		}
		s = f.span(op, kind, v, kir.Index{}, tile{kir.Fixed(shape[0]), kir.Fixed(shape[1]), f.index(op.In(3))})
	}
	s.ByWarp, s.Alignment = true, wmmaAlignment
	f.touch(s)
	f.barrier(op, probe.Warp, true)
}

var registers = map[string]kir.Hardware{"tid": kir.ThreadX, "ctaid": kir.BlockX, "ntid": kir.BlockDimX, "nctaid": kir.GridDimX}

func (f *frame) intrinsic(op *ir.Op) {
	name, isRegister := strings.CutPrefix(op.Text("name"), "llvm.nvvm.read.ptx.sreg.")
	register, axis, _ := strings.Cut(name, ".")
	switch i := strings.Index("xyz", axis); {
	case isRegister && registers[register] != 0 && len(axis) == 1 && i >= 0 && len(op.Values) == 1:
		f.define(op.Out(0), f.hardware(registers[register]+kir.Hardware(i)))
	case name == "llvm.nvvm.barrier0":
		f.barrier(op, probe.Block, true)
	default:
		f.opaque(op, false)
	}
}
