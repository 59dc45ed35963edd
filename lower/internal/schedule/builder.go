package schedule

import (
	"slices"

	"irls/internal/kir"
	"irls/lower/internal/fusion"
)

// A builder writes the code for elements of tensors on demand. It computes each element once,
// in the outermost scope where its coordinates are known.
type builder struct {
	Job
	kernel *kir.Kernel
	frames []*frame
	origin kir.Origin // of the stage being computed

	counter kir.Type          // of serial loop variables
	own     map[*kir.Var]bool // the variables of the kernel; any other in an index is the host's
	reaches []kir.Index       // what the offsets can come to

	vectors
	sweeps      []*sweep
	keepsValues bool // values stay in registers from one sweep to the next
}

// A frame is an open scope.
type frame struct {
	scope *kir.Scope
	vars  []*kir.Var // that it defines
	fence bool       // it is conditional, so nothing may be moved out of it
	sweep *sweep     // whose body it is
	known map[*fusion.Tensor][]*known
}

// known is an element that has been computed or loaded.
type known struct {
	position kir.Index
	value    kir.Expr
}

func newBuilder(job Job, family kir.Family, counter kir.Type) *builder {
	one := kir.Fixed(1)
	kernel := &kir.Kernel{
		Origin: job.origin(), Name: job.Name, Family: family,
		Grid: [3]kir.Index{one, one, one}, Block: [3]kir.Index{one, one, one},
	}
	return &builder{
		Job: job, kernel: kernel, origin: kernel.Origin, counter: counter,
		frames: []*frame{{scope: &kernel.Body}}, own: map[*kir.Var]bool{},
	}
}

func (b *builder) top() *frame { return b.frames[len(b.frames)-1] }

func (b *builder) add(stmts ...kir.Stmt) { b.top().scope.Add(stmts...) }

func (b *builder) within(f *frame, build func()) {
	b.frames = append(b.frames, f)
	build()
	b.frames = b.frames[:len(b.frames)-1]
}

// coordinate returns a new variable that stays below limit, unless that is zero.
func (b *builder) coordinate(name string, t kir.Type, limit kir.Index) *kir.Var {
	v := &kir.Var{Name: name, Of: t, Natural: true, Limit: limit}
	b.own[v] = true
	return v
}

// constant returns a new compile-time parameter.
func (b *builder) constant(name string) kir.Index {
	v := b.coordinate(name, kir.I32, kir.Index{})
	b.kernel.Constants = append(b.kernel.Constants, v)
	return v.Index()
}

func (b *builder) let(v *kir.Var, value kir.Expr) *kir.Var {
	b.add(&kir.Let{Origin: b.origin, Var: v, Value: value})
	return v
}

func (b *builder) assign(to, value kir.Expr) {
	b.add(&kir.Assign{Origin: b.origin, To: to, Value: value})
}

// from makes origin that of the statements that build adds.
func (b *builder) from(origin kir.Origin, build func()) {
	outer := b.origin
	b.origin = origin
	build()
	b.origin = outer
}

// element returns the value of t at some coordinates, as something cheap to read again.
func (b *builder) element(t *fusion.Tensor, at []kir.Index) (value kir.Expr) {
	at = b.Sizes.All(at)
	b.reach(b.Sizes.Count(t))
	if t.IsFree() {
		b.kernel.Origin = b.kernel.With(t.Stage.Origin.Line)
		b.from(b.origin.With(t.Stage.Origin.Line), func() { value = b.throughFree(t, at) })
		return value
	}
	position := kir.Flatten(at, b.Sizes.All(t.Sizes))
	if value = b.recall(t, position); value != nil {
		return value
	}
	all := b.frames
	b.frames = slices.Clip(all[:b.outermost(at)+1])
	defer func() { b.frames = all }()

	if !b.computes(t) {
		return b.remember(t, position, b.load(t, at))
	}
	point := t.Stage.PointOf(t, at)
	b.from(t.Stage.Origin, func() {
		values := b.rememberResults(t.Stage, point, b.compute(t.Stage, point))
		value = values[slices.IndexFunc(t.Stage.Outputs, func(o fusion.Output) bool { return o.Tensor == t })]
	})
	return value
}

func (b *builder) throughFree(t *fusion.Tensor, at []kir.Index) kir.Expr {
	point := t.Stage.PointOf(t, at)
	if len(t.Stage.Reads) == 0 {
		return t.Stage.Body(b.top().scope, b.origin, point, nil)[0]
	}
	return b.read(t.Stage.Reads[0], point)
}

func (b *builder) read(read fusion.Read, point []kir.Index) kir.Expr {
	if !read.Peak.Is(0) {
		b.reach(b.Sizes.Of(read.Peak))
	}
	return b.element(read.Tensor, read.At(point))
}

// outermost returns the first frame in which some coordinates mean what they do now.
func (b *builder) outermost(at []kir.Index) int {
	for i, f := range slices.Backward(b.frames) {
		uses := func(x kir.Index) bool { return slices.ContainsFunc(f.vars, x.Uses) }
		if f.fence || slices.ContainsFunc(at, uses) {
			return i
		}
	}
	return 0
}

func (f *frame) find(t *fusion.Tensor, position kir.Index) *known {
	for _, k := range f.known[t] {
		if k.position.Equal(position) {
			return k
		}
	}
	return nil
}

func (b *builder) recall(t *fusion.Tensor, position kir.Index) kir.Expr {
	for _, f := range slices.Backward(b.frames) {
		if k := f.find(t, position); k != nil {
			return k.value
		}
	}
	return b.recallHeld(t, position)
}

// remember notes the value of an element, and returns it as it will be recalled.
func (b *builder) remember(t *fusion.Tensor, position kir.Index, value kir.Expr) kir.Expr {
	f := b.top()
	if b.isLasting() {
		f, value = b.frames[0], b.lasting(t, value)
	}
	if f.known == nil {
		f.known = map[*fusion.Tensor][]*known{}
	}
	f.known[t] = append(f.known[t], &known{position, value})
	return value
}

// rememberResults names the values of a stage after its results, and returns them.
func (b *builder) rememberResults(stage *fusion.Stage, point []kir.Index, values []kir.Expr) []kir.Expr {
	for i, output := range stage.Outputs {
		t := output.Tensor
		if v, ok := values[i].(*kir.Var); (!ok || v.Temporary) && !b.isLasting() {
			values[i] = b.let(b.valueOf(t), values[i])
		}
		values[i] = b.remember(t, kir.Flatten(output.At(point), b.Sizes.All(t.Sizes)), values[i])
	}
	return values
}

// valueOf returns a new variable for an element of t. The name of a stored tensor is its pointer's.
func (b *builder) valueOf(t *fusion.Tensor) *kir.Var {
	if t.View != nil {
		return &kir.Var{Name: t.Name + "_value", Of: t.Elem, Temporary: true}
	}
	return &kir.Var{Name: t.Name, Of: t.Elem}
}

func (b *builder) computes(t *fusion.Tensor) bool { return slices.Contains(b.Group.Stages, t.Stage) }

// place returns an element of a stored tensor.
func (b *builder) place(t *fusion.Tensor, at []kir.Index) *kir.Element {
	view := b.Sizes.View(t.View)
	b.reachAll(view)
	return view.At(b.Sizes.All(at))
}

func (b *builder) load(t *fusion.Tensor, at []kir.Index) kir.Expr {
	source := b.place(t, at)
	if s := b.top().sweep; s != nil {
		return s.load(t, source)
	}
	return b.let(b.valueOf(t), source)
}
