package translate

import (
	"slices"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// A frame translates the code of one function, or of one region that runs on the device.
type frame struct {
	*function
	place  place
	outer  *frame // whose values the region may use
	values map[*ir.Value]value
	scope  *kir.Scope

	segment *segment    // on the host
	stage   *stagePoint // in the body of a stage
	trip    *trip       // in the kernel of a host loop
	exit    []slot      // for the results of a function that a kernel has taken in, if it has an early exit
	skipped []*ir.Op    // the combiners of that body, which the schedule applies itself

	nest       laneNest
	arrayBytes int64
	arrivals   map[arrival]*vector
	sent       map[*ir.Value]parcel // in the outermost frame of a kernel
}

// A value is what an SSA value has become. Exactly one field is set.
type value struct {
	scalar kir.Expr // cheap to read again
	tensor *fusion.Tensor
	memref *kir.View
	vector *vector
}

func (f *frame) inner(where place, scope *kir.Scope) *frame {
	return &frame{function: f.function, place: where, outer: f, values: map[*ir.Value]value{}, scope: scope}
}

// region translates a region into a scope, and leaves each terminator that ends it to finish.
func (f *frame) region(region *ir.Region, scope *kir.Scope, finish func(terminator *ir.Op)) {
	if len(region.Blocks) > 1 {
		if !slices.Contains([]string{"scf.execute_region", "gpu.launch", "gpu.func"}, region.Owner.Name) {
			refuse(region.Owner, "%s cannot be exported with several blocks; %s", region.Owner.Name, advice["cf"])
		}
		f.into(scope, func() { f.blocks(region, scope, finish) })
	} else {
		f.block(region, scope, finish)
	}
	if isDeviceBody(region.Owner) && earlyExit(region.Owner) != nil {
		scope.DropUnreachable()
	}
}

func (f *frame) block(region *ir.Region, scope *kir.Scope, finish func(terminator *ir.Op)) {
	outer := f.scope
	f.scope = scope
	ops := region.Entry().Ops()
	if len(ops) == 0 {
		refuse(region.Owner, "%s has an empty block", region.Owner.Name)
	}
	for _, op := range ops[:len(ops)-1] {
		if !slices.Contains(f.skipped, op) {
			f.advance(op)
		}
	}
	f.flush()
	terminator := ops[len(ops)-1]
	if !isEnd(terminator) {
		refuseUnknown(terminator)
	}
	f.checkValid(terminator)
	f.end(terminator, finish)
	f.scope = outer
}

var terminators = map[string]bool{
	"func.return": true, "scf.yield": true, "scf.condition": true, "linalg.yield": true, "tensor.yield": true, "gpu.terminator": true,
	"gpu.return": true, "gpu.yield": true,
	"affine.yield": true, "scf.reduce": true, "scf.reduce.return": true, "scf.forall.in_parallel": true,
	"cf.br": true, "cf.cond_br": true, "cf.switch": true,
}

// advance translates the next op of a block.
func (f *frame) advance(op *ir.Op) {
	if err := f.ctx.Err(); err != nil {
		panic(interruption{err})
	}
	if f.place == onHost && f.startsSegment(op) {
		f.flush()
	}
	if !f.isInArm(op) {
		f.translate(op)
	}
}

func (f *frame) translate(op *ir.Op) {
	if op.Def == nil {
		refuseUnknown(op)
	}
	f.checkValid(op)
	f.checkExportable(op)
	r, chosen := typedRule(op)
	if !chosen {
		checkCarried(op)
	}
	if f.trip != nil && !allocatesVectors(op) && f.inTrip(op) {
		return
	}
	if f.place == onHost && f.loopAsKernel(op) {
		return
	}
	if !chosen {
		r = generalRule(op)
	}
	if r.run == nil {
		refuseUnknown(op)
	}
	if r.places&f.place == 0 {
		refuse(op, "%s cannot be exported %s", op.Name, placeNames[f.place])
	}
	if !chosen {
		checkTypes(op)
	}
	r.run(f, op)
}

func generalRule(op *ir.Op) rule {
	if r, ok := laneRule(op); ok {
		return r
	}
	return ruleFor(op)
}

func (f *frame) checkValid(op *ir.Op) {
	if !f.program.Valid(op) {
		refuse(op, "%s has an error", op.Name)
	}
	for i, operand := range op.Operands {
		if op.In(i) == nil || typeOf(op.In(i)) != operand.Type {
			refuse(op, "the type of %s is not certain", operand)
		}
	}
}

// origin returns the origin for what op becomes. In a fused kernel, the stage explains it best.
func (f *frame) origin(op *ir.Op) kir.Origin {
	if f.stage != nil {
		return f.stage.origin.With(f.line(op))
	}
	return kir.Origin{Line: f.line(op)}
}

func (f *frame) add(stmts ...kir.Stmt) { f.scope.Add(stmts...) }

// into puts what translate adds into another scope.
func (f *frame) into(scope *kir.Scope, translate func()) {
	outer := f.scope
	f.scope = scope
	defer func() { f.scope = outer }()
	translate()
}

func (f *frame) value(v *ir.Value) value {
	if known, ok := f.values[v]; ok {
		return known
	}
	if f.outer != nil {
		return f.outer.value(v)
	}
	if t := typeOf(v); f.partial && (hasLanes(t) || holdsVectors(t)) && (f.roleOf(v.Op) != passive || f.recalls >= mostRecalls-1) {
		f.values[v] = f.unknownVector(v)
		return f.values[v]
	}
	return f.recall(v)
}

func (f *frame) scalar(v *ir.Value) kir.Expr {
	known := f.value(v)
	if known.vector != nil {
		refuse(v.Op, "%s is used where only a scalar can be exported", v.Name())
	}
	return known.scalar
}

func (f *frame) scalars(values []*ir.Value) []kir.Expr {
	exprs := make([]kir.Expr, len(values))
	for i, v := range values {
		exprs[i] = f.scalar(v)
	}
	return exprs
}

// define gives a scalar its value, under its own name unless it has one already.
func (f *frame) define(v *ir.Value, e kir.Expr) {
	if x, ok := e.(kir.Index); ok {
		if n, fixed := x.Constant(); fixed {
			e = kir.Int(kir.I64, n)
		} else if variable := x.Var(); variable != nil && f.place != inStage {
			e = variable
		}
	}
	variable, isVar := e.(*kir.Var)
	_, isText := e.(kir.String)
	if _, isConst := e.(kir.Const); !isConst && !isText && (!isVar || variable.Hardware != 0) {
		e = f.let(v.Op, nameOf(v), elemType(v), e)
	}
	f.values[v] = value{scalar: e}
}

func (f *frame) let(at *ir.Op, name string, t kir.Type, e kir.Expr) *kir.Var {
	v := &kir.Var{Name: name, Of: t, Temporary: isNumbered(name), Value: e}
	scalar.Bound(v, e)
	f.noteEvenness(v, e)
	if f.stage != nil {
		f.stage.own[v] = true
	}
	f.add(&kir.Let{Origin: f.origin(at), Var: v, Value: e})
	return v
}

func (f *frame) require(at *ir.Op, condition kir.Expr) {
	if !kir.Is(condition, kir.True) && f.place == onHost {
		f.add(&kir.Require{Origin: f.origin(at), Cond: condition})
	}
}
