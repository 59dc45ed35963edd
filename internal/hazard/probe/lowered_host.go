package probe

import (
	"slices"

	"irls/internal/kir"
)

// arguments sorts what a call passes into numbers and addresses.
func arguments(f *kir.Func, args []kir.Expr) (k *Kernel, numbers, addresses []kir.Expr) {
	k = &Kernel{}
	for _, param := range f.Params {
		if len(args) == 0 {
			break
		}
		if param.View != nil {
			k.Buffers, addresses, args = append(k.Buffers, param.View.Buffer), append(addresses, args[0]), args[1:]
		}
		n := len(param.Vars())
		k.Params, numbers, args = append(k.Params, param.Vars()...), append(numbers, args[:n]...), args[n:]
	}
	return k, numbers, addresses
}

// call runs a function in place. Without arguments, its tensors have the sizes of their types.
func (m *machine) call(s *kir.Call) {
	bound, numbers, addresses := arguments(s.Func, s.Args)
	for i, v := range bound.Params {
		m.values[v] = m.eval(numbers[i])
	}
	for _, param := range slices.Concat(s.Func.Params, s.Func.Results) {
		if view := param.View; param.Kind == kir.TensorParam {
			bytes := m.index(kir.Product(view.Sizes).Scaled(view.Buffer.Elem.Bytes()))
			m.regions[view.Buffer] = region{memory: m.newMemory(view.Buffer, nil, true), bytes: bytes}
		}
	}
	for i, buffer := range bound.Buffers {
		if r, ok := m.regionAt(addresses[i]); ok {
			m.regions[buffer] = r
		}
	}
	active, lasting := m.active, m.lasting
	m.run(s.Func.Body)
	m.active, m.gone[0], m.lasting = active, false, lasting
	m.other(s)
}

func (m *machine) start(s *kir.Start) {
	k, numbers, addresses := arguments(s.Func, s.Args)
	k.Body, k.Coordinates, k.AsWritten = s.Func.Kernel.Body, everyCoordinate, true
	m.launchOnce(s, &Launch{Node: Node{Site: s}, Kernel: k, Grid: s.Grid, Block: s.Block, SharedBytes: s.SharedBytes, Args: numbers, Addresses: addresses})
	m.unsettle(m.summary(s), unknown)
}

var everyCoordinate = map[kir.Hardware]bool{kir.ThreadX: true, kir.BlockX: true, kir.BlockY: true, kir.BlockZ: true}

// launchVariants runs each variant whose conditions may hold, up to the first whose conditions do.
func (m *machine) launchVariants(s *kir.Launch) {
	defer m.unsettle(m.summary(s), unknown)
	for _, kernel := range s.Kernels {
		for _, variant := range kernel.Variants {
			var tests []kir.Expr
			for _, condition := range variant.When {
				if condition == kir.Resident {
					tests = append(tests, &kir.Var{Of: kir.Bool})
				} else {
					tests = append(tests, condition.Test)
				}
			}
			holds := m.eval(kir.All(tests...))
			if holds.known() && holds.n == 0 {
				continue
			}
			if m.launchOnce(s, variantLaunch(s, kernel, variant)); holds.known() {
				return
			}
		}
	}
}

// launchOnce counts the runs of a launch that is made anew each time.
func (m *machine) launchOnce(s kir.Stmt, launch *Launch) {
	const mostVariants = 4
	if m.launches[s]++; m.launches[s] <= mostRuns*mostVariants {
		m.launch(launch)
	}
}

func variantLaunch(s *kir.Launch, kernel *kir.Kernel, variant kir.Variant) *Launch {
	k, with := &Kernel{Body: kernel.Body, Coordinates: everyCoordinate, AsWritten: kernel.Family == kir.Explicit}, kernel.Bindings(variant)
	launch := &Launch{Node: Node{Site: s}, Kernel: k, SharedBytes: kernel.SharedBytes.Replace(with)}
	for axis := range 3 {
		launch.Grid[axis], launch.Block[axis] = kernel.Grid[axis].Replace(with), kernel.Block[axis].Replace(with)
	}
	for _, constant := range kernel.Constants {
		k.Params, launch.Args = append(k.Params, constant), append(launch.Args, with[constant])
	}
	for _, capture := range kernel.Captures() {
		if capture.Buffer != nil {
			k.Buffers, launch.Addresses = append(k.Buffers, capture.Buffer), append(launch.Addresses, capture.Argument())
		} else {
			k.Params, launch.Args = append(k.Params, capture.Var), append(launch.Args, capture.Var)
		}
	}
	return launch
}

// isAligned evaluates [kir.Aligned].
func (m *machine) isAligned(e kir.Expr, bytes value) value {
	r, ok := m.regionAt(e)
	if n, fixed := bytes.fixed(); !ok || !fixed || n < 1 || n > r.alignment {
		return noValue
	}
	return m.combine(r.base, bytes, func(base, n int64) (int64, bool) { return truth((r.phase+base)%n == 0) })
}

// areApart evaluates [kir.Disjoint].
func (m *machine) areApart(args []kir.Expr) value {
	a, _ := m.regionAt(args[0])
	b, _ := m.regionAt(args[2])
	if a.memory != b.memory {
		return value{n: 1}
	}
	end := func(r region, address, count kir.Expr) value {
		return m.combine(r.base, m.combine(m.eval(count), value{n: kir.ElemOf(address).Bytes()}, multiply), add)
	}
	before := signedOperators[kir.Le]
	return m.combine(m.combine(end(a, args[0], args[1]), b.base, before), m.combine(end(b, args[2], args[3]), a.base, before), signedOperators[kir.Or])
}

// areEqual compares two addresses.
func (m *machine) areEqual(args []kir.Expr) value {
	a, _ := m.regionAt(args[0])
	if b, _ := m.regionAt(args[1]); a.memory == b.memory {
		return m.combine(a.base, b.base, signedOperators[kir.Eq])
	}
	return value{}
}
