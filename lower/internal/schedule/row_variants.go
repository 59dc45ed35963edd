package schedule

import (
	"math/bits"

	"irls/internal/kir"
)

// A team is the threads on one row. Unless it is zero, share is how many elements each holds.
type team struct{ threads, share int64 }

// addVariants adds a team with vectors, and one without if the launcher may need it.
func (b *rowBuilder) addVariants(t team, vectorize, fits *kir.Condition) {
	rows := int64(1)
	if t.threads <= kir.WarpSize {
		rows = Tuning.BlockThreads / t.threads
		if n, fixed := b.Group.Rows.Constant(); fixed {
			rows = max(min(rows, powerOfTwoFrom(n)), kir.WarpSize/t.threads)
		}
	}
	add := func(width int64, conditions ...*kir.Condition) {
		values := []int64{t.threads, rows}
		if b.width > 1 {
			values = append([]int64{width}, values...)
		}
		if b.holds {
			values = append(values, ceilDiv(t.share, width))
		}
		b.kernel.Variants = append(b.kernel.Variants, kir.Variant{Values: values, When: when(conditions...)})
	}
	if add(b.width, fits, vectorize); vectorize != nil {
		add(1, fits)
	}
}

func (b *rowBuilder) rowFits(elements int64) *kir.Condition {
	return condition("", kir.Le.Of(b.Group.Columns, kir.Fixed(elements)))
}

// holdingVariants adds the teams that can hold the row, which may be none.
func (b *rowBuilder) holdingVariants() {
	vectorize, perElement := b.vectorCondition(), b.registersPerElement()
	shareOf := func(registers int64) int64 { return registers / perElement / b.width * b.width }

	if n, fixed := b.Group.Columns.Constant(); fixed {
		share := shareOf(Tuning.HeldRegisters)
		if share == 0 || n > share*kir.MaxBlockThreads {
			return
		}
		threads := min(powerOfTwoFrom(ceilDiv(n, b.width)), kir.WarpSize) * ceilDiv(n, share*kir.WarpSize)
		b.addVariants(team{threads, ceilDiv(n, threads)}, vectorize, nil)
		return
	}
	for _, class := range Tuning.RowClasses {
		if share := shareOf(class.Registers); share > 0 {
			b.addVariants(team{class.Threads, share}, vectorize, b.rowFits(class.Threads*share))
		}
	}
}

func (b *rowBuilder) streamingVariants() {
	vectorize, perRound := b.vectorCondition(), b.width*Tuning.StreamVectors
	switch n, fixed := b.Group.Columns.Constant(); {
	case fixed:
		b.addVariants(team{threads: min(powerOfTwoFrom(ceilDiv(n, perRound)), Tuning.MaxStreamThreads)}, vectorize, nil)
	case b.kernel.Family == kir.StreamingInner:
		b.addVariants(team{threads: Tuning.MaxStreamThreads}, vectorize, nil)
	default:
		for i, threads := range Tuning.StreamThreads {
			fits := b.rowFits(threads * perRound * Tuning.StreamRounds)
			if i == len(Tuning.StreamThreads)-1 {
				fits = nil
			}
			b.addVariants(team{threads: threads}, vectorize, fits)
		}
	}
}

// powerOfTwoFrom returns the least power of two that is at least n, which must be positive.
func powerOfTwoFrom(n int64) int64 { return 1 << min(bits.Len64(uint64(n-1)), 62) }
