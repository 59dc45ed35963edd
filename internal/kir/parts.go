package kir

import "slices"

// Parts lays a statement open, so that a pass can follow and edit its operands without
// knowing what it is. An optional operand that is absent is a nil expression.
type Parts struct {
	Reads   []*Expr
	Writes  []*Expr // each a mutable Var, an Element or an Address
	Vars    []*Var  // defined for the rest of the scope; a For defines its own for its body
	Buffers []*Buffer
	Scopes  []*Scope
}

func refs(operands ...*Expr) []*Expr { return operands }

func each(list []Expr) []*Expr {
	pointers := make([]*Expr, len(list))
	for i := range list {
		pointers[i] = &list[i]
	}
	return pointers
}

// Parts implements [Stmt].
func (s *Let) Parts() Parts { return Parts{Reads: refs(&s.Value), Vars: []*Var{s.Var}} }

// Parts implements [Stmt].
func (s *Assign) Parts() Parts { return Parts{Reads: refs(&s.Value), Writes: refs(&s.To)} }

// Parts implements [Stmt].
func (s *Allocate) Parts() Parts {
	return Parts{Reads: refs(&s.Size, &s.Width, &s.At), Buffers: []*Buffer{s.Buffer}}
}

// Parts implements [Stmt].
func (s *VectorCopy) Parts() Parts {
	return Parts{Reads: refs(&s.Source, &s.Valid), Writes: refs(&s.To)}
}

// Parts implements [Stmt].
func (s *For) Parts() Parts {
	return Parts{Reads: refs(&s.Start, &s.Stop, &s.Step), Scopes: []*Scope{&s.Body}}
}

// Parts implements [Stmt].
func (s *While) Parts() Parts {
	return Parts{Reads: refs(&s.Cond), Scopes: []*Scope{&s.Head, &s.Body}}
}

// Parts implements [Stmt].
func (s *If) Parts() Parts { return Parts{Reads: refs(&s.Cond), Scopes: []*Scope{&s.Then, &s.Else}} }

// Parts implements [Stmt].
func (s *Return) Parts() Parts { return Parts{Reads: each(s.Values)} }

// Parts implements [Stmt].
func (*BlockSync) Parts() Parts { return Parts{} }

// Parts implements [Stmt].
func (s *AllReduce) Parts() Parts {
	return Parts{Reads: refs(&s.Var, &s.Threads, &s.Scratch), Writes: refs(&s.Var, &s.Scratch)}
}

// Parts implements [Stmt]. It gives what the host evaluates for the launch, as copies:
// to edit a kernel, walk into it.
func (s *Launch) Parts() Parts {
	reads := s.choices()
	for _, k := range s.Kernels {
		for _, c := range k.Captures() {
			reads = append(reads, c.Argument())
		}
	}
	return Parts{Reads: each(reads)}
}

// choices returns the sizes and the conditions of all the variants.
func (s *Launch) choices() []Expr {
	var reads []Expr
	for _, k := range s.Kernels {
		for _, v := range k.Variants {
			with := k.Bindings(v)
			for _, size := range slices.Concat(k.Grid[:], k.Block[:], []Index{k.SharedBytes}) {
				if _, fixed := size.Constant(); !fixed {
					reads = append(reads, size.Replace(with))
				}
			}
			for _, condition := range v.When {
				reads = append(reads, condition.Test)
			}
		}
	}
	return reads
}

// ownParts leaves out the arguments of a launch, which take a walk of its kernels to find.
// It is for callers that enter the kernels anyway, or to which an address and a variable mean nothing.
func ownParts(stmt Stmt) Parts {
	if launch, ok := stmt.(*Launch); ok {
		return Parts{Reads: each(launch.choices())}
	}
	return stmt.Parts()
}

// Parts implements [Stmt].
func (s *Call) Parts() Parts {
	parts := Parts{Reads: append(each(s.Args), &s.Workspace)}
	for _, result := range s.Results {
		if result.Kind == TensorParam {
			var memory Expr = result.View.Start()
			parts.Writes = append(parts.Writes, &memory)
			continue
		}
		parts.Vars = append(parts.Vars, result.Vars()...)
		if result.Kind == MemRefParam {
			parts.Buffers = append(parts.Buffers, result.View.Buffer)
		}
	}
	return parts
}

// Parts implements [Stmt].
func (s *Query) Parts() Parts { return Parts{Reads: each(s.Args), Vars: s.Answers} }

// Parts implements [Stmt].
func (s *Require) Parts() Parts { return Parts{Reads: refs(&s.Cond)} }

// Parts implements [Stmt].
func (s *Free) Parts() Parts { return Parts{Reads: refs(&s.Address)} }

// Parts implements [Stmt].
func (s *Copy) Parts() Parts { return Parts{Reads: refs(&s.Source, &s.Count), Writes: refs(&s.To)} }

// Parts implements [Stmt].
func (s *Fetch) Parts() Parts { return Parts{Reads: refs(&s.Address, &s.Direct), Vars: []*Var{s.Var}} }

// Parts implements [Stmt].
func (s *Put) Parts() Parts { return Parts{Reads: refs(&s.Value, &s.Direct), Writes: refs(&s.Address)} }

// Parts implements [Stmt].
func (*StreamSync) Parts() Parts { return Parts{} }

// Parts implements [Stmt].
func (s *Print) Parts() Parts { return Parts{Reads: refs(&s.Value)} }

// Parts implements [Stmt].
func (s *PrintView) Parts() Parts { return Parts{Reads: each(s.Layout)} }
