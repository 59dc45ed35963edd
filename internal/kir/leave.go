package kir

// Inlined is the body of a function that a kernel has taken in. A [Return] inside leaves only that.
type Inlined struct {
	Origin
	Name string
	Body Scope
}

// Parts implements [Stmt].
func (s *Inlined) Parts() Parts { return Parts{Scopes: []*Scope{&s.Body}} }

func (s *Inlined) text(*printer) string { return "inlined " + plainName(s.Name) }

func (s *Inlined) verify(v *verifier) {
	v.inKernel()
	departed := v.departed
	v.block(s.Body)
	v.departed = departed
}

// A leaver never goes on to the next statement.
type leaver interface{ leaves() }

func (*Return) leaves() {}

// DropUnreachable deletes what follows a statement that always leaves the function, which C++ compilers
// would warn of. It reports whether the scope always does.
func (s *Scope) DropUnreachable() (leaves bool) {
	for i, stmt := range *s {
		switch stmt := stmt.(type) {
		case leaver:
			leaves = true
		case *If:
			then, otherwise := stmt.Then.DropUnreachable(), stmt.Else.DropUnreachable()
			leaves = then && otherwise
		case *While:
			if stmt.Head.DropUnreachable() {
				*s = append((*s)[:i], stmt.Head...)
				return true
			}
			stmt.Body.DropUnreachable()
		default:
			for _, inner := range Inner(stmt) {
				inner.DropUnreachable()
			}
		}
		if leaves {
			*s = (*s)[:i+1]
			break
		}
	}
	return leaves
}
