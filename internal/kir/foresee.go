package kir

import (
	"fmt"
	"slices"
)

// Foreseeable is the part of a function that needs only the arguments without their pointers.
type Foreseeable struct {
	code  Scope
	known map[*Var]bool
	// guarded holds the known variables whose computation may trap unless an earlier check has passed.
	guarded map[*Var]bool
	checked bool // the statements seen so far may end the function
	passed  Expr // whether those of them that are known let it go on

	same  map[*Var]Index    // for a variable that always equals an earlier one
	first map[string][]*Var // what the earliest definition with each text defines
	texts printer
}

// Foresee finds the definitions of f that a [Question] can be answered from. An answer runs them in
// every case, so it takes from a loop or a branch only those that cannot trap.
func Foresee(f *Func) *Foreseeable {
	early := &Foreseeable{
		known: map[*Var]bool{}, guarded: map[*Var]bool{}, passed: True,
		same: map[*Var]Index{}, first: map[string][]*Var{}, texts: printer{names: &Names{}},
	}
	for _, v := range f.QueryParams() {
		early.known[v] = true
	}
	definitions := map[*Var]int{}
	for stmt := range f.Body.All() {
		if let, ok := stmt.(*Let); ok {
			definitions[let.Var]++
		}
	}
	for _, top := range f.Body {
		for stmt := range (Scope{top}).All() {
			switch s := stmt.(type) {
			case *Let:
				if !s.Var.Mutable && definitions[s.Var] == 1 {
					early.learn(stmt, stmt != top)
				}
			case *Query:
				early.learn(stmt, stmt != top)
			case *Require:
				if early.checked = true; stmt == top && early.Knows(s.Cond) {
					passed := &Var{Name: "passed", Of: Bool, Temporary: true}
					early.code.Add(&Let{Origin: s.Origin, Var: passed, Value: All(early.passed, s.Cond)})
					early.passed = passed
				}
			case *Call, *PackedCall, *Fail, *Return:
				early.checked = true
			}
		}
	}
	return early
}

// learn adds a definition if all that it reads is known.
func (f *Foreseeable) learn(stmt Stmt, nested bool) {
	parts := stmt.Parts()
	if slices.ContainsFunc(parts.Reads, func(e *Expr) bool { return !f.Knows(*e) }) || nested && mayTrap(stmt, map[*Func]bool{}) {
		return
	}
	query, _ := stmt.(*Query)
	external := query != nil && query.Func.Linkage == External // It makes its own checks, as ours do.
	reliesOnCheck := f.checked && !external && mayTrap(stmt, map[*Func]bool{})
	guarded := reliesOnCheck || slices.ContainsFunc(parts.Reads, func(e *Expr) bool { return f.isGuarded(*e) })
	for _, v := range parts.Vars {
		f.known[v], f.guarded[v] = true, guarded
	}
	if s, ok := stmt.(*Let); ok && reliesOnCheck { // Where a check fails, the function never comes to use the value.
		f.code.Add(&Let{Origin: s.Origin, Var: s.Var, Value: Select.Of(f.passed, s.Value, Const{Of: s.Var.Of})})
		return
	}
	f.code.Add(stmt)
	switch s := stmt.(type) {
	case *Let:
		if value, ok := f.asIndex(s.Value); ok && s.Var.Of == I64 {
			f.noteRepeat(f.texts.expr(value), parts.Vars)
			f.noteCopy(s.Var, value)
		}
	case *Query:
		f.learnAnswers(s)
	}
}

func (f *Foreseeable) learnAnswers(s *Query) {
	args, passed := slices.Clone(s.Args), map[*Var]Index{}
	for i, param := range s.Func.QueryParams() {
		if x, ok := f.asIndex(args[i]); ok {
			args[i], passed[param] = x, x
		}
	}
	if !slices.ContainsFunc(args, func(arg Expr) bool { return arg.Type().IsFloat() }) { // The text of a float is not exact.
		f.noteRepeat(fmt.Sprintf("%p %s %s", s.Func, s.Question, f.texts.list(args)), s.Answers)
	}
	if code := s.Func.Answers[s.Question]; len(code) > 0 {
		for i, value := range code[len(code)-1].(*Return).Values {
			if x, ok := value.(Index); ok {
				f.noteCopy(s.Answers[i], passed[x.Var()])
			}
		}
	}
}

