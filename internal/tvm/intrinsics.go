package tvm

import (
	"regexp"
	"strconv"
	"strings"

	"irls/internal/ir"
)

// Intrinsic is an LLVM intrinsic or a GLSL instruction that CUDA has a way to do.
type Intrinsic struct {
	// Does is the core op that means the same, or else a word without a dot that lowering knows.
	Does     string
	Domain   Domain
	Arity    int  // of the operands, which all have the result's type
	Flagged  bool // an i1 that is ignored follows them
	OnDevice bool // only
	id       int64
}

// Domain is the types that an intrinsic works on.
type Domain uint8

// The domains.
const (
	Nothing   Domain = iota // it has no operand and no result
	Condition               // an i1, and no result
	Floats                  // or vectors of them, as for the next two
	Integers
	Words      // of 32 bits
	Coordinate // no operand, and an i32 result
)

// HasEffects reports whether the intrinsic is run for what it does, and has no result.
func (i Intrinsic) HasEffects() bool { return i.Domain <= Condition }

// LLVM and GLSL hold the intrinsics by name.
var LLVM, GLSL = intrinsics()

func intrinsics() (llvm, glsl map[string]Intrinsic) {
	llvm, glsl = map[string]Intrinsic{}, map[string]Intrinsic{}
	// A row is what is done, and then the names for it: LLVM's without their prefix, and GLSL's with their id.
	add := func(shape Intrinsic, rows ...string) {
		for _, row := range rows {
			words := strings.Fields(row)
			shape.Does = words[0]
			for _, name := range words[1:] {
				if name, id, isGLSL := strings.Cut(name, "="); isGLSL {
					shape.id, _ = strconv.ParseInt(id, 10, 64)
					glsl[name] = shape
				} else {
					llvm["llvm."+name] = shape
				}
			}
		}
	}
	add(Intrinsic{Domain: Floats, Arity: 1},
		"math.sqrt sqrt Sqrt=31", "math.sin sin Sin=13", "math.cos cos Cos=14", "math.tan tan Tan=15",
		"math.asin asin Asin=16", "math.acos acos Acos=17", "math.atan atan Atan=18",
		"math.sinh sinh Sinh=19", "math.cosh cosh Cosh=20", "math.tanh tanh Tanh=21",
		"math.asinh Asinh=22", "math.acosh Acosh=23", "math.atanh Atanh=24",
		"math.exp exp Exp=27", "math.exp2 exp2 Exp2=29", "exp10 exp10", "math.log log Log=28", "math.log2 log2 Log2=30", "math.log10 log10",
		"math.floor floor Floor=8", "math.ceil ceil Ceil=9", "math.trunc trunc Trunc=3", "math.round round Round=1", "math.absf fabs FAbs=4",
		"math.roundeven rint nearbyint roundeven RoundEven=2", "math.rsqrt InverseSqrt=32", "fract Fract=10")
	add(Intrinsic{Domain: Floats, Arity: 2},
		"math.powf pow Pow=26", "math.atan2 atan2 Atan2=25", "math.copysign copysign",
		"arith.minnumf minnum FMin=37 NMin=79", "arith.maxnumf maxnum FMax=40 NMax=80")
	add(Intrinsic{Domain: Floats, Arity: 3}, "fma fma fmuladd Fma=50", "clamp FClamp=43", "mix FMix=46")
	add(Intrinsic{Domain: Integers, Arity: 1}, "math.absi SAbs=5", "math.ctpop ctpop", "reverse_bits bitreverse", "reverse_bytes bswap")
	add(Intrinsic{Domain: Integers, Arity: 1, Flagged: true}, "math.absi abs", "math.ctlz ctlz", "math.cttz cttz")
	add(Intrinsic{Domain: Integers, Arity: 2},
		"arith.minsi smin SMin=39", "arith.maxsi smax SMax=42", "arith.minui umin UMin=38", "arith.maxui umax UMax=41", "expect expect")
	add(Intrinsic{Domain: Integers, Arity: 3}, "clamp_signed SClamp=45", "clamp_unsigned UClamp=44")
	add(Intrinsic{Domain: Words, Arity: 1}, "lowest_one FindILsb=73", "highest_one FindUMsb=75", "highest_unlike_sign FindSMsb=74")
	add(Intrinsic{Domain: Condition, Arity: 1}, "assume assume")
	add(Intrinsic{}, "trap trap")
	add(Intrinsic{OnDevice: true},
		"gpu.barrier nvvm.barrier0", "fence_block nvvm.membar.cta", "fence_device nvvm.membar.gl", "fence_system nvvm.membar.sys")
	for op, register := range map[string]string{"gpu.thread_id": "tid", "gpu.block_dim": "ntid", "gpu.block_id": "ctaid", "gpu.grid_dim": "nctaid"} {
		for _, axis := range []string{".x", ".y", ".z"} {
			add(Intrinsic{Domain: Coordinate, OnDevice: true}, op+" nvvm.read.ptx.sreg."+register+axis)
		}
	}
	return llvm, glsl
}

// IntrinsicOf returns what an op calls, if it is a call of an intrinsic that has a meaning in CUDA.
func IntrinsicOf(op *ir.Stmt) (intrinsic Intrinsic, ok bool) {
	switch op.Name {
	case "tir.call_llvm_intrin", "tir.call_llvm_pure_intrin":
		name, _ := SplitOverload(op.Text("name"))
		intrinsic, ok = LLVM[name]
	case "tir.call_spirv_pure_glsl450":
		intrinsic, ok = GLSL[GLSLName(op)]
	}
	return intrinsic, ok
}

// GLSLName returns the instruction that an op names or numbers; "" for a number that is not in [GLSL].
func GLSLName(op *ir.Stmt) string {
	if op.Attr("name") != nil {
		return op.Text("name")
	}
	for name, intrinsic := range GLSL {
		if intrinsic.id == op.Int("id") {
			return name
		}
	}
	return ""
}

var overload = regexp.MustCompile(`(\.(v\d+)?([ifp]\d+|bf16))*$`)

// SplitOverload cuts an LLVM name before the types that end it: "llvm.abs" and ".v4i32".
func SplitOverload(name string) (base, suffix string) {
	suffix = overload.FindString(name)
	return strings.TrimSuffix(name, suffix), suffix
}

// OverloadSuffix spells a number or a 1-D vector as the name of an LLVM intrinsic does.
func OverloadSuffix(t *ir.Type) string {
	suffix := "."
	if t.IsVector() {
		suffix, t = ".v"+strconv.FormatInt(t.Shape[0], 10), t.Elem
	}
	if t.IsFloat() {
		return suffix + t.String()
	}
	return suffix + "i" + strconv.Itoa(t.Width)
}
