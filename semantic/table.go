package semantic

import "slices"

// valueTable holds a region's earliest definition of each name. Most regions have only a
// few, and need no map.
type valueTable struct {
	few  [6]*def
	many map[*name]*def // those that found no room here, nor in their name
}

func (t *valueTable) slot(nm *name) int {
	return slices.IndexFunc(t.few[:], func(d *def) bool { return d != nil && d.name == nm })
}

func (t *valueTable) get(nm *name) *def {
	if nm.table == t {
		return nm.entry
	}
	if i := t.slot(nm); i >= 0 {
		return t.few[i]
	}
	return t.many[nm]
}

// add enters a name that the table lacks.
func (t *valueTable) add(d *def) {
	switch free := slices.Index(t.few[:], nil); {
	case d.name.table == nil:
		d.name.table, d.name.entry = t, d
	case free >= 0:
		t.few[free] = d
	case t.many == nil:
		t.many = map[*name]*def{d.name: d}
	default:
		t.many[d.name] = d
	}
}

func (t *valueTable) remove(nm *name) {
	if nm.table == t {
		nm.table, nm.entry = nil, nil
	} else if i := t.slot(nm); i >= 0 {
		t.few[i] = nil
	}
	delete(t.many, nm)
}
