package kir

// Limits of every GPU that irls targets.
const (
	MaxBlockThreads = 1024
	MaxVectorBytes  = 16
)

// axes is a set of hardware values, a bit each.
type axes uint16

const (
	alongRow   axes = 1<<ThreadX | 1<<Lane
	acrossRows axes = 1<<ThreadY | 1<<ThreadZ
)

// threads tracks what differs between the threads of a kernel.
type threads struct {
	static     map[*Var]bool // constant once loops are unrolled
	widths     map[*Buffer]Expr
	arena      map[*Buffer]*Allocate
	fused      map[*Buffer]bool // the states that no reduction has taken yet
	varies     map[*Var]axes
	divergence axes // of the conditions around the statement
	departed   axes // of the conditions under which threads have returned
}

func (v *verifier) launched(k *Kernel, last bool) {
	v.require(len(k.Variants) > 0, "a kernel has no variant")
	for i, variant := range k.Variants {
		v.require(len(variant.Values) == len(k.Constants), "a variant does not give each constant a value")
		v.require((len(variant.When) == 0) == (last && i == len(k.Variants)-1), "exactly the last variant must have no condition")
		threads, fixed := Product(k.Block[:]).Replace(k.Bindings(variant)).Constant()
		if k.Family != Explicit {
			v.require(fixed && threads <= MaxBlockThreads && (threads%WarpSize == 0 || threads == 1), "a block is not whole warps that fit")
		}
	}
	if k.Cooperative && k.Family != Explicit {
		v.cooperative(k)
	}
	v.kernel = k
	v.threads = threads{static: map[*Var]bool{}, widths: map[*Buffer]Expr{}, arena: map[*Buffer]*Allocate{}, fused: map[*Buffer]bool{}, varies: map[*Var]axes{}}
	v.scoped(func() {
		for _, constant := range k.Constants {
			v.define(constant)
			v.static[constant] = true
		}
		v.stmts(k.Body)
	})
	v.kernel, v.threads = nil, threads{}
}

func (v *verifier) isStatic(e Expr) bool {
	static := v.kernel != nil
	Inspect(e, func(e Expr) {
		variable, isVar := e.(*Var)
		static = static && BufferOf(e) == nil && (!isVar || v.static[variable])
	})
	return static
}

func (v *verifier) variation(e Expr) (set axes) {
	Inspect(e, func(e Expr) {
		if variable, ok := e.(*Var); ok {
			set |= v.varies[variable] | 1<<variable.Hardware
		} else if b := BufferOf(e); b != nil && b.Space == Local {
			set |= alongRow | acrossRows
		}
	})
	return set
}

// derive notes that a variable differs between threads wherever its sources do.
func (v *verifier) derive(variable *Var, sources ...Expr) {
	if v.kernel == nil {
		return
	}
	v.varies[variable] |= v.divergence
	for _, source := range sources {
		v.varies[variable] |= v.variation(source)
	}
}

func (v *verifier) diverging(condition Expr, check func()) {
	outer := v.divergence
	v.divergence |= v.variation(condition)
	check()
	v.divergence = outer
}

// inEachVariant calls check with the value that a constant expression has in each variant.
func (v *verifier) inEachVariant(e Expr, check func(value int64, with map[*Var]Index)) {
	for _, variant := range v.kernel.Variants {
		with := v.kernel.Bindings(variant)
		value, ok := Constant(Replace(e, with))
		v.require(ok, "an operand must be a compile-time constant")
		check(value, with)
	}
}

func (v *verifier) deviceRules(stmt Stmt) {
	absent := v.divergence | v.departed
	switch s := stmt.(type) {
	case *VectorCopy:
		v.vectorCopy(s)
	case *BlockSync:
		v.reachedByAll()
	case *GroupReduce:
		v.groupReduce(s)
	case *Atomic:
		v.atomic(s)
	case *AllReduce:
		v.require(absent&alongRow == 0, "not all threads of the row reach it")
		v.require(s.Op.arity() == 2 && s.Op.accepts(s.Var.Type()), "its operator does not suit the variable")
		v.inEachVariant(s.Threads, func(n int64, with map[*Var]Index) {
			v.require(v.kernel.Block[0].Replace(with).Is(n), "it does not span the block's x axis")
			if n <= WarpSize {
				v.require(n&(n-1) == 0, "its threads do not divide a warp")
				return
			}
			v.require(Product(v.kernel.Block[1:]).Replace(with).Is(1), "its barrier would join several rows")
			v.require(s.Scratch != nil && BufferOf(s.Scratch).Space == Shared, "it spans warps without Shared scratch")
		})
	}
}

func (v *verifier) shared(s *Allocate) {
	v.require(!s.Zeroed, "Shared memory cannot start as zeros")
	if s.At == nil {
		v.require(s.Alias == nil, "it is an alias outside the arena")
		return
	}
	if s.Alias != nil {
		first := v.arena[s.Alias]
		v.require(first != nil && first.At.(Index).Equal(s.At.(Index)), "it is not where its alias is")
	}
	v.arena[s.Buffer] = s
	end := s.At.(Index).Plus(s.Size.(Index).Scaled(s.Buffer.Elem.Bytes()))
	v.inEachVariant(end, func(end int64, with map[*Var]Index) {
		bytes, fixed := v.kernel.SharedBytes.Replace(with).Constant()
		v.require(!fixed || end <= bytes || v.kernel.Family == Explicit, "it does not fit the arena")
	})
}

// inKernel requires that a statement is device code.
func (v *verifier) inKernel() { v.require(v.kernel != nil, "it is outside a kernel") }

// reachedByAll requires that no thread of the block misses a statement. What the source schedules is its own affair.
func (v *verifier) reachedByAll() {
	v.inKernel()
	absent := v.divergence | v.departed
	v.require(v.kernel.Family == Explicit || absent&(alongRow|acrossRows) == 0, "not all threads of the block reach it")
}

func (v *verifier) vectorCopy(s *VectorCopy) {
	local, global := BufferOf(s.To), BufferOf(s.Source)
	v.require(local != nil && global != nil, "its ends are not elements")
	if global.Space == Local {
		local, global = global, local
	}
	v.require(v.widths[local] != nil && global.Space <= Shared && local.Elem == global.Elem, "it does not join a Local vector and memory of one type")
	v.inEachVariant(v.widths[local], func(width int64, _ map[*Var]Index) {
		bytes := width * local.Elem.Bytes()
		v.require(bytes <= MaxVectorBytes && bytes&(bytes-1) == 0, "no instruction moves that many bytes")
	})
}
