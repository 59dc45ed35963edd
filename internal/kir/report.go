package kir

import (
	"fmt"
	"strconv"
)

// Printf prints, on the host or in a kernel. An I32 has a conversion without a length, an I64 one with "ll".
type Printf struct {
	Origin
	Format string
	Args   []Expr
}

// Parts implements [Stmt].
func (s *Printf) Parts() Parts { return Parts{Reads: each(s.Args)} }

func (s *Printf) text(p *printer) string {
	if len(s.Args) == 0 {
		return "printf " + strconv.Quote(s.Format)
	}
	return fmt.Sprintf("printf %q, %s", s.Format, p.list(s.Args))
}

func (s *Printf) verify(v *verifier) {
	for _, arg := range s.Args {
		v.require(arg.Type().Bits() >= 32 && arg.Type() != Pointer, "it prints what C does not pass as it is")
	}
}

// Assert ends the launch with an error unless Cond holds.
type Assert struct {
	Origin
	Cond Expr
}

// Parts implements [Stmt].
func (s *Assert) Parts() Parts { return Parts{Reads: refs(&s.Cond)} }

func (s *Assert) text(p *printer) string { return "assert " + p.expr(s.Cond) }

func (s *Assert) verify(v *verifier) {
	v.inKernel()
	v.require(s.Cond.Type() == Bool, "its condition is no Bool")
}
