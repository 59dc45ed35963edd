package workspace

import (
	"iter"
	"strings"

	"irls/internal/ir"
)

// isFunction reports whether op can be exported by itself: a function or a kernel, with a body.
func isFunction(op *ir.Op) bool {
	isKernel := op.Name == "gpu.func" && op.Attr("gpu.kernel") != nil
	return (op.Name == "func.func" || isKernel) && op.Symbol() != "" && len(op.Regions) > 0 && op.Regions[0].Entry() != nil
}

// mayLaunch reports whether op is a function of the host.
func mayLaunch(op *ir.Op) bool { return op.Name == "func.func" && isFunction(op) }

// FunctionAt returns the function with a body that holds an offset, or nil.
// An offset in a line's indentation counts as on its first word, as an editor's cursor does.
func (d *Document) FunctionAt(offset int32) *ir.Op {
	line, _ := d.text.Position(offset)
	words := strings.TrimLeft(d.text.LineText(line), " \t\uFEFF")
	op, _ := d.At(max(offset, d.text.Line(line).End-int32(len(words))))
	for op != nil && !isFunction(op) {
		op = op.Owner()
	}
	return op
}

// Admits returns the [*Refusal] with which compiling would end before it lowers anything, or nil.
func (d *Document) Admits(request Request) (err error) {
	defer catchBug(&err)
	request.Func = d.symbolFor(request)
	_, err = d.choosePart(request)
	return err
}

// symbolFor returns the name of the function that a request means. An escape can put any byte in a name,
// and one that has been through JSON has U+FFFD for those that are not UTF-8.
func (d *Document) symbolFor(request Request) string {
	blur := func(name string) string {
		return strings.ToValidUTF8(strings.ReplaceAll(name, "\uFFFD", "\xff"), "\uFFFD")
	}
	wanted, symbol := blur(request.Func), strings.TrimPrefix(request.Func, "@")
	for function := range d.Functions() {
		switch name := function.Symbol(); {
		case blur(name) != wanted:
		case request.Near > 0 && wholeSpan(function).Contains(request.Near):
			return name
		case name == request.Func:
			symbol = name
		}
	}
	return symbol
}

// Exceeds reports whether a function, with all that it calls or names, has more than some bytes of text.
func (d *Document) Exceeds(function *ir.Op, limit int32) bool {
	_, program := d.At(function.Offset())
	seen := map[*ir.Op]bool{nil: true, function: true}
	for queue := []*ir.Op{function}; len(queue) > 0; queue = queue[1:] {
		if limit -= queue[0].Len; limit < 0 {
			return true
		}
		for op := range queue[0].Walk() {
			for _, entry := range op.Attrs {
				if ref, ok := entry.Value.(ir.SymbolRef); ok {
					if named := program.Lookup(op, ref); !seen[named] {
						seen[named], queue = true, append(queue, named)
					}
				}
			}
		}
	}
	return false
}

// Functions yields the functions that have a body, in the order of the text.
func (d *Document) Functions() iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for _, program := range d.Programs() {
			if !functionsIn(program.Root(), yield) {
				return
			}
		}
	}
}

func functionsIn(op *ir.Op, yield func(*ir.Op) bool) bool {
	if isFunction(op) {
		return yield(op)
	}
	if (op.Name == "builtin.module" || op.Name == "gpu.module") && len(op.Regions) > 0 {
		for _, inner := range op.Regions[0].Ops {
			if !functionsIn(inner, yield) {
				return false
			}
		}
	}
	return true
}
