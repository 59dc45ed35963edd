package cudagen

import (
	"fmt"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).ballot)
	spelledBy((*printer).laneBroadcast)
	spelledBy((*printer).compareSwap)
}

func (p *printer) lambda(c kir.Combiner) string {
	inner := p.newPrinter()
	return fmt.Sprintf("[](%s, %s) { return %s; }", inner.declare(c.A), inner.declare(c.B), inner.expr(c.Result))
}

// effect writes a call that has an effect, and declares its result if that is read.
func (p *printer) effect(origin *kir.Origin, result *kir.Var, function string, args ...string) {
	if p.read[result] {
		function = p.declareConst(result) + " = " + function
	}
	p.list(origin, function+"(", args, ");")
}

func (p *printer) groupReduce(s *kir.GroupReduce) {
	value, combine := p.exact(s.Value, s.Var.Of).text, p.lambda(s.Combiner)
	if s.Scratch != nil {
		p.effect(&s.Origin, s.Var, p.helper("block_allreduce"), value, p.expr(s.Scratch), combine)
		return
	}
	helper, args := "lanes_allreduce", []string{value, combine}
	if s.Lanes != nil {
		helper, args = "some_lanes_allreduce", []string{p.expr(s.Lanes), value, combine}
	}
	p.effect(&s.Origin, s.Var, fmt.Sprintf("%s<%d, %d>", p.helper(helper), s.Size, s.Stride), args...)
}

func (p *printer) laneMask(lanes kir.Expr) string {
	if lanes == nil {
		return p.helper("warp_mask") + "()"
	}
	if mask, fixed := kir.Constant(lanes); fixed {
		return fmt.Sprintf("%#xu", uint32(mask))
	}
	if p.isLiteral(lanes) { // nvcc would warn of a change of sign.
		return call("unsigned", p.expr(lanes)).text
	}
	return p.expr(lanes)
}

func (p *printer) ballot(s *kir.Ballot) {
	p.effect(&s.Origin, s.Var, "__ballot_sync", p.laneMask(s.Lanes), p.expr(s.Cond))
}

func (p *printer) laneBroadcast(s *kir.LaneBroadcast) {
	source := "0"
	if s.Source != nil {
		source = p.expr(s.Source)
	} else if s.Lanes != nil {
		source = call("__ffs", p.expr(s.Lanes)).text + " - 1"
	}
	p.effect(&s.Origin, s.Var, p.helper("from_lane"), p.laneMask(s.Lanes), p.exact(s.Value, s.Var.Of).text, source)
}

var (
	atomicNames = map[kir.Op]string{
		kir.Add: "atomicAdd", kir.WrapAdd: "atomicAdd", kir.Exchange: "atomicExch", kir.And: "atomicAnd", kir.Or: "atomicOr", kir.Xor: "atomicXor",
		kir.Min: "atomicMin", kir.MinU: "atomicMin", kir.Max: "atomicMax", kir.MaxU: "atomicMax",
	}
	// atomicWords gives by width the types that CUDA's atomics take; uint64_t may be another one.
	atomicWords = map[int]string{16: "unsigned short", 32: "unsigned", 64: "unsigned long long"}
)

func (p *printer) atomic(s *kir.Atomic) {
	t := s.Var.Of
	address, value, word := p.expr(s.Address), p.exact(s.Value, t), atomicWords[t.Bits()]
	switch {
	case s.Native == "":
		p.effect(&s.Origin, s.Var, p.helper("atomic_update")+"<"+word+">", address, value.text, p.lambda(s.Combiner))
		return
	case t != kir.I64 && s.Native != kir.MinU && s.Native != kir.MaxU:
		p.effect(&s.Origin, s.Var, atomicNames[s.Native], address, value.text)
		return
	case s.Native == kir.Min || s.Native == kir.Max:
		word = "long long"
	}
	p.effect(&s.Origin, s.Var, atomicNames[s.Native], "("+word+" *)"+address, "("+word+")"+p.code(s.Value).at(unary))
}

func (p *printer) compareSwap(s *kir.CompareSwap) {
	t := s.Seen.Type()
	p.effect(&s.Origin, s.Var, p.helper("compare_and_swap")+"<"+atomicWords[t.Bits()]+">", p.expr(s.Address), p.expr(s.Seen), p.exact(s.Value, t).text)
}
