package ir

// SameSpace reports whether two memrefs are in one memory space, or may be for all that irls can tell.
func (t *Type) SameSpace(other *Type) bool {
	return SameAttr(t.Space, other.Space) || IsOpaque(t.Space) && IsOpaque(other.Space) ||
		t.Space == nil && other.HasUnknownLayout() && other.Layout == nil ||
		other.Space == nil && t.HasUnknownLayout() && t.Layout == nil
}

// HasUnknownLayout reports whether a memref's layout may come from an unknown dialect. One lone
// attribute of such a dialect is stored as the memory space, but may be either.
func (t *Type) HasUnknownLayout() bool {
	return IsOpaque(t.Layout) || t.Layout == nil && IsOpaque(t.Space)
}

// SpaceName names the memory space of a memref for a message.
func (t *Type) SpaceName() string {
	if t.Space == nil {
		return "the default memory space"
	}
	return "memory space " + terse(t.Space)
}

// WithSpace returns a memref in another memory space; nil is the default.
func (t *Type) WithSpace(space Attr) *Type {
	fields := *t
	fields.Space = space
	return shaped(fields)
}
