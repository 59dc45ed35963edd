package kir

import (
	"errors"
	"fmt"
	"slices"
)

// Form says how far lowering has come, and so what [Verify] may demand. Each includes those before it.
type Form uint8

// The forms.
const (
	Scheduled    Form = iota
	Placed            // each buffer has its memory, and the host touches only Managed elements
	Synchronized      // and only while no work is pending
)

// A fault travels from where the verifier finds it to [Verify].
type fault struct{ error }

// verifier walks one function.
type verifier struct {
	form    Form
	fn      *Func
	kernel  *Kernel // nil on the host
	stmt    Stmt
	placed  map[Stmt]bool
	visible map[any]bool // variables and buffers
	defined []any        // the same, in order, so that leaving a scope can forget its own
	globals map[*Buffer]*Allocate
	threads // facts about the current kernel
}

// Verify returns the first broken rule in m, which is a bug in whatever made it.
func Verify(m *Module, form Form) error {
	for _, f := range m.Funcs {
		v := &verifier{form: form, fn: f, placed: map[Stmt]bool{}, visible: map[any]bool{}, globals: map[*Buffer]*Allocate{}}
		if err := v.catch(v.function); err != nil {
			return fmt.Errorf("@%s: %w", f.Name, err)
		}
	}
	return nil
}

func (v *verifier) catch(check func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case fault:
			err = r.error
		default:
			panic(r)
		}
	}()
	check()
	return nil
}

func (v *verifier) require(ok bool, rule string) {
	switch {
	case ok:
	case v.stmt == nil:
		panic(fault{errors.New(rule)})
	default:
		panic(fault{fmt.Errorf("%T from line %d: %s", v.stmt, v.stmt.From().Line, rule)})
	}
}

func (v *verifier) define(name any) {
	v.require(!v.visible[name], "a name is defined while it is visible")
	v.visible[name], v.defined = true, append(v.defined, name)
}

// scoped forgets what check defines.
func (v *verifier) scoped(check func()) {
	mark := len(v.defined)
	check()
	for _, name := range v.defined[mark:] {
		delete(v.visible, name)
	}
	v.defined = v.defined[:mark]
}

func (v *verifier) function() {
	for _, param := range v.fn.QueryParams() {
		v.define(param)
	}
	for _, answer := range v.fn.Answers {
		v.block(answer)
	}
	for _, param := range v.fn.Params {
		if param.View != nil {
			v.define(param.View.Buffer)
		} else if param.Elem == Pointer {
			v.define(param.Var)
		}
	}
	for _, result := range v.fn.Results {
		if result.Kind == TensorParam {
			v.define(result.View.Buffer)
		}
	}
	if v.fn.Kernel != nil {
		v.launched(v.fn.Kernel, true)
	}
	v.block(v.fn.Body)
	if v.form >= Synchronized {
		v.fn.Body.FollowStream(true, func(s Stmt) {
			v.stmt = s
			v.require(false, "the host touches managed memory while work may be pending")
		})
	}
}

func (v *verifier) block(scope Scope) { v.scoped(func() { v.stmts(scope) }) }

func (v *verifier) stmts(scope Scope) {
	for _, stmt := range scope {
		v.stmt = stmt
		v.require(stmt.From().Line > 0, "it has no origin")
		v.require(!v.placed[stmt], "it is in two scopes")
		v.placed[stmt] = true
		parts := ownParts(stmt)
		if loop, ok := stmt.(*While); ok {
			v.while(loop)
			continue
		}
		for _, operand := range parts.Operands() {
			Inspect(*operand, v.expr)
		}
		for _, target := range parts.Writes {
			v.writable(*target)
		}
		v.rules(stmt)
		v.stmt = stmt
		for _, defined := range parts.Vars {
			v.define(defined)
		}
		for _, defined := range parts.Buffers {
			v.define(defined)
		}
	}
}

func (v *verifier) while(s *While) {
	v.scoped(func() {
		v.stmts(s.Head)
		v.stmt = s
		Inspect(s.Cond, v.expr)
		v.require(s.Cond.Type() == Bool, "its condition is no Bool")
		v.diverging(s.Cond, func() { v.block(s.Body) })
	})
}

func (v *verifier) writable(target Expr) {
	if variable, ok := target.(*Var); ok {
		v.require(variable.Mutable, "it assigns to a variable that is not mutable")
	} else if target != nil {
		v.require(BufferOf(target) != nil && !BufferOf(target).ReadOnly, "it writes what is not writable")
	}
}

