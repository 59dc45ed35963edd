package probe

import (
	"irls/internal/kir"
)

// This file reads the statements that only lowering makes. The site of a finding is the statement.

// Module probes each function that other code can call, with supposed arguments, and each variant
// of a kernel that a launch may choose. The error is that of Options.Pause.
func Module(module *kir.Module, options Options) (all Result, err error) {
	for _, f := range module.Funcs {
		if f.Linkage != kir.Public {
			continue
		}
		var code kir.Scope
		for _, v := range f.QueryParams() {
			code.Add(&Suppose{Var: v})
		}
		result, err := Run(append(code, &kir.Call{Func: f}), options)
		if err != nil {
			return all, err
		}
		all.Findings, all.Traffic = append(all.Findings, result.Findings...), append(all.Traffic, result.Traffic...)
	}
	return all, nil
}

func (m *machine) lowered(stmt kir.Stmt) {
	switch s := stmt.(type) {
	case *kir.Allocate:
		m.place(s)
	case *kir.Recast:
		m.regions[s.Buffer], _ = m.regionAt(s.Source)
	case *kir.Free:
		m.free(&Free{Node: Node{Site: s}, Name: kir.BufferOf(s.Address).Name, Buffer: kir.BufferOf(s.Address)})
	case *kir.Require:
		m.assert(s.Cond)
	case *kir.Call:
		m.call(s)
	case *kir.Launch:
		m.launchVariants(s)
	case *kir.Start:
		m.start(s)
	case *kir.BlockSync:
		m.barrier(&Barrier{Node{Site: s}, "barrier", Block, true})
	case *kir.VectorCopy:
		lanes := m.lanes[kir.BufferOf(s.To)]
		if lanes == nil {
			lanes = m.lanes[kir.BufferOf(s.Source)]
		}
		width := m.eval(lanes)
		m.move(s.Source, Read, width, s.Valid)
		m.move(s.To, Write, width, s.Valid)
	case *kir.WordCopy:
		bytes := min(kir.ElemOf(s.To).Bytes(), kir.ElemOf(s.Source).Bytes())
		m.move(s.Source, Read, value{n: s.Words * kir.I32.Bytes() / bytes}, nil)
		m.move(s.To, Write, value{n: s.Words * kir.I32.Bytes() / bytes}, nil)
	case *kir.CpAsync:
		m.move(s.Source, Read, value{n: s.Count}, s.Valid)
		m.move(s.To, AsyncWrite, value{n: s.Count}, nil)
	case *kir.LoadMatrix:
		m.barrier(&Barrier{Node{Site: s}, "ldmatrix", Warp, true})
		active := m.active
		m.active, _ = m.split(m.combine(m.hardware[kir.Lane], value{n: 8 * s.Count}, signedOperators[kir.Lt]))
		m.move(s.Row, Read, value{n: kir.MatrixRowBytes / kir.ElemOf(s.Row).Bytes()}, nil)
		m.active = active
	case *kir.Atomic:
		m.eval(s.Value)
		m.move(s.Address, Atomic, value{n: 1}, nil)
	case *kir.FastDivide:
		m.define(s.Var, m.factor(kir.Factor{Remainder: s.Remainder, Dividend: m.named(s.Dividend), Divisor: m.named(s.Divisor)}))
	case *kir.InitMagicZero:
		m.define(s.Var, value{})
	case *kir.UpdateMagicZero:
	case *kir.Swizzle:
		m.swizzle(s)
	case *kir.PairSelect:
		m.define(s.Var, m.combine(m.eval(s.Pair), value{}, func(pair, _ int64) (int64, bool) {
			if s.Second {
				return int64(int32(pair)), true
			}
			return pair >> 32, true
		}))
	default:
		m.other(stmt)
	}
}

// other runs a statement of which only its parts are known.
func (m *machine) other(stmt kir.Stmt) {
	parts := stmt.Parts()
	for _, operand := range parts.Reads {
		m.eval(*operand)
	}
	for _, v := range parts.Vars {
		m.values[v] = noValue
	}
	for _, buffer := range parts.Buffers {
		delete(m.regions, buffer)
	}
	for _, target := range parts.Writes {
		if m.device == nil && kir.BufferOf(*target) != nil {
			if _, moves := stmt.(*kir.Copy); !moves { // It may be a handle that now points elsewhere.
				m.region(kir.BufferOf(*target)).blur()
				delete(m.regions, kir.BufferOf(*target))
			}
		}
	}
	var scopes []kir.Scope
	for _, scope := range parts.Scopes {
		scopes = append(scopes, *scope)
	}
	m.blindly(stmt, scopes...)
}

