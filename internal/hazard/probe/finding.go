package probe

import (
	"fmt"
	"strings"

	"irls/internal/diag"
)

// Finding is a case in which something goes wrong, or is slow.
type Finding struct {
	Code    diag.Code
	Site    any
	Message string
	Other   any      // the other place involved, or nil
	Note    string   // what happens there
	Launch  any      // the site of the launch, if it is in a kernel
	Traffic *Traffic // of a hint

	Tail         bool // some threads of an access run past the end of its dimension Dim
	Dim          int
	NeedsBarrier bool // one between Other and Site would order them

	buffer int // one more than the position of the kernel's buffer whose history is Other
}

// Result is what a run has found.
type Result struct {
	Findings []*Finding
	Traffic  []*Traffic

	written    map[int]map[int64]uint64 // of a kernel, the record of each buffer for which it is whole
	mayPart    bool                     // whether threads reach a barrier depends on a supposed input
	mayOverrun bool                     // a guard or a grid is fitted to a supposed size
}

type report struct {
	code diag.Code
	site any
}

// suppose returns the taint of a new input.
func (m *machine) suppose(format string, args ...any) taint {
	bit := firstInput << len(m.inputs)
	if bit == 0 {
		return unknown
	}
	m.inputs = append(m.inputs, fmt.Sprintf(format, args...))
	return bit
}

// supposing spells the inputs in a taint as the start of a message.
func (m *machine) supposing(t taint) string {
	const mostNamed = 3
	var named []string
	for i, input := range m.inputs {
		if t.has(firstInput << i) {
			named = append(named, input)
		}
	}
	switch {
	case len(named) > mostNamed:
		return "if " + strings.Join(named[:mostNamed], ", ") + " and so on, "
	case len(named) > 0:
		return "if " + listed(named) + ", "
	case t.has(pitched):
		return fmt.Sprintf("if the dynamic sizes are %d, ", supposedSize)
	}
	return ""
}

// report records a finding, unless its site has one of that code; it then returns nil.
func (m *machine) report(code diag.Code, site any, format string, args ...any) *Finding {
	return m.adopt(Finding{Code: code, Site: site, Message: fmt.Sprintf(format, args...)})
}

func (m *machine) adopt(f Finding) *Finding {
	key := report{f.Code, f.Site}
	if m.reported[key] != nil {
		return nil
	}
	m.reported[key], m.Findings = &f, append(m.Findings, &f)
	return &f
}

// subject names who runs a statement.
func (m *machine) subject(thread int32) string {
	if m.device == nil {
		return "this"
	}
	return m.threadName(thread, m.visit)
}

// when names the trips of the innermost loops.
func (m *machine) when(thread int32) string {
	const mostNamed = 8
	var named []string
	for _, v := range m.trips[max(len(m.trips)-mostNamed, 0):] {
		if counter := m.variable(v); counter.known() && v.Name != "" {
			named = append(named, fmt.Sprintf("%s is %d", v.Name, counter.at(thread)))
		}
	}
	if len(named) == 0 {
		return ""
	}
	return " when " + listed(named)
}

func listed(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return items[0]
}
