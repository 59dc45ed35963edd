package workspace

import (
	"irls/internal/complete"
	"irls/internal/ir"
)

// Complete returns what could be written at an offset.
func (d *Document) Complete(offset int32) (list complete.List, err error) {
	defer catchBug(&err)
	if part := d.partToComplete(offset); part != nil {
		list = complete.At(part, d.language, offset)
	}
	return list, nil
}

// Signatures returns the outline of the op being typed at an offset, after that of the function it calls.
func (d *Document) Signatures(offset int32) (signatures []complete.Signature, err error) {
	defer catchBug(&err)
	if part := d.partToComplete(offset); part != nil {
		signatures = complete.SignaturesAt(part, d.language, offset)
	}
	return signatures, nil
}

// partToComplete returns the last part of the file that starts by an offset; nil if the text is refused.
func (d *Document) partToComplete(offset int32) (part ir.Program) {
	for _, program := range d.Programs() {
		if program.Root().Base > offset {
			break
		}
		part = program
	}
	return part
}
