package cudagen

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"irls/internal/kir"
)

func init() {
	spelledBy((*printer).locate)
	spelledBy((*printer).lookup)
	spelledBy((*printer).recast)
}

// A staticPart is one of the variables that a static buffer becomes.
type staticPart struct {
	*kir.Static
	suffix string
}

func (f *file) staticName(b *kir.Buffer, suffix string) string {
	return f.globals.Of(staticPart{b.Static, suffix}, localName(b.Name+suffix))
}

func (f *file) useStatic(b *kir.Buffer) {
	if !f.used[b] {
		f.used[b], f.statics = true, append(f.statics, b)
	}
}

// usePart is [file.staticName] for a variable that must then be defined.
func (f *file) usePart(b *kir.Buffer, suffix string) string {
	f.useStatic(b)
	f.used[staticPart{b.Static, suffix}] = true
	return f.staticName(b, suffix)
}

func (p *printer) locate(s *kir.Locate) {
	b := s.Buffer
	if p.kernel == nil && (b.Static.Unified || b.Static.Symbol != "") {
		p.locateOnHost(s)
		return
	}
	t, symbol, name := p.typeName(b.Elem), p.usePart(b, "_array"), p.buffer(b)
	if p.kernel != nil {
		p.linef(&s.Origin, "[[maybe_unused]] %s *const %s = %s<%[1]s>(%[4]s);", t, name, p.helper("array_in_kernel"), symbol)
		return
	}
	p.linef(&s.Origin, "%s *%s;", t, name)
	p.try(&s.Origin, p.helper("locate_array"), "&"+name, symbol)
	if b.Static.IsLoaded() {
		count := strconv.FormatInt(b.Static.Count, 10)
		p.try(&s.Origin, p.helper("load_once"), name, count, p.usePart(b, "_bytes"), p.usePart(b, "_loaded"), "stream")
	}
}

// locateOnHost finds an array of which there is just one.
func (p *printer) locateOnHost(s *kir.Locate) {
	b, static := s.Buffer, s.Buffer.Static
	t, name := p.typeName(b.Elem), p.buffer(b)
	if static.Symbol != "" {
		p.useStatic(b)
		p.linef(&s.Origin, "%s *const %s = %s;", t, name, static.Symbol)
		return
	}
	contents, bytes := "nullptr", "0"
	if static.IsLoaded() {
		contents = p.usePart(b, "_bytes")
		bytes = "sizeof " + contents + " - 1"
	} else if static.Codes != nil {
		contents = p.usePart(b, "_on_host")
		bytes = "sizeof " + contents
	}
	p.linef(&s.Origin, "%s *%s;", t, name)
	p.try(&s.Origin, p.helper("locate_managed"), "&"+name, strconv.FormatInt(static.Count, 10), contents, bytes, p.usePart(b, "_managed"), "stream")
}

func (p *printer) lookup(s *kir.Lookup) {
	t, suffix := p.typeName(s.Var.Of), "_on_host"
	if s.Buffer.Static.IsLoaded() {
		suffix = "_bytes"
	}
	p.linef(&s.Origin, "const %s %s = %s<%[1]s>(%[4]s, %[5]s);", t, p.name(s.Var), p.helper("constant_element"), p.usePart(s.Buffer, suffix), p.expr(s.Offset))
}

// staticLines defines the static buffers that have been used.
func (f *file) staticLines() []kir.Line {
	p := f.newPrinter()
	slices.SortStableFunc(f.statics, func(a, b *kir.Buffer) int { return a.Static.Line - b.Static.Line })
	for _, b := range f.statics {
		at, s := &kir.Origin{Line: b.Static.Line}, b.Static
		t, items := p.typeName(b.Elem), []string(nil)
		if s.Codes != nil && !s.IsLoaded() {
			t, items = p.initializers(b.Elem, s.Codes())
		}
		p.Gap()
		p.quote(at)
		isUsed := func(suffix string) bool { return f.used[staticPart{s, suffix}] }
		array := func(head, suffix string, count int64) {
			if head = fmt.Sprintf("static %s %s %s[%d]", head, t, f.staticName(b, suffix), count); items == nil {
				p.Write(at, head+";")
				return
			}
			p.Write(at, head+" = {")
			p.Indented(func() { p.list(at, "", slices.Repeat(items, int(count)/len(items)), "};") })
		}
		if isUsed("_array") {
			array(fmt.Sprintf("__device__ __align__(%d)", kir.StaticAlignment), "_array", max(s.Count, 1))
		}
		if isUsed("_on_host") {
			array("const", "_on_host", int64(len(items)))
		}
		if s.Symbol != "" {
			p.linef(at, "%s%s %s[];", externC, t, s.Symbol)
		}
		if isUsed("_managed") {
			p.linef(at, "static std::atomic<void *> %s;", f.staticName(b, "_managed"))
		}
		if isUsed("_loaded") {
			p.linef(at, "static std::atomic<uint64_t> %s;", f.staticName(b, "_loaded"))
		}
		if isUsed("_bytes") {
			p.linef(at, "static const char %s[] =", f.staticName(b, "_bytes"))
			p.Indented(func() { p.byteString(at, s.Codes(), int(b.Elem.Bytes())) })
		}
	}
	return p.Lines
}

// initializers spells elements as numbers where C++ can do so exactly, and else as their bits.
func (p *printer) initializers(elem kir.Type, codes []uint64) (t string, items []string) {
	values, readable := make([]kir.Const, len(codes)), !elem.IsNarrowFloat()
	for i, code := range codes {
		switch values[i] = kir.Int(elem, int64(code)); elem {
		case kir.F32:
			values[i] = kir.Float(kir.F32, float64(math.Float32frombits(uint32(code))))
		case kir.F64:
			values[i] = kir.Float(kir.F64, math.Float64frombits(code))
		}
		readable = readable && !math.IsNaN(values[i].Float)
	}
	if !readable {
		return fmt.Sprintf("uint%d_t", elem.Bits()), mapped(codes, func(code uint64) string { return fmt.Sprintf("%#x", code) })
	}
	return p.typeName(elem), mapped(values, func(c kir.Const) string { return literal(c).text })
}

// bytesPerLine keeps each piece of a string within what every compiler takes, and the pieces few.
const bytesPerLine = 1024

// byteString writes elements as a string, which compilers read several times faster than a list.
func (p *printer) byteString(at *kir.Origin, codes []uint64, size int) {
	for chunk := range slices.Chunk(codes, bytesPerLine/size) {
		line := []byte{'"'}
		for _, code := range chunk {
			for i := range size {
				line = strconv.AppendUint(append(line, '\\'), code>>(8*i)&0xff, 8)
			}
		}
		p.Write(at, string(line)+`"`)
	}
	p.Lines[len(p.Lines)-1].Text += ";"
}

func (p *printer) recast(s *kir.Recast) {
	t, source := p.typeName(s.Buffer.Elem), p.expr(s.Source)
	if s.Buffer.ReadOnly {
		t = "const " + t
	}
	if s.Buffer.Elem != s.Buffer.Base.Elem {
		source = call("reinterpret_cast<"+t+" *>", source).text
	} else if s.Buffer.Base.ReadOnly && !s.Buffer.ReadOnly {
		source = call("const_cast<"+t+" *>", source).text
	}
	p.linef(&s.Origin, "[[maybe_unused]] %s *const %s = %s;", t, p.buffer(s.Buffer), source)
}
