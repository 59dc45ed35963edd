package semantic

import "slices"

// valueTable holds a region's earliest definition of each name. Most regions have only a
// few, and need no map.
type valueTable struct {
	few  [6]*def
	many map[*name]*def // those that found no room
}

func (t *valueTable) slot(nm *name) int {
	return slices.IndexFunc(t.few[:], func(d *def) bool { return d != nil && d.name == nm })
}

func (t *valueTable) get(nm *name) *def {
	if i := t.slot(nm); i >= 0 {
		return t.few[i]
	}
	return t.many[nm]
}

// add enters a name that the table lacks. Expected is about how many it will hold.
func (t *valueTable) add(d *def, expected int) {
	if i := slices.Index(t.few[:], nil); i >= 0 {
		t.few[i] = d
		return
	}
	if t.many == nil {
		t.many = make(map[*name]*def, expected)
	}
	t.many[d.name] = d
}

func (t *valueTable) remove(nm *name) {
	if i := t.slot(nm); i >= 0 {
		t.few[i] = nil
	}
	delete(t.many, nm)
}
