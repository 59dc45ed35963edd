package lsp

import (
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

const transposing = `func.func @turn(%x: memref<32x32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c32, %sz = %c1)
      workgroup(%tile : memref<32x32xf32, 3>) {
    %v = memref.load %x[%ty, %tx] : memref<32x32xf32>
    memref.store %v, %tile[%ty, %tx] : memref<32x32xf32, 3>
    %w = memref.load %tile[%tx, %ty] : memref<32x32xf32, 3>
    gpu.terminator
  }
  return
}
func.func @other() {
  return %missing : f32
}
`

// expectCodes takes the next publication, which must be of the newest version.
func (e *editor) expectCodes(want string) {
	e.t.Helper()
	p := receive(e.t, e.published)
	var codes []string
	for _, d := range p.Diagnostics {
		codes = append(codes, fmt.Sprintf("%d:%s", d.Range.Start.Line, d.Code))
	}
	if have := strings.Join(codes, " "); have != want || p.Version != e.version {
		e.t.Fatalf("version %d of %d has %q, want %q", p.Version, e.version, have, want)
	}
}

func TestHazardsFollowTheErrorsAndOutlastAnEditElsewhere(t *testing.T) {
	e := start(t, fmt.Sprintf(everyCapability, "utf-16"), transposing)
	e.expectCodes("13:undefined-value")
	e.expectCodes("7:bank-conflict 7:data-race 13:undefined-value")
	e.change(object{"range": span(0, 0, 0, 0), "text": "\n"})
	e.expectCodes("8:bank-conflict 8:data-race 14:undefined-value")
	var titles []string
	for _, a := range e.actions(protocol.Position{Line: 8, Character: 23}, "quickfix") {
		titles = append(titles, a.Title)
	}
	requireAll(t, strings.Join(titles, "\n"), "Insert a barrier", "Pad the rows of %tile by 1 element")
	e.change(object{"range": span(8, 0, 8, 0), "text": "gpu.barrier\n"})
	e.expectCodes("15:undefined-value")
	e.expectCodes("9:bank-conflict 15:undefined-value")
	e.configure(object{"warnings.bank-conflict": false})
	e.expectCodes("15:undefined-value")
}

func TestHoverOnAnAccessShowsTheLanes(t *testing.T) {
	e := start(t, fmt.Sprintf(everyCapability, "utf-16"), transposing)
	requireAll(t, e.hover(find(transposing, "memref.load %x")), "touches 4 sectors", "needs 4", "```kir",
		"lane    0  1  2  3  4  5  6  7  8", "sector  0  0  0  0  0  0  0  0  1")
	requireAll(t, e.hover(find(transposing, "memref.store")), "no bank conflict", "lane 16 17 18", "bank 16 17 18")
	requireAll(t, e.hover(find(transposing, "memref.load %tile")), "32-way bank conflict", "lane  0  1  2", "bank  0  0  0")
}
