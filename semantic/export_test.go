package semantic

// WithScouts runs a function while the first check of every part, however short, is by scouts with batches of a size.
func WithScouts(batch int, run func()) {
	defer func(part int32, batch int) { longPart, scoutBatch = part, batch }(longPart, scoutBatch)
	longPart, scoutBatch = 0, batch
	run()
}

const DefaultCapability = defaultCapability
