package ops

import (
	"strings"

	"irls/internal/cursor"
	"irls/internal/diag"
	"irls/internal/ir"
	"irls/internal/opdef"
	"irls/internal/source"
)

// What all ops that define a function share.

// functionAttrs returns the attributes of any function, followed by more.
func functionAttrs(more ...opdef.AttrSlot) attrs {
	return append(attrs{
		attr("sym_name", symbolName), attr("function_type", functionTypeAttr), optionalAttr("sym_visibility", stringAttr),
		optionalAttr("arg_attrs", arrayOf(dictAttr)), optionalAttr("res_attrs", arrayOf(dictAttr)),
	}, more...)
}

func parseVisibility(p *parser) {
	if span := p.Span(); p.Is("public") || p.Is("private") || p.Is("nested") {
		p.SetAttr("sym_visibility", ir.String(p.Take()), span)
	}
}

// parseSignature reads "(arguments) -> results", and returns the arguments if it names them.
func parseSignature(p *parser) (args []cursor.Argument) {
	start := p.Span()
	var inputs, outputs []*ir.Type
	var argAttrs, resultAttrs parameterAttrs
	p.List("(", ")", func() {
		if named := p.Kind == cursor.Value; named && len(args) == len(inputs) {
			args = append(args, p.TypedArgument())
			inputs = append(inputs, args[len(args)-1].Type)
		} else if !named && len(args) == 0 {
			inputs = append(inputs, p.Type())
		} else {
			p.Failf(p.Span(), diag.SyntaxError, "a function names all of its arguments, as in %%x: f32, or none of them")
		}
		argAttrs.parse(p)
		p.OptionalLocation()
	})
	if p.Accept("->") {
		if p.Is("(") {
			p.List("(", ")", func() {
				outputs = append(outputs, p.Type())
				resultAttrs.parse(p)
			})
		} else {
			outputs = append(outputs, p.Type())
		}
	}
	p.SetAttr("function_type", ir.TypeAttr{Type: ir.Function(inputs, outputs)}, p.Since(start))
	argAttrs.store(p, "arg_attrs")
	resultAttrs.store(p, "res_attrs")
	return args
}

// parseFunctionAttrs reads "attributes {...}", which must not repeat what the header says.
func parseFunctionAttrs(p *parser) {
	if !p.Accept("attributes") {
		return
	}
	header := len(p.Stmt.Attrs)
	p.Stmt.Attrs = p.Dict(p.Stmt.Attrs)
	for _, a := range p.Stmt.Attrs[header:] {
		if a.Name == "sym_visibility" {
			p.Errorf(a.Span, diag.InvalidAttribute, "a function's visibility goes before its name, as in func.func private @%s", p.Stmt.Symbol())
		}
	}
}

// parameterAttrs collects the dictionary after each argument or result.
type parameterAttrs struct {
	dicts ir.Array
	span  source.Span
}

func (a *parameterAttrs) parse(p *parser) {
	var dict ir.Dict
	if start := p.Span(); p.Is("{") {
		dict = p.Dict(nil)
		a.span = a.span.Or(start).To(p.Since(start))
	}
	a.dicts = append(a.dicts, dict)
}

func (a *parameterAttrs) store(p *parser, name string) {
	if !a.span.Empty() {
		p.SetAttr(name, a.dicts, a.span)
	}
}

// signatureOf returns the type of a function that meets its declaration.
func signatureOf(function *ir.Stmt) *ir.Type {
	return function.Attr("function_type").(ir.TypeAttr).Type
}

func checkParameterAttrs(c *checker, op *ir.Stmt) {
	signature := signatureOf(op)
	for _, list := range [...]struct {
		name, noun string
		count      int
	}{{"arg_attrs", "argument", len(signature.Inputs)}, {"res_attrs", "result", len(signature.Outputs)}} {
		dicts, present := op.Attr(list.name).(ir.Array)
		if present && len(dicts) != list.count {
			c.Errorf(op.AttrSpan(list.name), diag.CountMismatch, "%s has %d dictionaries, but the function has %s", list.name, len(dicts), diag.Count(list.count, list.noun))
		}
		for _, dict := range dicts {
			for _, a := range dict.(ir.Dict) {
				if !strings.Contains(a.Name, ".") {
					c.Errorf(op.AttrSpan(list.name), diag.InvalidAttribute, "an attribute on a function's %s needs a dialect's prefix, as in my.%s", list.noun, a.Name)
				} else if list.name == "arg_attrs" && ir.DialectOf(a.Name) == "bufferization" {
					checkBufferizationArgAttr(c, op, a)
				}
			}
		}
	}
}

// checkReturn checks that a terminator passes the results of the function around it.
func checkReturn(c *checker, op *ir.Stmt) {
	parent := c.Self().Parent()
	if function := parent.Stmt(); function != nil {
		checkPassed(c, op.Operands, placed(signatureOf(function).Outputs, function), parent, "@"+function.Symbol(), "result")
	}
}

// placed locates some types of a function at its signature.
func placed(types []*ir.Type, function *ir.Stmt) []ir.Result {
	results := declared(types)
	for i := range results {
		results[i].TypeSpan = function.AttrSpan("function_type")
	}
	return results
}
