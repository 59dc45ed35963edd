package cudagen

import (
	"fmt"
	"strconv"
	"strings"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).shuffle)
	spelledBy((*printer).axesReduce)
	spelledBy(func(p *printer, s *kir.ActiveMask) { p.effect(&s.Origin, s.Var, "__activemask") })
	spelledBy(func(p *printer, s *kir.WarpSync) { p.Write(&s.Origin, "__syncwarp();") })
}

var shuffleNames = map[kir.Direction]string{"": "__shfl_sync", kir.Up: "__shfl_up_sync", kir.Down: "__shfl_down_sync"}

func (p *printer) shuffle(s *kir.Shuffle) {
	value, source, width := p.exact(s.Value, s.Var.Of).text, p.expr(s.Source), p.expr(s.Width)
	if s.Lanes == nil {
		p.effect(&s.Origin, s.Var, p.helper("shuffle"), value, source, width)
		return
	}
	if s.Var.Of.Bits() < 32 {
		value = call("int", value).text
	}
	p.effect(&s.Origin, s.Var, shuffleNames[s.Direction], p.laneMask(s.Lanes), value, source, width)
}

func (p *printer) axesReduce(s *kir.AxesReduce) {
	var function string
	totals := p.exprs(s.Totals)
	if s.Run > 0 {
		function = fmt.Sprintf("%s(%d, ", p.helper("run_allreduce"), s.Run)
	} else {
		function = p.helper("axes_allreduce") + "<" + strings.Join(mapped(s.Along[:], strconv.FormatBool), ", ") + ">("
		for i, scratch := range s.Scratch {
			totals[i] = call(p.helper("through_slots"), totals[i], p.expr(scratch)).text
		}
	}
	p.list(&s.Origin, function+"[&](", mapped(s.Others, p.declare), ") {")
	p.block(s.Merge)
	p.list(&s.Origin, "}, ", totals, ");")
}
