package translate

import (
	"slices"

	"irls/internal/kir"
)

// borrowResults marks the memrefs from a call that may be the host's own memory: the callee
// has made one of a handle, or has been given one.
func borrowResults(call *kir.Call) {
	isMemRef := func(p *kir.Param) bool { return p.Kind == kir.MemRefParam }
	if !slices.ContainsFunc(call.Results, isMemRef) {
		return
	}
	lent := false
	for param, address := range call.Addresses() {
		lent = lent || isMemRef(param) && kir.BufferOf(address).MayBeHosts()
	}
	for i, result := range call.Results {
		if isMemRef(result) {
			result.View.Buffer.Borrowed = lent || call.Func.Results[i].View.Buffer.Borrowed
		}
	}
}
