package translate

import (
	"cmp"
	"maps"

	"irls/internal/ir"
	"irls/lower/internal/scalar"
)

// A place is a set of the kinds of code that an op can be in.
type place uint8

const (
	onHost     place = 1 << iota
	inLaunch         // the body of a gpu.launch
	inStage          // the body of a structured op
	inFunction       // a scalar function, which both host and device may call

	anywhere = onHost | inLaunch | inStage | inFunction
)

// A role says how an op on the host relates to the segment around it.
type role uint8

const (
	wall    role = iota // needs all that came before it done, and its tensor operands in memory
	passive             // touches no element, so it can run before the segment's kernels
	view                // a Free stage
	staged              // any other stage
)

// A rule says how to translate an op.
type rule struct {
	run    func(*frame, *ir.Op)
	role   role
	places place
}

// buffers is where memrefs can be written.
const buffers = onHost | inLaunch

var rules = map[string]rule{}

// addRules is for init functions: rules call the walker that reads them, so they cannot be a variable's initializer.
func addRules(more map[string]rule) { maps.Copy(rules, more) }

func init() {
	addRules(map[string]rule{
		"arith.constant":      {(*frame).constant, passive, anywhere},
		"index.constant":      {(*frame).constant, passive, anywhere},
		"index.bool.constant": {(*frame).constant, passive, anywhere},
		"affine.apply":        {(*frame).affineApply, passive, anywhere},
		"affine.min":          {(*frame).affineApply, passive, anywhere},
		"affine.max":          {(*frame).affineApply, passive, anywhere},

		"affine.for":   {(*frame).affineFor, wall, anywhere},
		"affine.if":    {(*frame).affineIf, wall, anywhere},
		"affine.load":  {(*frame).load, wall, buffers | inStage},
		"affine.store": {(*frame).store, wall, buffers},

		// Not in a scalar function, which the host might run.
		"affine.parallel": {(*frame).parallel, wall, buffers | inStage},
		"scf.parallel":    {(*frame).parallel, wall, buffers | inStage},
		"scf.forall":      {(*frame).parallel, wall, buffers | inStage},

		"scf.for":   {(*frame).forLoop, wall, anywhere},
		"scf.if":    {(*frame).branch, wall, anywhere},
		"scf.while": {(*frame).whileLoop, wall, anywhere},
		"func.call": {(*frame).callOrDraw, wall, anywhere},

		"vector.print": {(*frame).print, wall, onHost},
	})
}

// ruleFor returns the rule for a valid op. Its run is nil if there is none.
func ruleFor(op *ir.Op) rule {
	if r, ok := typedRule(op); ok {
		return r
	}
	if r := chosenRule(op); r.run != nil {
		return r
	}
	onTensors := len(op.Results) > 0 && op.Results[0].Type.IsTensor()
	r, listed := rules[op.Name]
	switch {
	case op.Name == "arith.constant" && onTensors:
		return tensorConstantRule(op)
	case listed:
		return r
	case scalar.Knows(op.Name) && onTensors:
		return rule{(*frame).elementwise, staged, onHost}
	case scalar.Knows(op.Name):
		return rule{(*frame).scalarOp, passive, anywhere}
	case isStructured(op):
		return structuredRule(op)
	}
	return rule{}
}

// roleOf returns the role of any statement, however broken.
func (u *unit) roleOf(op *ir.Op) role {
	if op.Kind != ir.OpStmt || !u.program.Valid(op) {
		return wall
	}
	return ruleFor(op).role
}

// advice says what to write instead of some ops that have no rule.
var advice = map[string]string{
	"affine.dma_start": "write it as a memref.copy between subviews",
	"memref.dma_start": "write it as a memref.copy between subviews",
	"cf":               "`mlir-opt --lift-cf-to-scf` turns branches into ops that can",
	"linalg":           "write it as a linalg.generic",
}

var placeNames = map[place]string{
	onHost: "outside a kernel", inLaunch: "inside a gpu.launch, gpu.func or parallel loop", inStage: "inside the body of a tensor or linalg op",
	inFunction: "inside the region of a reduction",
}

func refuseUnknown(op *ir.Op) {
	dialect := ir.DialectOf(op.Name)
	if op.Def == nil {
		refuse(op, "%s cannot be exported: irls does not know the %s dialect; lower it to linalg first", op.Name, dialect)
	}
	if op.Has(ir.Imported) {
		refuse(op, "%s cannot be exported: a dialect file does not say what its ops compute; lower it to linalg first", op.Name)
	}
	if instead := cmp.Or(advice[op.Name], advice[dialect]); instead != "" {
		refuse(op, "%s cannot be exported yet; %s", op.Name, instead)
	}
	refuse(op, "%s cannot be exported yet", op.Name)
}
