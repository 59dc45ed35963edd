package translate

import (
	"regexp"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/scalar"
)

// mostPrinted is how many values one printf takes on a GPU.
const mostPrinted = 32

// conversion captures the flags with the width and precision, the length and the letter.
var conversion = regexp.MustCompile(`(?s)%([-+ #0]*(?:\*|\d*)(?:\.(?:\*|\d*))?)(hh?|ll?|[jztL]|)(.?)`)

var printedTypes = map[string]kir.Type{"hh": kir.I8, "h": kir.I16, "": kir.I32}

// printf converts each value to the type that its conversion names, so no two can disagree.
func (f *frame) printf(op *ir.Op) {
	s, values := &kir.Printf{Origin: f.origin(op)}, op.Ins()
	next := func(spec string, float bool) kir.Expr {
		if len(values) == 0 {
			refuse(op, "it has no value for %q", spec)
		}
		v := values[0]
		if values = values[1:]; elemType(v).IsFloat() != float {
			refuse(op, "%q cannot print %s, which has type %s", spec, v.Name(), typeOf(v))
		}
		return f.scalar(v)
	}
	format, _, _ := strings.Cut(op.Text("format"), "\x00")
	s.Format = conversion.ReplaceAllStringFunc(format, func(spec string) string {
		if spec == "%%" {
			return spec
		}
		parts := conversion.FindStringSubmatch(spec)
		layout, length, letter := parts[1], parts[2], parts[3]
		for range strings.Count(layout, "*") {
			s.Args = append(s.Args, scalar.Cast(next(spec, false), kir.I32, false))
		}
		switch {
		case letter == "" || !strings.Contains("cdiouxXeEfgGaA", letter):
			refuse(op, "a kernel cannot print %q: the conversions are those for integers and floats", spec)
		case strings.Contains("eEfgGaA", letter):
			s.Args, length = append(s.Args, scalar.Widen(next(spec, true))), ""
		default:
			var value kir.Expr
			value, length = printedInteger(next(spec, false), length, letter)
			s.Args = append(s.Args, value)
		}
		return "%" + layout + length + letter
	})
	if len(s.Args) > mostPrinted {
		refuse(op, "it prints %d values, and a kernel can print %d at once", len(s.Args), mostPrinted)
	}
	if s.Format != "" {
		f.add(s)
	}
}

// printedInteger returns an I32 or an I64, with the length that CUDA wants for it.
func printedInteger(value kir.Expr, length, letter string) (kir.Expr, string) {
	unsigned := value.Type() == kir.Bool || letter != "d" && letter != "i"
	t, narrow := printedTypes[length]
	switch {
	case letter == "c":
		t = kir.I8
	case !narrow:
		return scalar.Cast(value, kir.I64, unsigned), "ll"
	}
	return scalar.Cast(scalar.Cast(value, t, unsigned), kir.I32, unsigned), ""
}

// showPrinted waits for a kernel that prints: CUDA holds its output back until then.
func (f *frame) showPrinted(op *ir.Op, k *kir.Kernel) {
	for stmt := range k.Body.All() {
		if _, prints := stmt.(*kir.Printf); prints {
			f.add(&kir.StreamSync{Origin: f.origin(op)})
			return
		}
	}
}

// assertion makes the launcher return an error, or in a kernel ends the launch with one.
func (f *frame) assertion(op *ir.Op) {
	holds := f.scalar(op.In(0))
	if f.place == onHost {
		f.require(op, holds)
	} else if !kir.Is(holds, kir.True) {
		f.add(&kir.Assert{Origin: f.origin(op), Cond: holds})
	}
}
