package workspace

import (
	"context"

	"irls/internal/navigate"
)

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

// Outline returns what the file defines, as a tree.
func (d *Document) Outline(ctx context.Context) (items []navigate.Item, err error) {
	defer catchBug(&err)
	return navigate.Outline(ctx, d.Programs())
}

// Links returns the places in other files that the file's locations name.
func (d *Document) Links(ctx context.Context) (links []navigate.Link, err error) {
	defer catchBug(&err)
	return navigate.Links(ctx, d.Programs())
}

// FunctionNear returns the definition of the function with a name, such as "@f", that is nearest to an offset; nil if there is none.
func (d *Document) FunctionNear(ctx context.Context, name string, offset int32) (*navigate.Name, error) {
	items, err := d.Outline(ctx)
	if err != nil {
		return nil, err
	}
	distance := func(start int32) int32 { return max(start-offset, offset-start) }
	nearest := int32(-1)
	for item := range navigate.Walk(items) {
		if item.Role == navigate.Function && item.Name == name && (nearest < 0 || distance(item.Span.Start) < distance(nearest)) {
			nearest = item.Span.Start
		}
	}
	return d.NameAt(nearest)
}
