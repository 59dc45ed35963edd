package ops

// What the dialects of other packages are declared with.
var (
	One, Optional, Many    = one, optional, many
	Attr, OptionalAttr     = attr, optionalAttr
	Where, Exactly, Either = where, exactly, either
	SameAs, DerivedFrom    = sameAs, derivedFrom

	CheckPassed, CheckResultType, CheckIndexCount = checkPassed, checkResultType, checkIndexCount
	SignatureOf, Placed                           = signatureOf, placed
)