func (s *summary) addLowered(stmt kir.Stmt) {
	switch stmt := stmt.(type) {
	case *kir.Allocate, *kir.Recast, *kir.Require, *kir.LoadMatrix, *kir.UpdateMagicZero:
		return
	case *kir.Free:
		s.freed[kir.BufferOf(stmt.Address)] = true
	case *kir.Call, *kir.Start, *kir.Launch:
		s.launches = true
		for _, operand := range stmt.Parts().Reads {
			s.write(kir.BufferOf(*operand))
		}
	case *kir.CpAsync:
		s.copies = true
	case *kir.Assign, *kir.VectorCopy, *kir.WordCopy, *kir.Atomic, *kir.Mma, *kir.WelfordOp, *kir.Let:
	case *kir.BlockSync, *kir.AllReduce, *kir.BlockReduction, *kir.GroupReduce:
		s.waits = true
	default: // One that only defines values waits for nobody.
		if _, pure := stmt.(kir.Definition); !pure && len(stmt.Parts().Writes)+len(stmt.Parts().Vars) == 0 || touchesShared(stmt) {
			s.waits, s.gathers = true, true
		}
	}
	for _, target := range stmt.Parts().Writes {
		if v, ok := (*target).(*kir.Var); ok {
			s.assigned[v] = true
		}
		s.write(kir.BufferOf(*target))
	}
}

// touchesShared reports whether a statement writes memory that other threads can see.
func touchesShared(stmt kir.Stmt) bool {
	for _, target := range stmt.Parts().Writes {
		if buffer := kir.BufferOf(*target); buffer != nil && buffer.Space != kir.Local {
			return true
		}
	}
	return false
}

// named returns an index that stands for an expression's value.
func (m *machine) named(e kir.Expr) kir.Index { return m.holding(m.eval(e)) }

func (m *machine) holding(v value) kir.Index {
	m.scratch = (m.scratch + 1) % len(m.scratches)
	m.values[&m.scratches[m.scratch]] = v
	return m.scratches[m.scratch].Index()
}

func (m *machine) place(s *kir.Allocate) {
	bytes := m.combine(m.eval(s.Size), value{n: s.Buffer.Elem.Bytes()}, multiply)
	r := region{memory: m.newMemory(s.Buffer, s, s.Zeroed), bytes: bytes}
	switch {
	case s.Buffer.Space == kir.Local:
		m.lanes[s.Buffer] = s.Width
	case s.Buffer.Space == kir.Shared && s.At != nil:
		if m.arena == nil {
			m.arena, r.alignment = r.memory, arenaAlignment
		}
		if r.memory, r.base = m.arena, m.eval(s.At); bytes.n == 0 { // The launch gives its size.
			r.bytes = noValue
		}
	}
	m.regions[s.Buffer] = r
}

const arenaAlignment = 128

func (m *machine) element(e *kir.Element, kind Kind) { m.move(e, kind, value{n: 1}, nil) }

// move touches an aligned run of elements, or as many of them as are valid.
func (m *machine) move(at kir.Expr, kind Kind, width value, valid kir.Expr) {
	buffer, offset := kir.BufferOf(at), kir.Index{}
	switch at := at.(type) {
	case *kir.Element:
		offset = at.Offset
	case *kir.Address:
		offset = at.Offset
	}
	if buffer == nil || buffer.Space == kir.Local {
		return
	}
	bytes, count := buffer.Elem.Bytes(), width
	if valid != nil && buffer.Space != kir.Shared {
		count = m.combine(width, m.eval(valid), signedOperators[kir.Min])
	}
	offset, counted := m.named(offset), m.holding(count)
	size := m.holding(m.combine(m.region(buffer).bytes, value{n: bytes}, floorDiv))
	s := &Access{
		Node: Node{Site: Place{m.current, buffer, kind}}, Kind: kind, Name: buffer.Name, Point: []kir.Index{offset},
		Limits: []Limit{{Dim: Flat, First: offset, Count: counted, Step: kir.Fixed(1), Size: size}},
		Buffer: buffer, Start: offset.Scaled(bytes), Elem: bytes, Axes: []Axis{{counted, kir.Fixed(bytes)}},
	}
	if lanes, ok := width.fixed(); ok && lanes > 1 {
		s.Alignment = lanes * bytes
	}
	if m.device != nil && m.asWritten {
		s.Alike = InGrid
	}
	m.access(s)
}

// Place is the site of an access in lowered code, where one statement may have several.
type Place struct {
	kir.Stmt
	Buffer *kir.Buffer
	Kind   Kind
}

// swizzle packs the pair into one number.
func (m *machine) swizzle(s *kir.Swizzle) {
	rows, fixedRows := m.eval(s.ExtentX).fixed()
	columns, fixedColumns := m.eval(s.ExtentY).fixed()
	m.define(s.Out, m.combine(m.eval(s.X), m.eval(s.Y), func(x, y int64) (int64, bool) {
		if !fixedRows || !fixedColumns || rows < 1 {
			return 0, false
		}
		switch s.Kind {
		case kir.ZShape:
			y += x & 1 * (columns - 1 - 2*y)
		case kir.Transposed:
			x, y = y, x
		case kir.XOR:
			y ^= x
		case kir.CyclicShift:
			y = (x + y) % rows
		case kir.Scatter:
			x, y = (y*rows+x)/4, x%4
		}
		return x<<32 | int64(uint32(y)), true
	}))
}
