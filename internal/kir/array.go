package kir

import "fmt"

// Array defines a Local buffer that holds the lanes of a vector, on the host or in a thread.
type Array struct {
	Origin
	Buffer *Buffer
	Size   int64
	Values []Expr // none, or one for each element
}

// Parts implements [Stmt].
func (s *Array) Parts() Parts { return Parts{Reads: each(s.Values), Buffers: []*Buffer{s.Buffer}} }

// mostShown is how many values of an array the text form lists.
const mostShown = 16

func (s *Array) text(p *printer) string {
	text := fmt.Sprintf("array %s: %s[%d]", p.buffer(s.Buffer), s.Buffer.Elem, s.Size)
	switch {
	case len(s.Values) > mostShown:
		return text + " = {" + p.list(s.Values[:mostShown]) + ", ...}"
	case len(s.Values) > 0:
		return text + " = {" + p.list(s.Values) + "}"
	}
	return text
}

func (s *Array) verify(v *verifier) {
	v.require(s.Buffer.Space == Local && s.Size > 0, "it is empty, or not Local")
	v.require(len(s.Values) == 0 || int64(len(s.Values)) == s.Size, "it gives values to only some elements")
	for _, value := range s.Values {
		v.require(fits(value, s.Buffer.Elem), "a value has another type than the array")
	}
}
