package kir

// MayBeHosts reports whether a buffer of host code may be the host's own memory, which no kernel can reach.
func (b *Buffer) MayBeHosts() bool { return b.Root().Borrowed || b.Root().Space == Local }

// PointsInto returns the buffer that an address or a variable is known to point into, or nil. An element points nowhere.
func PointsInto(e Expr) *Buffer {
	if v, ok := e.(*Var); ok {
		e = v.Value
	}
	if address, ok := e.(*Address); ok {
		return address.Buffer
	}
	return nil
}

// DeviceNeeds returns, for each host statement that launches or calls, the roots of the buffers that
// a kernel then touches, and the pointer variables that it is given.
func (m *Module) DeviceNeeds() map[Stmt][]Expr {
	needs, needed := map[Stmt][]Expr{}, map[*Buffer]bool{}
	for _, f := range m.Funcs {
		targets := map[*Buffer][]*Buffer{}
		for stmt := range f.Body.All() {
			if s, ok := stmt.(*Retarget); ok {
				targets[BufferOf(s.Handle)] = append(targets[BufferOf(s.Handle)], BufferOf(s.Target).Root())
			}
		}
		for stmt := range f.Body.All() {
			for _, arg := range givenToKernels(stmt, needed) {
				if buffer := BufferOf(arg); buffer != nil {
					arg = &Address{Buffer: buffer.Root()}
					buffer.Root().Spread(needed, targets)
				}
				if arg.Type() == Pointer {
					needs[stmt] = append(needs[stmt], arg)
				}
			}
		}
		for stmt := range f.Body.All() {
			if s, ok := stmt.(*Retarget); ok && needed[BufferOf(s.Handle)] {
				needs[s] = []Expr{&Address{Buffer: BufferOf(s.Target).Root()}}
			}
		}
	}
	return needs
}

// Spread adds to a set the buffer, and all those that some links lead to from there.
func (b *Buffer) Spread(set map[*Buffer]bool, links map[*Buffer][]*Buffer) {
	if !set[b] {
		set[b] = true
		for _, next := range links[b] {
			next.Spread(set, links)
		}
	}
}

func givenToKernels(stmt Stmt, needed map[*Buffer]bool) (given []Expr) {
	switch s := stmt.(type) {
	case *Launch:
		for _, k := range s.Kernels {
			for _, c := range k.Captures() {
				given = append(given, c.Argument())
			}
		}
	case *Start:
		return s.Args
	case *Call:
		for param, address := range s.Addresses() {
			if needed[param.View.Buffer] {
				given = append(given, address)
			}
		}
	}
	return given
}
