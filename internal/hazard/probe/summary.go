package probe

import "irls/internal/kir"

// A summary is what a statement may do, with all that is inside it.
type summary struct {
	assigned map[*kir.Var]bool
	written  map[*kir.Buffer]bool // roots
	read     map[*kir.Buffer]bool
	freed    map[*kir.Buffer]bool
	anything bool // it may write any buffer
	waits    bool // for the threads of its block or warp, or for copies
	gathers  bool // it may wait for other blocks
	copies   bool // it may start, group or wait for an asynchronous copy
	returns  bool
	jumps    bool // within a Blocks that is around it
	branches bool
	launches bool
}

func (m *machine) summary(stmt kir.Stmt) *summary {
	known := m.summaries[stmt]
	if known == nil {
		known = summarize(kir.Scope{stmt})
		m.summaries[stmt] = known
	}
	return known
}

func summarize(code kir.Scope) *summary {
	s := &summary{assigned: map[*kir.Var]bool{}, written: map[*kir.Buffer]bool{}, read: map[*kir.Buffer]bool{}, freed: map[*kir.Buffer]bool{}}
	s.addAll(code)
	return s
}

func (s *summary) addAll(code kir.Scope) {
	for _, stmt := range code {
		jumps := s.jumps
		s.add(stmt)
		for _, inner := range kir.Inner(stmt) {
			s.addAll(*inner)
		}
		if _, catches := stmt.(*Blocks); catches {
			s.jumps = jumps
		}
	}
}

func (s *summary) add(stmt kir.Stmt) {
	switch stmt := stmt.(type) {
	case *kir.Let, *kir.For, *kir.Assert, *Suppose, *Match, *Allocate:
	case *kir.If, *kir.While, *Blocks:
		s.branches = true
	case *kir.Return:
		s.returns = true
	case *Jump:
		s.jumps = true
	case *Access:
		switch stmt.Kind {
		case Write, Atomic, AsyncWrite:
			s.write(stmt.Buffer)
		case Read:
			s.read[stmt.Buffer] = true
		}
		s.copies = s.copies || stmt.Kind == AsyncWrite
	case *Free:
		s.freed[stmt.Buffer] = true
	case *Barrier:
		s.waits, s.gathers = true, s.gathers || stmt.Reach == Grid
	case *Opaque:
		for _, buffer := range stmt.Buffers {
			s.write(buffer)
		}
		s.anything = s.anything || stmt.Anything
		s.waits, s.gathers, s.copies = s.waits || stmt.Waits, s.gathers || stmt.Waits, s.copies || stmt.Waits
	case *kir.CpAsyncCommit, *kir.CpAsyncWait:
		s.copies = true
	case *Launch:
		inside := summarize(stmt.Kernel.Body)
		s.anything, s.launches = s.anything || inside.anything, true
		for i, buffer := range stmt.Kernel.Buffers {
			if inside.written[buffer.Root()] {
				s.write(kir.BufferOf(stmt.Addresses[i]))
			}
		}
	default:
		s.addLowered(stmt)
	}
}

func (s *summary) write(buffer *kir.Buffer) {
	if buffer != nil {
		s.written[buffer.Root()] = true
	}
}

// forget stands for running a statement any number of times, in any of the active threads.
func (m *machine) forget(s *summary) {
	m.unsettle(s, noValue.taint)
	if m.device != nil {
		m.forgetOrder(s)
	}
}

// unsettle follows a statement whose conditions have a doubt. With other inputs it would have left other
// values, written other elements, and led other threads out.
func (m *machine) unsettle(s *summary, doubt taint) {
	if doubt == 0 {
		return
	}
	m.spend(len(s.assigned) + len(s.written))
	for v := range s.assigned {
		m.values[v] = m.variable(v).with(doubt)
	}
	for buffer := range s.written {
		m.region(buffer).blur()
	}
	if s.anything {
		m.spend(len(m.regions))
		for _, r := range m.regions {
			r.blur()
		}
	}
	for buffer := range s.freed {
		if r := m.region(buffer); doubt.has(unknown) {
			r.freedAt = nil
		} else if r.freedAt != nil {
			r.freedIf |= doubt & inputs
		}
	}
	if s.returns || s.jumps {
		m.lasting |= doubt
	}
}
