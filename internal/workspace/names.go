package workspace

import "irls/internal/navigate"

// NameAt returns the value, block, symbol or alias that is named at an offset or just before it,
// with its definition; nil if there is none. It is valid until the next edit.
func (d *Document) NameAt(offset int32) (name *navigate.Name, err error) {
	defer catchBug(&err)
	for _, program := range d.Programs() {
		if root := program.Root(); root.Base <= offset && offset <= root.Base+root.Len {
			if name = navigate.At(program, offset); name != nil {
				break
			}
		}
	}
	return name, nil
}
