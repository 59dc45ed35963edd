package sketch

import (
	"fmt"
	"slices"

	"irls/internal/affine"
	"irls/internal/hazard/probe"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/view"
)

func init() {
	addRule((*frame).slice, "memref.subview", "tensor.extract_slice", "tensor.insert_slice")
	addRule((*frame).cast, "memref.cast", "memref.memory_space_cast", "tensor.cast")
	addRule((*frame).expand, "memref.expand_shape", "tensor.expand_shape")
	addRule((*frame).collapse, "memref.collapse_shape", "tensor.collapse_shape")
	addRules(map[string]func(*frame, *ir.Op){
		"memref.reinterpret_cast": (*frame).reinterpret, "memref.view": (*frame).recast, "memref.transpose": (*frame).transpose,
		"memref.assume_alignment": (*frame).assumeAlignment, "memref.extract_strided_metadata": (*frame).metadata,
		"memref.distinct_objects": func(f *frame, op *ir.Op) {
			for i := range op.Values {
				f.values[op.Out(i)] = f.value(op.In(i))
			}
		},
	})
}

// defineView gives op's result a view, and takes from its type the sizes that it states.
func (f *frame) defineView(op *ir.Op, m memory) {
	t := op.Results[0].Type
	if t.IsRanked() && (len(m.Sizes) != t.Rank() || t.IsMemRef() && len(m.Strides) != t.Rank()) {
		buffer := m.Buffer
		m = *f.memoryOf(t, nil, func(int) kir.Index { return unknown() })
		m.Buffer, m.Offset = buffer, unknown()
	}
	m.Offset, m.Sizes, m.Strides = f.brief(m.Offset), slices.Clone(m.Sizes), slices.Clone(m.Strides)
	for dim := range m.Sizes {
		if m.Sizes[dim] = f.brief(m.Sizes[dim]); t.IsRanked() && t.Shape[dim] != ir.Dynamic {
			m.Sizes[dim] = kir.Fixed(t.Shape[dim])
		}
	}
	for dim := range m.Strides {
		m.Strides[dim] = f.brief(m.Strides[dim])
	}
	f.values[op.Out(0)] = value{memory: &m}
}

func (f *frame) slice(op *ir.Op) {
	whole, part := op.In(0), op.Results[0].Type
	if op.Name == "tensor.insert_slice" {
		whole = op.In(1)
	}
	source := f.memory(whole)
	offsets, sizes, steps := f.mixed(op, "static_offsets", "offsets"), f.mixed(op, "static_sizes", "sizes"), f.mixed(op, "static_strides", "strides")
	if len(source.Sizes) != len(offsets) {
		f.defineView(op, memory{View: kir.View{Buffer: source.Buffer}})
		return
	}
	s := &probe.Access{Node: f.node(op, whole), Kind: probe.View, Name: whole.Name(), Point: offsets, Buffer: source.Buffer}
	for dim := range offsets {
		f.limit(s, probe.Limit{Dim: dim, First: offsets[dim], Count: sizes[dim], Step: steps[dim], Size: source.Sizes[dim]})
	}
	if len(s.Limits) > 0 {
		f.add(s)
	}
	if op.Name == "tensor.insert_slice" {
		f.values[op.Out(0)] = f.value(whole)
		return
	}
	m := *source
	if m.Sizes, m.Strides = nil, nil; part.IsMemRef() {
		m.Offset = source.At(offsets).Offset
	}
	dropped, _ := view.StaticSlice(op.Stmt).Dropped(f.typeOf(whole), part)
	for dim := range offsets {
		if !dropped.Has(dim) {
			if m.Sizes = append(m.Sizes, sizes[dim]); part.IsMemRef() {
				m.Strides = append(m.Strides, source.Strides[dim].Times(steps[dim]))
			}
		}
	}
	f.defineView(op, m)
}

// match requires two sizes to agree, unless they are seen to. The format is of a message with a %d for each.
func (f *frame) match(op *ir.Op, s probe.Match) {
	if n, fixed := s.Have.Minus(s.Want).Constant(); !fixed || n > 0 || n < 0 && !s.AtMost {
		s.Node = f.node(op, nil)
		f.add(&s)
		f.worth = true
	}
}

// quoted returns the name of a value for use in a format.
func quoted(v *ir.Value) string { return "%" + v.Name() }

func (f *frame) cast(op *ir.Op) {
	source, t := f.memory(op.In(0)), op.Results[0].Type
	for dim, size := range t.Shape {
		if size != ir.Dynamic && len(source.Sizes) == t.Rank() {
			format := fmt.Sprintf("the cast gives dimension %d a size of %%d, but in %s it has %%d elements", dim, quoted(op.In(0)))
			f.match(op, probe.Match{Have: kir.Fixed(size), Want: source.Sizes[dim], Format: format})
		}
	}
	f.defineView(op, *source)
}

func pick(list []kir.Index, positions []int64) []kir.Index {
	picked := make([]kir.Index, len(positions))
	for i, position := range positions {
		picked[i] = list[position]
	}
	return picked
}

