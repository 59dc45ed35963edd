package tvm

import (
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/opdef"
)

// AsInC returns a function type with each vector as one lane, each memref as a handle, and index as i64.
func AsInC(function *ir.Type) *ir.Type {
	convert := func(types []*ir.Type) []*ir.Type {
		types = slices.Clone(types)
		for i, t := range types {
			if types[i] = t.ElemOrSelf(); t.IsMemRef() {
				types[i] = Handle
			} else if t.IsTensor() {
				types[i] = t
			} else if types[i].IsIndex() {
				types[i] = ir.I64
			}
		}
		return types
	}
	return ir.Function(convert(function.Inputs), convert(function.Outputs))
}

// CalledAs returns the type, [AsInC], of the function that an op calls with its operands.
func CalledAs(op *ir.Stmt) *ir.Type {
	return AsInC(ir.Function(ir.OperandTypes(op.Operands), ir.ResultTypes(op.Results)))
}

// FirstExternCalls returns the first valid call of each C function.
func FirstExternCalls(r *opdef.Review) map[string]*ir.Op {
	type key struct{}
	return opdef.Remember(r, key{}, func() map[string]*ir.Op {
		first := map[string]*ir.Op{}
		for _, kind := range []string{"tir.call_extern", "tir.call_pure_extern"} {
			for call := range r.Listed(kind) {
				if name := call.Text("name"); r.Valid(call) && (first[name] == nil || opdef.InTextOrder(call, first[name]) < 0) {
					first[name] = call
				}
			}
		}
		return first
	})
}

var (
	keywordsOfC = strings.Fields(`auto break case char const continue default do double else enum extern float for goto if inline int long
		register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while`)
	keywordsOfCPP = strings.Fields(`alignas alignof and and_eq asm bitand bitor bool catch char8_t char16_t char32_t class compl concept
		const_cast consteval constexpr constinit co_await co_return co_yield decltype delete dynamic_cast explicit export false friend main
		mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public reinterpret_cast requires static_assert
		static_cast std template this thread_local throw true try typeid typename typeof using virtual wchar_t xor xor_eq`)
)

// IsKeyword reports whether a name can be no function's in C, or only in C++.
func IsKeyword(name string) (inC, inCPP bool) {
	return slices.Contains(keywordsOfC, name), slices.Contains(keywordsOfCPP, name)
}