func (f *Foreseeable) noteCopy(v *Var, value Index) {
	if source := value.Var(); source != nil && source.Of == I64 {
		f.same[v] = value
	}
}

func (f *Foreseeable) noteRepeat(text string, vars []*Var) {
	earlier, repeats := f.first[text]
	if !repeats {
		f.first[text] = vars
	}
	for i, v := range earlier {
		f.same[vars[i]] = f.Plainest(v.Index())
	}
}

func (f *Foreseeable) asIndex(e Expr) (Index, bool) {
	if v, ok := e.(*Var); ok && v.Of == I64 {
		e = v.Index()
	}
	x, ok := e.(Index)
	return f.Plainest(x), ok
}

// Plainest writes a known index in the earliest variables that it can, so that equal sizes look alike.
func (f *Foreseeable) Plainest(x Index) Index { return x.Replace(f.same) }

// mayTrap reports whether a definition divides integers by what could be zero, or runs code that might.
func mayTrap(stmt Stmt, seen map[*Func]bool) (traps bool) {
	if s, ok := stmt.(*Query); ok && !seen[s.Func] {
		seen[s.Func] = true
		traps = s.Func.Linkage == External ||
			slices.ContainsFunc(slices.Concat(s.Func.Answers[:]...), func(inner Stmt) bool { return mayTrap(inner, seen) })
	}
	var check func(Expr)
	check = func(e Expr) {
		switch e := e.(type) {
		case *Invoke:
			traps = true
		case Index:
			Inspect(e.Tree(), check)
		case *Apply:
			if e.Of.IsInteger() && slices.Contains([]Op{Div, Rem, DivU, RemU, FloorDiv, FloorMod, CeilDiv, CeilDivU, PowInt}, e.Op) {
				divisor, _ := Constant(e.Args[1])
				traps = traps || divisor <= 0
			}
		}
	}
	stmt.Parts().Inspect(check)
	return traps
}

// Knows reports whether e can be computed from the arguments without their pointers.
func (f *Foreseeable) Knows(e Expr) bool {
	known := true
	Inspect(e, func(e Expr) {
		v, isVar := e.(*Var)
		known = known && BufferOf(e) == nil && (!isVar || f.known[v])
	})
	return known
}

// CanAlwaysCompute reports whether e is known, and safe to compute where the function would not have.
func (f *Foreseeable) CanAlwaysCompute(e Expr) bool {
	return f.Knows(e) && !f.isGuarded(e) && !mayTrap(&Let{Value: e}, nil)
}

func (f *Foreseeable) isGuarded(e Expr) (guarded bool) {
	Inspect(e, func(e Expr) {
		v, isVar := e.(*Var)
		guarded = guarded || isVar && f.guarded[v]
	})
	return guarded
}

// NeededBy returns the definitions that some code reads, directly or through others, in their order.
func (f *Foreseeable) NeededBy(code Scope) Scope {
	var needed Scope
	read := map[*Var]bool{}
	note := func(e Expr) {
		if v, ok := e.(*Var); ok {
			read[v] = true
		}
	}
	for stmt := range code.All() {
		stmt.Parts().Inspect(note)
	}
	for _, stmt := range slices.Backward(f.code) {
		if parts := stmt.Parts(); slices.ContainsFunc(parts.Vars, func(v *Var) bool { return read[v] }) {
			needed.Add(stmt)
			parts.Inspect(note)
		}
	}
	slices.Reverse(needed)
	return needed
}

// Answer returns code of its own that returns some known values.
func (f *Foreseeable) Answer(origin Origin, values []Expr) Scope {
	last := &Return{origin, slices.Clone(values)}
	for i, value := range values {
		last.Values[i] = Replace(value, f.same)
	}
	var code Scope
	for _, stmt := range f.NeededBy(Scope{last}) {
		switch s := stmt.(type) {
		case *Let:
			code.Add(new(*s))
		case *Query:
			code.Add(&Query{s.Origin, s.Func, s.Question, slices.Clone(s.Args), s.Answers})
		}
	}
	return append(code, last)
}