func (f *frame) expand(op *ir.Op) {
	source := f.memory(op.In(0))
	m := *source
	m.Sizes, m.Strides = f.mixed(op, "static_output_shape", "output_shape"), nil
	for dim, size := range op.Results[0].Type.Shape {
		if size != ir.Dynamic {
			m.Sizes[dim] = kir.Fixed(size)
		}
	}
	for dim, group := range view.GroupsOf(op.Stmt) {
		format := fmt.Sprintf("the new sizes multiply to %%d, but dimension %d of %s has %%d elements", dim, quoted(op.In(0)))
		sizes := pick(m.Sizes, group)
		f.match(op, probe.Match{Have: f.product(sizes), Want: source.Sizes[dim], Format: format})
		for i := 0; i < len(sizes) && source.Strides != nil; i++ {
			m.Strides = append(m.Strides, f.product(sizes[i+1:]).Times(source.Strides[dim]))
		}
	}
	f.defineView(op, m)
}

func (f *frame) product(factors []kir.Index) kir.Index {
	product := kir.Fixed(1)
	for _, factor := range factors {
		product = f.brief(product.Times(factor))
	}
	return product
}

func (f *frame) collapse(op *ir.Op) {
	source := f.memory(op.In(0))
	m := *source
	m.Sizes, m.Strides = nil, nil
	for _, group := range view.GroupsOf(op.Stmt) {
		m.Sizes = append(m.Sizes, f.product(pick(source.Sizes, group)))
		for len(group) > 1 && source.Sizes[group[len(group)-1]].Is(1) {
			group = group[:len(group)-1]
		}
		if source.Strides != nil {
			m.Strides = append(m.Strides, source.Strides[group[len(group)-1]])
		}
	}
	f.defineView(op, m)
}

func (f *frame) transpose(op *ir.Op) {
	m := *f.memory(op.In(0))
	var order []int64
	for _, e := range op.Attr("permutation").(ir.MapAttr).Results {
		if e.Kind == affine.Dim {
			order = append(order, e.Value)
		}
	}
	m.Sizes, m.Strides = pick(m.Sizes, order), pick(m.Strides, order)
	f.defineView(op, m)
}

// reinterpret counts from the start of the buffer, and may reach all of it.
func (f *frame) reinterpret(op *ir.Op) {
	m := *f.memory(op.In(0))
	m.Offset, m.Sizes, m.Strides = f.mixed(op, "static_offsets", "offsets")[0], f.mixed(op, "static_sizes", "sizes"), f.mixed(op, "static_strides", "strides")
	if m.adrift {
		m.Offset = unknown()
	}
	if m.capacity != nil && m.elem > 0 {
		format := "the view reaches %d elements into the memory of " + quoted(op.In(0)) + ", which has %d"
		f.branch(kir.Gt.Of(f.product(m.Sizes), kir.Index{}), func() {
			f.match(op, probe.Match{Have: m.Offset.Plus(m.Span()), Want: m.capacity.Over(kir.Fixed(m.elem)), AtMost: true, Format: format})
		}, nil)
	}
	f.defineView(op, m)
}

func (f *frame) recast(op *ir.Op) {
	bytes, shift := f.memory(op.In(0)), f.index(op.In(1))
	m := f.sized(op, bytes.Buffer, op.Inputs("sizes"))
	m.base, m.adrift = f.brief(bytes.start(nil).Plus(shift)), bytes.adrift
	if m.elem > 0 {
		format := "the view ends after %d bytes, but " + quoted(op.In(0)) + " has %d"
		f.match(op, probe.Match{Have: shift.Plus(f.product(m.Sizes).Scaled(m.elem)), Want: bytes.Sizes[0], AtMost: true, Format: format})
	}
	f.values[op.Out(0)] = value{memory: m}
}

func (f *frame) assumeAlignment(op *ir.Op) {
	v := op.In(0)
	if m := f.memory(v); m.Buffer != nil {
		first := make([]kir.Index, len(m.Sizes))
		f.add(&probe.Access{Node: f.node(op, v), Kind: probe.Claim, Name: v.Name(), Point: first, Buffer: m.Buffer, Start: m.start(nil), Alignment: op.Int("alignment")})
		f.worth = true
	}
	f.values[op.Out(0)] = f.value(v)
}

func (f *frame) metadata(op *ir.Op) {
	m := *f.memory(op.In(0))
	numbers := slices.Concat([]kir.Index{m.Offset}, m.Sizes, m.Strides)
	for i := 0; i < len(numbers) && len(numbers) == len(op.Values)-1; i++ {
		if i > 0 || !m.adrift {
			f.define(op.Out(i+1), numbers[i])
		}
	}
	if m.View = (kir.View{Buffer: m.Buffer}); m.adrift {
		m.Offset = unknown()
	}
	f.values[op.Out(0)] = value{memory: &m}
}

// start returns the byte of the buffer at which an element is; the first, for no point.
func (m *memory) start(point []kir.Index) kir.Index {
	if m.elem == 0 || len(point) > len(m.Strides) {
		return unknown()
	}
	return m.At(point).Offset.Scaled(m.elem).Plus(m.base)
}
