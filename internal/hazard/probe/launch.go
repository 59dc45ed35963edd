package probe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"irls/internal/diag"
	"irls/internal/kir"
	"irls/internal/target"
)

// Memo keeps what a kernel does with each set of arguments.
type Memo map[string]Result

const (
	mostMemos = 64
	mostWords = 1024 // of a record of what is written, that goes into a kernel or comes out
	mostRuns  = 4    // of one launch, in the host's loops
)

func (m *machine) launch(s *Launch) {
	if m.device != nil {
		m.forget(m.summary(s))
		return
	}
	k := newMachine(m.Options, kernelBudget)
	k.device, k.inputs = &device{asWritten: s.Kernel.AsWritten, numbers: map[any]int32{}}, slices.Clip(m.inputs)
	if m.launches[s]++; !m.shape(s, k) || m.err != nil || m.launches[s] > mostRuns {
		m.unsettle(m.summary(s), unknown)
		return
	}
	hosts := m.pass(s, k)
	key := k.fingerprint(s.Kernel)
	result, known := s.Kernel.Memo[key]
	if !known {
		k.runKernel(s.Kernel)
		if result, m.err = k.Result, k.err; m.err == nil && s.Kernel.Memo != nil && len(s.Kernel.Memo) < mostMemos {
			s.Kernel.Memo[key] = result
		}
	}
	m.unsettle(m.summary(s), unknown)
	for buffer, written := range result.written {
		hosts[buffer-1].blurred, hosts[buffer-1].written, hosts[buffer-1].filled = false, maps.Clone(written), 0
	}
	m.take(s, result, hosts)
}

// runKernel follows every access in as much of a kernel as it can afford. If that is not all,
// it runs again for bounds, alignment and barriers alone.
func (m *machine) runKernel(k *Kernel) {
	m.numberThreads()
	params := m.values
	m.runGrid(k, params)
	m.keepWritten()
	m.hint()
	if m.sampled || m.stopped() {
		m.skims, m.budget, m.spent, m.nextPause = true, skimBudget, 0, 0
		m.runGrid(k, params)
	}
}

// keepWritten tells the host which elements a kernel leaves written, if all of it has run and nothing was supposed.
func (m *machine) keepWritten() {
	if m.stopped() || m.everSupposed || float64(len(m.visited)) < float64(m.grid[0])*float64(m.grid[1])*float64(m.grid[2]) {
		return
	}
	m.written = map[int]map[int64]uint64{}
	for _, r := range m.regions {
		if r.buffer > 0 && !r.blurred && len(r.written) <= mostWords {
			m.written[r.buffer] = maps.Clone(r.written)
		}
	}
}

// passed returns what a kernel may rely on of a value of the host.
func (m *machine) passed(e kir.Expr) value {
	v := m.eval(e)
	if v.taint.has(varying) && m.way().has(unknown|varying|late) { // This trip may not launch it.
		return noValue
	}
	return value{n: v.at(0), taint: v.taint}
}

// shape checks the sizes of a launch, and gives them to the kernel's machine. It reports whether anything runs.
func (m *machine) shape(s *Launch, k *machine) bool {
	var grid, block [3]value
	sureGrid, sureBlock := [3]int64{1, 1, 1}, [3]int64{1, 1, 1}
	for axis := range 3 {
		grid[axis], block[axis] = m.passed(s.Grid[axis]), m.passed(s.Block[axis])
		if n, ok := block[axis].fixed(); axis < len(s.Promised) && ok && n != s.Promised[axis] {
			m.report(diag.LaunchLimit, s.Site, "the block has %d threads along %c, but the kernel's known_block_size says %d", n, "xyz"[axis], s.Promised[axis])
			return false
		} else if axis < len(s.Promised) {
			block[axis] = value{n: s.Promised[axis]}
		}
		if n, ok := grid[axis].fixed(); ok {
			sureGrid[axis] = n
		}
		if n, ok := block[axis].fixed(); ok {
			sureBlock[axis] = n
		}
	}
	shared := s.Kernel.SharedBytes
	if dynamic, ok := m.passed(s.SharedBytes).fixed(); ok && dynamic > 0 {
		shared += dynamic
	}
	if fault := m.Target.SharedFault(shared); fault != "" {
		m.report(diag.SharedMemoryLimit, s.Site, "%s", fault)
	}
	if fault := target.LaunchFault(sureGrid, sureBlock); fault != "" {
		m.report(diag.LaunchLimit, s.Site, "%s%s", fault, m.when(0))
		return false
	}
	k.setSizes(s.Kernel, grid, block, sureBlock)
	return slices.Min(k.grid[:]) > 0
}

// pass binds the parameters of a kernel, which gets a copy of what is known of each memory. It returns the originals.
func (m *machine) pass(s *Launch, k *machine) []*memory {
	for i, param := range s.Kernel.Params {
		k.values[param] = m.passed(s.Args[i])
	}
	effects, hosts := summarize(s.Kernel.Body), make([]*memory, len(s.Addresses))
	copies := map[*memory]*memory{}
	for i, buffer := range s.Kernel.Buffers {
		r, ok := m.regionAt(s.Addresses[i])
		if !ok {
			continue
		}
		twin := copies[r.memory]
		if twin == nil {
			twin = &memory{space: buffer.Space, alignment: r.alignment, phase: r.phase, buffer: i + 1}
			if twin.blurred = r.blurred || len(r.written) > mostWords || m.way().has(unknown|varying|late) || buffer.Space != kir.Global; !twin.blurred {
				twin.written = maps.Clone(r.written)
			}
			if r.freedIf == 0 {
				twin.freedAt = r.freedAt
			}
			copies[r.memory] = twin
		}
		if effects.written[buffer.Root()] && buffer.Space != kir.Local {
			twin.cells = map[int64]cell{}
		}
		hosts[i], k.regions[buffer] = r.memory, region{twin, r.base, r.bytes}
	}
	return hosts
}

// fingerprint spells all that the run of a kernel depends on, beyond its code.
func (m *machine) fingerprint(k *Kernel) string {
	var text strings.Builder
	all := m.blockDoubt | m.gridDoubt
	note := func(v value) {
		fmt.Fprint(&text, v.n, v.taint, ";")
		all |= v.taint
	}
	for _, v := range m.hardware {
		note(v)
	}
	for _, param := range k.Params {
		note(m.values[param])
	}
	for _, buffer := range k.Buffers {
		if r, ok := m.regions[buffer]; ok {
			note(r.base)
			fmt.Fprint(&text, r.buffer, r.blurred, r.written, r.freedAt != nil, r.alignment, r.phase)
		}
		text.WriteString("|")
	}
	for i, input := range m.inputs {
		if all.has(firstInput << i) {
			text.WriteString(input)
		}
	}
	return text.String()
}

// take adds what a kernel has found. The history of a buffer is the host's, so a memo leaves it out.
func (m *machine) take(s *Launch, result Result, hosts []*memory) {
	m.mayPart, m.mayOverrun = m.mayPart || result.mayPart, m.mayOverrun || result.mayOverrun
	for _, found := range result.Findings {
		f := *found
		f.Launch = s.Site
		if f.buffer > 0 {
			mem := hosts[f.buffer-1]
			if f.Other = mem.madeAt; f.Code == diag.UseAfterFree {
				f.Other, mem.freedAt = mem.freedAt, nil
			}
			mem.blur()
		}
		m.adopt(f)
	}
	for _, traffic := range result.Traffic {
		if m.traffic[traffic.Site] == nil {
			m.traffic[traffic.Site], m.Traffic = traffic, append(m.Traffic, traffic)
		}
	}
}
