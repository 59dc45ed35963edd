package scalar

import (
	"irls/internal/kir"
)

var integerRules = map[string]rule{
	"arith.addi":       signed(wrapping(kir.Add, kir.WrapAdd)),
	"arith.subi":       signed(wrapping(kir.Sub, kir.WrapSub)),
	"arith.muli":       signed(wrapping(kir.Mul, kir.WrapMul)),
	"arith.divsi":      signed(dividing(kir.Div, kir.Div)),
	"arith.remsi":      signed(dividing(kir.Rem, kir.Rem)),
	"arith.floordivsi": signed(dividing(kir.FloorDiv, kir.Div)),
	"arith.ceildivsi":  signed(dividing(kir.CeilDiv, kir.CeilDiv)),
	"arith.divui":      unsigned(dividing(kir.DivU, kir.Div)),
	"arith.remui":      unsigned(dividing(kir.RemU, kir.Rem)),
	"arith.ceildivui":  unsigned(dividing(kir.CeilDivU, kir.CeilDiv)),
	"arith.minsi":      signed(plain(kir.Min)),
	"arith.maxsi":      signed(plain(kir.Max)),
	"arith.minui":      unsigned(plain(kir.MinU)),
	"arith.maxui":      unsigned(plain(kir.MaxU)),
	"arith.shli":       unsigned(plain(kir.Shl)),
	"arith.shrsi":      signed(plain(kir.Shr)),
	"arith.shrui":      unsigned(plain(kir.ShrU)),
	"arith.andi":       one(plain(kir.And)),
	"arith.ori":        one(plain(kir.Or)),
	"arith.xori":       one(plain(kir.Xor)),
	"arith.select":     one(plain(kir.Select)),
	"arith.cmpi":       one(compareIntegers),

	"arith.addui_extended": addWithCarry,
	"arith.mulsi_extended": multiplyWide(kir.MulHigh),
	"arith.mului_extended": multiplyWide(kir.MulHighU),

	"arith.extsi":        cast(false),
	"arith.extui":        cast(true),
	"arith.trunci":       cast(false),
	"arith.index_cast":   cast(false),
	"arith.index_castui": cast(true),
	"arith.bitcast":      one(bitcast),
	"tensor.bitcast":     one(bitcast),

	"math.absi":  signed(plain(kir.Abs)),
	"math.ipowi": signed(plain(kir.PowInt)),
	"math.ctpop": unsigned(plain(kir.Popcount)),
	"math.ctlz":  one(countZeros(kir.Clz)),
	"math.cttz":  one(countZeros(kir.Ctz)),
}

// indexOps maps the index dialect, on a 64-bit target, to arith.
var indexOps = map[string]string{
	"index.add": "arith.addi", "index.sub": "arith.subi", "index.mul": "arith.muli",
	"index.divs": "arith.divsi", "index.divu": "arith.divui", "index.rems": "arith.remsi", "index.remu": "arith.remui",
	"index.ceildivs": "arith.ceildivsi", "index.ceildivu": "arith.ceildivui", "index.floordivs": "arith.floordivsi",
	"index.mins": "arith.minsi", "index.minu": "arith.minui", "index.maxs": "arith.maxsi", "index.maxu": "arith.maxui",
	"index.shl": "arith.shli", "index.shrs": "arith.shrsi", "index.shru": "arith.shrui",
	"index.and": "arith.andi", "index.or": "arith.ori", "index.xor": "arith.xori",
	"index.casts": "arith.index_cast", "index.castu": "arith.index_castui", "index.cmp": "arith.cmpi",
}

func plain(op kir.Op) func(call) kir.Expr {
	return func(c call) kir.Expr { return op.Of(c.args...) }
}

func bitcast(c call) kir.Expr { return kir.Bitcast.To(c.to, c.args[0]) }

func signed(compute func(call) kir.Expr) rule   { return throughBytes(compute, false) }
func unsigned(compute func(call) kir.Expr) rule { return throughBytes(compute, true) }

// throughBytes does arithmetic on i1 in i8, since kir's Bool has none.
func throughBytes(compute func(call) kir.Expr, unsigned bool) rule {
	return one(func(c call) kir.Expr {
		return resize(compute(c.withoutBools(unsigned)), c.to, unsigned)
	})
}

func (c call) withoutBools(unsigned bool) call {
	if c.args[0].Type() != kir.Bool {
		return c
	}
	wide := make([]kir.Expr, len(c.args))
	for i, arg := range c.args {
		wide[i] = resize(arg, kir.I8, unsigned)
	}
	return call{c.op, wide, c.to}
}