// rules checks what is particular to a statement, and the scopes inside it.
func (v *verifier) rules(stmt Stmt) {
	switch s := stmt.(type) {
	case specialized:
		s.verify(v)
	case *Let:
		v.require(s.Value != nil || s.Var.Mutable, "it has no value")
		v.require(s.Value == nil || fits(s.Value, s.Var.Of), "the value has another type than the variable")
		v.derive(s.Var, s.Value)
	case *Assign:
		v.require(fits(s.Value, s.To.Type()), "the value has another type than its place")
		if variable, ok := s.To.(*Var); ok {
			v.derive(variable, s.Value)
		}
	case *Allocate:
		v.allocate(s)
	case *For:
		v.loop(s)
	case *If:
		v.require(s.Kind != "" && s.Cond.Type() == Bool, "its predicate has no kind or is no Bool")
		v.diverging(s.Cond, func() {
			v.block(s.Then)
			v.block(s.Else)
		})
	case *Return:
		v.require(v.kernel == nil || len(s.Values) == 0, "a kernel returns a value")
		v.departed |= v.divergence
	case *VectorCopy, *BlockSync, *AllReduce, *GroupReduce, *Atomic:
		v.require(v.kernel != nil, "it is outside a kernel")
		v.deviceRules(stmt)
	default:
		v.require(v.kernel == nil && v.fn.Linkage != Scalar, "it can only run on the host")
		v.hostRules(stmt)
	}
}

func (v *verifier) loop(s *For) {
	v.require(s.Var.Of.IsInteger() && fits(s.Start, s.Var.Of) && fits(s.Stop, s.Var.Of) && fits(s.Step, s.Var.Of),
		"its bounds have another type than its variable")
	step, fixed := Constant(s.Step)
	v.require(!fixed || step > 0, "its step is not positive")
	if s.Unroll {
		v.require(v.isStatic(s.Start) && v.isStatic(s.Stop) && v.isStatic(s.Step), "it must be unrolled, but its bounds are not constant")
		v.static[s.Var] = true
	}
	v.scoped(func() {
		v.define(s.Var)
		v.derive(s.Var, s.Start, s.Stop, s.Step)
		v.diverging(s.Var, func() { v.stmts(s.Body) })
	})
}

func (v *verifier) allocate(s *Allocate) {
	if s.Buffer.Space >= Shared {
		v.require(v.kernel != nil, "the host allocates Local or Shared memory")
		v.require(v.isStatic(s.Size) && v.isStatic(s.Width), "its size is not constant")
		v.widths[s.Buffer] = s.Width
		if s.Buffer.Space == Shared {
			v.shared(s)
		}
		return
	}
	v.require(v.kernel == nil, "a kernel allocates Global memory")
	v.globals[s.Buffer] = s
	v.require(v.form < Placed || s.Lifetime != Temporary, "it has no memory")
	v.require((s.At != nil) == (s.Lifetime == Workspace), "its place does not suit its lifetime")
}

func (v *verifier) hostRules(stmt Stmt) {
	switch s := stmt.(type) {
	case *Launch:
		v.require(len(s.Kernels) > 0, "it has no kernel")
		for i, k := range s.Kernels {
			v.stmt = s
			v.launched(k, i == len(s.Kernels)-1)
		}
	case *Start:
		v.start(s)
	case *Call:
		v.require(s.Func.Linkage != Scalar && len(s.Results) == len(s.Func.Results), "its results do not suit the callee")
		v.require(slices.EqualFunc(s.Args, s.Func.argumentTypes(), fits), "its arguments do not suit the callee")
	case *Query:
		v.require(slices.EqualFunc(s.Args, typesOf(s.Func.QueryParams()), fits), "its arguments do not suit the callee")
	case *Require:
		v.require(s.Cond.Type() == Bool, "its condition is no Bool")
	case *Copy:
		v.require(BufferOf(s.To).Elem == BufferOf(s.Source).Elem, "it copies between different element types")
	case *Fetch:
		v.require(BufferOf(s.Address).Elem == s.Var.Of, "the element has another type than the variable")
	case *Put:
		v.require(fits(s.Value, BufferOf(s.Address).Elem), "the value has another type than its place")
	}
}

func typesOf(vars []*Var) []Type {
	types := make([]Type, len(vars))
	for i, v := range vars {
		types[i] = v.Of
	}
	return types
}
