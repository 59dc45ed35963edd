package tir

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/tvm"
)

// The kinds of attribute. An integer may have any integer type.
var (
	anyInt  = intIn(math.MinInt64, math.MaxInt64)
	natural = intIn(0, math.MaxInt64)
	anyText = attrKind{Summary: "a string", Accepts: is[ir.String]}
	cName   = attrKind{Summary: "a string that is a C identifier", Accepts: func(a ir.Attr) bool {
		name, _ := a.(ir.String)
		return tvm.IsIdentifier(string(name))
	}}
)

func is[A ir.Attr](a ir.Attr) bool {
	_, ok := a.(A)
	return ok
}

// flag declares an attribute that [tvm.Flag] reads.
func flag(name string) opdef.AttrSlot {
	return optionalAttr(name, attrKind{Summary: "without a value, true or false", IsUnit: true, Accepts: func(a ir.Attr) bool {
		n, _ := a.(ir.Int)
		return is[ir.Unit](a) || n.Type == ir.I1
	}})
}

func intWhere(summary string, accepts func(int64) bool) attrKind {
	return attrKind{Summary: summary, Accepts: func(a ir.Attr) bool {
		n, ok := a.(ir.Int)
		return ok && n.Type != ir.I1 && n.Wide == nil && (n.Value >= 0 || n.Type.Signedness != ir.Unsigned) && accepts(n.Value)
	}}
}

func intIn(low, high int64) attrKind {
	summary := "an integer"
	if high < math.MaxInt64 {
		summary += fmt.Sprintf(" from %d to %d", low, high)
	} else if low > math.MinInt64 {
		summary += fmt.Sprintf(" of at least %d", low)
	}
	return intWhere(summary, func(n int64) bool { return low <= n && n <= high })
}

func intOf(values ...int64) attrKind {
	spelled := make([]string, len(values))
	for i, n := range values {
		spelled[i] = strconv.FormatInt(n, 10)
	}
	return intWhere(anyOf(spelled), func(n int64) bool { return slices.Contains(values, n) })
}

// textOf is one of some strings.
func textOf(cases ...string) attrKind {
	quoted := make([]string, len(cases))
	for i, text := range cases {
		quoted[i] = strconv.Quote(text)
	}
	return attrKind{Summary: anyOf(quoted), Cases: cases, Accepts: func(a ir.Attr) bool {
		text, ok := a.(ir.String)
		return ok && slices.Contains(cases, string(text))
	}}
}

// anyOf spells "a, b or c".
func anyOf(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// checkUnsigned checks that the flag unsigned, if it is set, suits a type.
func checkUnsigned(c *checker, op *ir.Stmt, t *ir.Type) {
	if t = t.ElemOrSelf(); tvm.Flag(op, "unsigned") && (t.Signedness == ir.Signed || !t.IsInteger() && !t.IsIndex()) {
		c.Errorf(op.AttrSpan("unsigned"), diag.InvalidAttribute, "'unsigned' says how to read a signless integer, so it cannot go with %s", t)
	}
}
