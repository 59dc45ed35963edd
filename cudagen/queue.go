package cudagen

import "irls/internal/kir"

// queue writes the call that puts one instance of a kernel on the stream.
func (p *printer) queue(k *kir.Kernel, instance, grid, block string, sharedBytes kir.Index, args []string) {
	helper, head := "launch", []string{instance, grid, block, "stream"}
	switch {
	case k.Cooperative && k.Family == kir.Explicit:
		helper, head = "launch_together", []string{instance, grid, block, p.expr(sharedBytes), "stream"}
	case k.Cooperative:
		helper, head = "launch_cooperative", []string{instance, grid, block, p.expr(sharedBytes), "stream"}
	case !sharedBytes.Is(0):
		helper, head = "launch_with_shared", []string{instance, grid, block, p.expr(sharedBytes), "stream"}
	}
	p.try(&k.Origin, p.helper(helper), append(head, args...)...)
}

// isResident spells [kir.Resident] for one instance of a kernel.
func (p *printer) isResident(k *kir.Kernel, v kir.Variant, instance string) string {
	with := k.Bindings(v)
	room := call(p.helper("resident_blocks"), instance, p.extent(k.Block, with), p.expr(k.SharedBytes.Replace(with)))
	return p.code(kir.Product(k.Grid[1:]).Replace(with)).at(additive) + " <= " + room.text
}
