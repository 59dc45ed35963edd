package ops

import "irls/internal/opdef"

// Shorthands that keep a declaration readable.
type (
	def        = opdef.Def
	checker    = opdef.Checker
	parser     = opdef.Parser
	constraint = opdef.Constraint
	attrKind   = opdef.AttrKind
	directives = map[string]opdef.Directive

	slots      = []opdef.Slot
	attrs      = []opdef.AttrSlot
	regions    = []opdef.RegionSlot
	successors = []opdef.SuccessorSlot
)

func one(name string, t constraint) opdef.Slot { return opdef.Slot{Name: name, Type: t} }

func optional(name string, t constraint) opdef.Slot {
	return opdef.Slot{Name: name, Arity: opdef.Optional, Type: t}
}

func many(name string, t constraint) opdef.Slot {
	return opdef.Slot{Name: name, Arity: opdef.Many, Type: t}
}

func attr(name string, kind attrKind) opdef.AttrSlot { return opdef.AttrSlot{Name: name, Kind: kind} }

// optionalAttr also declares an attribute that has a default.
func optionalAttr(name string, kind attrKind) opdef.AttrSlot {
	return opdef.AttrSlot{Name: name, Kind: kind, Optional: true}
}

func oneBlock(name string) opdef.RegionSlot { return opdef.RegionSlot{Name: name} }

func optionalBlock(name string) opdef.RegionSlot {
	return opdef.RegionSlot{Name: name, Blocks: opdef.Optional}
}

func anyBlocks(name string) opdef.RegionSlot { return opdef.RegionSlot{Name: name, Blocks: opdef.Many} }
