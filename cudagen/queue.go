package cudagen

import "irls/internal/kir"

// queue writes the call that puts one instance of a kernel on the stream.
func (p *printer) queue(k *kir.Kernel, instance, grid, block string, sharedBytes kir.Index, args []string) {
	helper, head := "launch", []string{instance, grid, block, "stream"}
	if !sharedBytes.Is(0) {
		helper, head = "launch_with_shared", []string{instance, grid, block, p.expr(sharedBytes), "stream"}
	}
	p.try(&k.Origin, p.helper(helper), append(head, args...)...)
}
