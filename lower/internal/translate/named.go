package translate

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/kir"
	"irls/lower/internal/fusion"
	"irls/lower/internal/scalar"
)

// A namedBody is the body that the name of a linalg op implies.
type namedBody struct {
	// compute gets the inputs, each already cast to the type of the output if casts is set.
	compute  func(in []kir.Expr) kir.Expr
	casts    bool
	unsigned bool
	fold     string // the function that folds the value into the output, if any does
}

// functions gives the scalar op on floats, on integers and on i1 for each of linalg's functions.
var functions = map[string][3]string{
	"add": {"arith.addf", "arith.addi", "arith.ori"}, "sub": {"arith.subf", "arith.subi", "arith.subi"},
	"mul": {"arith.mulf", "arith.muli", "arith.andi"}, "div": {"arith.divf", "arith.divsi", "arith.divsi"},
	"max": {"arith.maximumf", "arith.maxsi", "arith.maxsi"}, "max_unsigned": {"arith.maximumf", "arith.maxui", "arith.maxui"},
	"min": {"arith.minimumf", "arith.minsi", "arith.minsi"}, "min_unsigned": {"arith.minimumf", "arith.minui", "arith.minui"},
	"select": {"arith.select", "arith.select", "arith.select"}, "div_unsigned": {"", "arith.divui", "arith.divui"},
	"abs": {"math.absf"}, "ceil": {"math.ceil"}, "erf": {"math.erf"}, "exp": {"math.exp"}, "floor": {"math.floor"},
	"log": {"math.log"}, "negf": {"arith.negf"}, "powf": {"math.powf"}, "round": {"math.round"},
	"rsqrt": {"math.rsqrt"}, "sqrt": {"math.sqrt"}, "tanh": {"math.tanh"},
}

func opFor(op *ir.Op, function string, t kir.Type) string {
	kind := 1
	if t.IsFloat() {
		kind = 0
	} else if t == kir.Bool {
		kind = 2
	}
	if functions[function][kind] == "" {
		refuse(op, "%s is not defined on %s", function, t)
	}
	return functions[function][kind]
}

func applyFunction(op *ir.Op, function string, args ...kir.Expr) kir.Expr {
	return scalar.Apply(opFor(op, function, args[len(args)-1].Type()), args...)
}

func isPooling(op *ir.Op) bool { return strings.HasPrefix(op.Name, "linalg.pooling_") }

// isContraction reports whether op is a named sum of products that takes its operands from memory.
// A convolution does not: it takes in the pad before it.
func isContraction(op *ir.Op) bool { return isSumOfProducts(op) && !strings.Contains(op.Name, "conv_") }

func isSumOfProducts(op *ir.Op) bool {
	name, inLinalg := strings.CutPrefix(op.Name, "linalg.")
	has := func(part string) bool { return strings.Contains(name, part) }
	return inLinalg && slices.ContainsFunc([]string{"matmul", "matvec", "vecmat", "mmt4d", "conv_", "contract", "dot"}, has)
}

// namedBodyOf returns nil unless op is a named structured op that irls knows.
func namedBodyOf(op *ir.Op) *namedBody {
	name, inLinalg := strings.CutPrefix(op.Name, "linalg.")
	if name == "elementwise" {
		name = strings.TrimSuffix(op.Keyword("kind"), "_signed")
	}
	first := func(in []kir.Expr) kir.Expr { return in[0] }
	switch _, isFunction := functions[name]; {
	case !inLinalg:
		return nil
	case isFunction:
		return &namedBody{compute: func(in []kir.Expr) kir.Expr { return applyFunction(op, name, in...) }}
	case name == "square":
		return &namedBody{compute: func(in []kir.Expr) kir.Expr { return applyFunction(op, "mul", in[0], in[0]) }}
	case name == "reciprocal":
		return &namedBody{compute: func(in []kir.Expr) kir.Expr {
			return applyFunction(op, "div", scalar.Cast(kir.Int(kir.I32, 1), in[0].Type(), false), in[0])
		}}
	case name == "fill" || name == "copy" || name == "broadcast" || name == "transpose":
		return &namedBody{compute: first, casts: true, unsigned: op.Keyword("cast") == "cast_unsigned"}
	case isPooling(op):
		fold := strings.Replace(strings.SplitN(name, "_", 3)[2], "sum", "add", 1)
		return &namedBody{compute: first, casts: true, unsigned: strings.HasSuffix(fold, "_unsigned"), fold: fold}
	case isSumOfProducts(op):
		return &namedBody{compute: product(op), casts: true, unsigned: op.Keyword("cast") == "cast_unsigned", fold: "add"}
	}
	return nil
}

// product multiplies two inputs. A quantized op has two more: their zero points.
func product(op *ir.Op) func([]kir.Expr) kir.Expr {
	return func(in []kir.Expr) kir.Expr {
		if len(in) == 4 {
			return applyFunction(op, "mul", applyFunction(op, "sub", in[0], in[2]), applyFunction(op, "sub", in[1], in[3]))
		}
		return applyFunction(op, "mul", in[0], in[1])
	}
}

// accumulates reports whether a named op folds into its output, even if it has no reduced axis.
func (n nest) accumulates() bool { return !n.hasRegion() && namedBodyOf(n.op).fold != "" }

func giveNamedBody(n nest, stage *fusion.Stage, scalars []kir.Expr) {
	named, elem := namedBodyOf(n.op), stage.Outputs[0].Tensor.Elem
	if named.fold != "" && stage.Reduces() {
		combiner, _ := scalar.Combiner(opFor(n.op, named.fold, elem), elem)
		stage.Combiners = []kir.Op{combiner}
	}
	stage.Body = func(_ *kir.Scope, _ kir.Origin, _ []kir.Index, read []kir.Expr) []kir.Expr {
		args := withScalars(scalars, read)
		for i := range n.inputs {
			if named.casts {
				args[i] = scalar.Cast(args[i], elem, named.unsigned)
			}
		}
		value := named.compute(args[:n.inputs])
		if named.fold != "" && stage.Combiners == nil {
			value = applyFunction(n.op, named.fold, args[n.inputs], value)
		}
		return []kir.Expr{value}
	}
	stage.Cost = cost(nil, stage.Body(nil, stage.Origin, nil, placeholders(stage)))
}
