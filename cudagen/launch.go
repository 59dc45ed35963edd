package cudagen

import (
	"strconv"
	"strings"

	"irls/internal/kir"
)

// launch writes a chain of alternatives, after naming the conditions in it.
func (p *printer) launch(s *kir.Launch) {
	named := map[*kir.Condition]string{}
	for _, k := range s.Kernels {
		for _, v := range k.Variants {
			for _, c := range v.When {
				if c.Name != "" && named[c] == "" {
					named[c] = p.nameCondition(s, c, named)
				}
			}
		}
	}
	test := func(k *kir.Kernel, v kir.Variant) string {
		return strings.Join(mapped(v.When, func(c *kir.Condition) string {
			switch {
			case c == kir.Resident:
				return p.isResident(k, v, p.instance(k, v))
			case c.Name != "":
				return named[c]
			}
			return p.code(c.Test).at(logicalAnd)
		}), " && ")
	}
	opening := "if"
	for _, k := range s.Kernels {
		args := mapped(k.Captures(), func(c kir.Capture) string { return p.expr(c.Argument()) })
		for _, v := range k.Variants {
			switch {
			case len(v.When) > 0:
				p.linef(&s.Origin, "%s (%s) {", opening, test(k, v))
				opening = "} else if"
			case opening == "if":
				p.start(k, v, args)
				return
			default:
				p.Write(&s.Origin, "} else {")
			}
			p.Indented(func() { p.start(k, v, args) })
		}
	}
	p.Write(&s.Origin, "}")
}

// nameCondition declares a condition, unless one of the launch's other kernels has the same.
func (p *printer) nameCondition(s *kir.Launch, c *kir.Condition, named map[*kir.Condition]string) string {
	test := p.expr(c.Test)
	for other, name := range named {
		if other.Name == c.Name && p.expr(other.Test) == test {
			return name
		}
	}
	name := p.names.Of(c, c.Name)
	p.conjunction(&s.Origin, "const bool "+name+" = ", c.Test)
	return name
}

// conjunction writes head and a condition, with a line for each of its parts if it is long.
func (p *printer) conjunction(origin *kir.Origin, head string, test kir.Expr) {
	if whole := head + p.expr(test) + ";"; 2*p.Depth+len(whole) <= lineWidth {
		p.Write(origin, whole)
		return
	}
	parts := conjuncts(test)
	for i, part := range parts {
		end := " &&"
		if i == len(parts)-1 {
			end = ";"
		}
		p.Write(origin, head+p.code(part).at(logicalAnd)+end)
		head = strings.Repeat(" ", len(head))
	}
}

func conjuncts(e kir.Expr) []kir.Expr {
	if a, ok := e.(*kir.Apply); ok && a.Op == kir.And {
		return append(conjuncts(a.Args[0]), conjuncts(a.Args[1])...)
	}
	return []kir.Expr{e}
}

// instance names one variant of a kernel.
func (p *printer) instance(k *kir.Kernel, v kir.Variant) string {
	template := mapped(v.Values, func(n int64) string { return strconv.FormatInt(n, 10) })
	if offsetVaries(k) {
		template = append(template, typeNames[v.Offset])
	}
	instance := p.kernelName(k)
	if len(template) > 0 {
		instance += "<" + strings.Join(template, ", ") + ">"
	}
	return instance
}

// start launches one variant.
func (p *printer) start(k *kir.Kernel, v kir.Variant, args []string) {
	grid, block := p.extent(k.Grid, k.Bindings(v)), p.extent(k.Block, k.Bindings(v))
	if p.Trace {
		p.linef(&k.Origin, "%s(%s, %s, %s);", p.helper("trace_launch"), stringLiteral(p.fn.Name+" "+p.kernelName(k)), grid, block)
	}
	p.queue(k, p.instance(k, v), grid, block, k.SharedBytes.Replace(k.Bindings(v)), args)
}

func (p *printer) extent(sizes [3]kir.Index, constants map[*kir.Var]kir.Index) string {
	words := mapped(sizes[:], func(size kir.Index) string { return p.expr(size.Replace(constants)) })
	for len(words) > 1 && words[len(words)-1] == "1" {
		words = words[:len(words)-1]
	}
	return "{" + strings.Join(words, ", ") + "}"
}