// resize extends or truncates an integer. As a signed number, a true i1 is -1.
func resize(value kir.Expr, to kir.Type, unsigned bool) kir.Expr {
	from := value.Type()
	_, natural := greatest(value)
	switch c, constant := value.(kir.Const); {
	case from == to:
		return value
	case from == kir.Bool && !unsigned:
		return kir.Select.Of(value, kir.Int(to, -1), kir.Int(to, 0))
	case constant && (natural || !unsigned):
		return kir.Int(to, c.Int)
	case to == kir.Bool:
		return kir.Ne.Of(kir.And.Of(value, kir.Int(from, 1)), kir.Int(from, 0))
	case unsigned && !natural && from != kir.Bool && from.Bits() < to.Bits():
		return kir.ConvertU.To(to, value)
	}
	return kir.Convert.To(to, value)
}

func wrapping(exact, wrapped kir.Op) func(call) kir.Expr {
	return func(c call) kir.Expr {
		a, b := c.args[0], c.args[1]
		if x, ok := a.(kir.Const); ok {
			if y, ok := b.(kir.Const); ok {
				return kir.Int(x.Of, map[kir.Op]int64{kir.Add: x.Int + y.Int, kir.Sub: x.Int - y.Int, kir.Mul: x.Int * y.Int}[exact])
			}
		}
		_, inRange := greatest(exact.Of(a, b))
		if inRange || exact == kir.Sub && allNatural(c.args) {
			return exact.Of(a, b)
		}
		// Even with nsw an overflow only makes poison, which the program may go on to ignore.
		return wrapped.Of(a, b)
	}
}

// dividing picks the simpler operator where no operand is negative.
func dividing(general, ofNaturals kir.Op) func(call) kir.Expr {
	return func(c call) kir.Expr {
		x, fixedDividend := c.args[0].(kir.Const)
		y, fixedDivisor := c.args[1].(kir.Const)
		switch {
		case fixedDivisor && y.Int == 0: // Undefined if it runs, and C++ compilers object even if it does not.
			return y
		case fixedDivisor && y.Int == -1 && general == kir.Rem:
			return Zero(y.Of)
		case fixedDivisor && y.Int == -1 && general == kir.Div:
			return kir.WrapSub.Of(Zero(y.Of), c.args[0])
		case !allNatural(c.args):
			return general.Of(c.args...)
		case fixedDividend && fixedDivisor && ofNaturals == kir.Div:
			return kir.Int(x.Of, x.Int/y.Int)
		}
		return ofNaturals.Of(c.args...)
	}
}

func countZeros(op kir.Op) func(call) kir.Expr {
	return func(c call) kir.Expr {
		if c.to == kir.Bool {
			return kir.Not.Of(c.args[0])
		}
		return op.Of(c.args[0])
	}
}

func compareIntegers(c call) kir.Expr {
	predicate := c.op.Keyword("predicate")
	if c.op.Name == "index.cmp" {
		predicate = c.op.Keyword("pred")
	}
	switch predicate {
	case "eq":
		return kir.Eq.Of(c.args...)
	case "ne":
		return kir.Ne.Of(c.args...)
	}
	isUnsigned, relation := predicate[0] == 'u', predicate[1:]
	c = c.withoutBools(isUnsigned)
	if !isUnsigned || allNatural(c.args) {
		return relations[relation].Of(c.args...)
	}
	a, b := c.args[0], c.args[1]
	if relation == "gt" || relation == "le" {
		a, b = b, a
	}
	if relation[1] == 'e' {
		return kir.Not.Of(kir.LtU.Of(a, b))
	}
	return kir.LtU.Of(a, b)
}

var relations = map[string]kir.Op{"eq": kir.Eq, "lt": kir.Lt, "le": kir.Le, "gt": kir.Gt, "ge": kir.Ge}

func addWithCarry(c call) []kir.Expr {
	if c.to == kir.Bool {
		return []kir.Expr{kir.Xor.Of(c.args...), kir.And.Of(c.args...)}
	}
	sum := kir.WrapAdd.Of(c.args...)
	return []kir.Expr{sum, kir.LtU.Of(sum, c.args[0])}
}

func multiplyWide(high kir.Op) rule {
	return func(c call) []kir.Expr {
		if c.to == kir.Bool {
			return []kir.Expr{kir.And.Of(c.args...), kir.False}
		}
		return []kir.Expr{kir.WrapMul.Of(c.args...), high.Of(c.args...)}
	}
}
