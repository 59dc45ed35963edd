package pass

import (
	"hash/maphash"
	"slices"

	"irls/internal/kir"
)

// sliceAlignment is that of cudaMalloc, so a slice is as good as an allocation.
const sliceAlignment = 256

// longestSum is how many terms the sums over all zones grow to, before they get a name.
const longestSum = 2

// mostArms is how many branches are worth testing to learn whether a call needs a zone.
const mostArms = 16

// A zone is the part of a workspace for buffers whose sizes are constant multiples of one unit. Only those can
// be compared, and so take each other's places: all static buffers, say, or all with n rows of a static length.
type zone struct {
	unit     kir.Index // in bytes, before it is rounded up to the alignment
	counters bool
	tenants  []*tenant
	arms     []*arm // of each tenant
}

// needed returns a test that holds in every call that uses the zone. A branch may be all that keeps a size
// within reason, so a call that skips it must not be asked for the memory.
func (z *zone) needed(early *kir.Foreseeable) kir.Expr {
	var ways []kir.Expr
	arms := 0
	for _, inner := range slices.Compact(z.arms) {
		var tests []kir.Expr
		for a := inner; a != nil && arms <= mostArms; a, arms = a.outer, arms+1 {
			if early.CanAlwaysCompute(a.taken) {
				tests = slices.Insert(tests, 0, a.taken)
			}
		}
		if len(tests) == 0 || arms > mostArms {
			return kir.True
		}
		ways = append(ways, kir.All(tests...))
	}
	return kir.Any(ways...)
}

// A layout is where a function's zones lie: those of its counters, then the others.
type layout struct {
	f        *kir.Func
	prologue kir.Scope // names the numbers that the offsets need, and clears the counters
	size     kir.Expr  // in bytes, or else tooLarge

	end     kir.Index  // of the last zone
	fixed   float64    // the bytes in static zones
	dynamic []kir.Expr // the magnitudes of the others
}

// layOut says where each buffer lies in the workspace.
func layOut(f *kir.Func, early *kir.Foreseeable, buffers []*lifetime) *layout {
	plan, zones := &layout{f: f}, zonesOf(early, buffers)
	for _, counters := range []bool{true, false} {
		for _, z := range zones {
			if z.counters == counters {
				plan.add(z, z.needed(early))
			}
		}
		if counters && !plan.end.Is(0) {
			plan.zeroCounters()
		}
	}
	plan.size = plan.checkedEnd()
	return plan
}

func zonesOf(early *kir.Foreseeable, buffers []*lifetime) []*zone {
	var zones []*zone
	seed, alike := maphash.MakeSeed(), map[uint64][]*zone{} // by the unit's variables, in any order
	for _, l := range buffers {
		bytes := early.Plainest(bytesOf(l.Allocate))
		if l.At = (kir.Index{}); !l.isUsed() || bytes.Is(0) {
			continue
		}
		unit, count := inUnits(bytes)
		var key uint64
		unit.EachVar(func(v *kir.Var) { key += maphash.Comparable(seed, v) })
		i := slices.IndexFunc(alike[key], func(z *zone) bool { return z.counters == l.Zeroed && z.unit.Equal(unit) })
		if i < 0 {
			i, zones = len(alike[key]), append(zones, &zone{unit: unit, counters: l.Zeroed})
			alike[key] = append(alike[key], zones[len(zones)-1])
		}
		z := alike[key][i]
		z.tenants = append(z.tenants, &tenant{buffer: l.Allocate, period: l.period(), units: count})
		z.arms = append(z.arms, l.arm)
	}
	return zones
}

// inUnits takes from a size the greatest constant factor that leaves it aligned.
func inUnits(bytes kir.Index) (unit kir.Index, count int64) {
	if n, fixed := bytes.Constant(); fixed {
		return kir.Fixed(sliceAlignment), (n-1)/sliceAlignment + 1
	}
	if scale := bytes.Terms[0].Scale; len(bytes.Terms) == 1 && scale > 0 && scale%sliceAlignment == 0 {
		return kir.Term{Scale: sliceAlignment, Factors: bytes.Terms[0].Factors}.Index(), scale / sliceAlignment
	}
	return bytes, 1
}

func (p *layout) add(z *zone, needed kir.Expr) {
	units, name := pack(z.tenants), z.tenants[0].buffer.Buffer.Name
	unit := z.unit.CeilOver(kir.Fixed(sliceAlignment)).Scaled(sliceAlignment)
	if bytes, fixed := unit.Constant(); fixed {
		p.fixed += float64(units) * float64(bytes)
	} else {
		room, estimate := kir.Expr(unit), scaledMagnitude(z.unit, float64(units))
		if !p.isNeverNegative(unit) {
			room = &kir.Apply{Op: kir.Max, Of: kir.I64, Args: []kir.Expr{unit, kir.Index{}}}
		}
		if !kir.Is(needed, kir.True) {
			room = &kir.Apply{Op: kir.Select, Of: kir.I64, Args: []kir.Expr{needed, room, kir.Index{}}}
			estimate = kir.Select.Of(needed, estimate, kir.Float(kir.F64, 0))
		}
		if _, plain := room.(kir.Index); !plain {
			unit = p.name(name+"_room", room).Index()
		}
		p.dynamic = append(p.dynamic, estimate)
	}
	if len(p.dynamic) > longestSum {
		p.dynamic = []kir.Expr{p.name("estimate", joined(kir.Add, p.dynamic))}
	}
	if len(p.end.Terms) > longestSum {
		p.end = p.name(name+"_at", p.end).Index()
	}
	for _, t := range z.tenants {
		t.buffer.At = p.end.Plus(unit.Scaled(t.at))
	}
	p.end = p.end.Plus(unit.Scaled(units))
}

// zeroCounters clears the zones so far. An empty workspace may be null.
func (p *layout) zeroCounters() {
	var zero kir.Stmt = &kir.ZeroCounters{Origin: p.f.Origin, Bytes: p.end}
	if !kir.Fixed(0).Below(p.end) {
		zero = &kir.If{Origin: p.f.Origin, Kind: kir.ManualGuard, Cond: kir.Gt.Of(p.end, kir.Index{}), Then: kir.Scope{zero}}
	}
	p.prologue.Add(zero)
}

// isNeverNegative trusts only the sizes of the arguments. Any other may be negative in a call
// that skips the buffer's branch, and must not then pull the later zones into the earlier ones.
func (p *layout) isNeverNegative(x kir.Index) bool {
	trusted := x.IsNatural()
	x.EachVar(func(v *kir.Var) {
		trusted = trusted && slices.ContainsFunc(p.f.Params, func(param *kir.Param) bool { return slices.Contains(param.Dynamic, v) })
	})
	return trusted
}

func (p *layout) name(hint string, value kir.Expr) *kir.Var {
	v := &kir.Var{Name: hint, Of: max(value.Type(), kir.I64), Natural: value.Type().IsInteger()}
	p.prologue.Add(&kir.Let{Origin: p.f.Origin, Var: v, Value: value})
	return v
}

func (p *layout) checkedEnd() kir.Expr {
	var size kir.Expr = p.end
	if len(p.dynamic) > 0 { // Naming the end also puts all that the offsets need in the prologue.
		bytes, estimate := p.name("bytes", p.end), p.name("estimate", joined(kir.Add, p.dynamic))
		size = kir.Select.Of(isAddressable(estimate), bytes, kir.Int(kir.I64, tooLarge))
	}
	if p.fixed >= mostBytes {
		return kir.Fixed(tooLarge)
	}
	return size
}
