package translate

import (
	"encoding/hex"
	"slices"
	"strings"

	"irls/internal/cursor"
	"irls/internal/ir"
	"irls/internal/kir"
	"irls/internal/source"
)

const (
	// mostStaticBytes keeps an array within what linkers place without a larger code model.
	mostStaticBytes = 1 << 30
	// mostSpelledOut bounds the elements that export writes out where the source has not.
	mostSpelledOut = 1 << 20
)

// staticFor returns the one buffer of a constant or a memref.global, which lasts as long as the program.
// Errors are reported at user.
func (u *unit) staticFor(owner, user *ir.Op, name string, contents ir.Attr) *kir.Buffer {
	if u.statics[owner] != nil {
		return u.statics[owner]
	}
	t := typeOf(user.Out(0))
	if owner != user {
		t = globalType(owner)
	}
	count, _ := t.Elements()
	buffer := &kir.Buffer{Name: name, Elem: elemOf(t), Static: &kir.Static{Line: u.line(owner), Count: count}, Alignment: kir.StaticAlignment}
	if buffer.Static.Bytes = count * buffer.Elem.Bytes(); buffer.Static.Bytes > mostStaticBytes {
		refuse(user, "a constant or a global can hold at most 1 GiB; pass %s as an argument", user.Out(0).Name())
	}
	if elements, ok := contents.(*ir.Elements); ok && count > 0 {
		buffer.Static.Codes, buffer.Static.Splat = u.codesOf(user, elements, count), elements.Splat
	}
	// Nothing writes a constant. Anything else may also arrive as an argument.
	if buffer.Provenance = kir.Argument; owner == user || owner.Attr("constant") != nil {
		buffer.Provenance, buffer.Unique, buffer.Static.Constant = kir.Allocated, true, true
	}
	u.statics[owner] = buffer
	return buffer
}

// codesOf returns [kir.Static.Codes] for a constant of any spelling.
func (u *unit) codesOf(at *ir.Op, elements *ir.Elements, count int64) func() []uint64 {
	switch {
	case elements.Decode != nil && elements.Splat && elements.Decode()[0] == 0:
		return nil
	case elements.Decode != nil:
		return elements.Decode
	case strings.HasPrefix(elements.Spelling, "dense_resource"):
		return u.resourceCodes(at, elements, count)
	case count > mostSpelledOut:
		refuse(at, "a sparse constant can have at most %d elements; insert its values into a tensor of zeros", mostSpelledOut)
	}
	return func() []uint64 { return cursor.DecodeSparse(elements) }
}

// resourceCodes reads a blob from the file's metadata: four bytes of alignment, then the elements.
func (u *unit) resourceCodes(at *ir.Op, elements *ir.Elements, count int64) func() []uint64 {
	_, name, _ := strings.Cut(strings.TrimSuffix(elements.Spelling, ">"), "<")
	name = strings.Trim(name, "\" \t\r\n")
	digits, found := strings.CutPrefix(u.resources()[name], "0x")
	if !found {
		refuse(at, "the file has no contents for the resource %s", name)
	}
	size := int(elemOf(elements.Type).Bytes())
	if int64(len(digits)) != 2*(4+count*int64(size)) || strings.Trim(digits, "0123456789abcdefABCDEF") != "" {
		refuse(at, "the resource %s does not hold the %d bytes of %s in hex", name, count*int64(size), elements.Type)
	}
	return func() (codes []uint64) {
		data, _ := hex.DecodeString(digits[8:])
		for element := range slices.Chunk(data, size) {
			var code uint64
			for i, b := range element {
				code |= uint64(b) << (8 * i)
			}
			codes = append(codes, code)
		}
		return codes
	}
}

// resources returns the strings in the file's metadata, by their keys.
func (u *unit) resources() map[string]string {
	if u.blobs != nil {
		return u.blobs
	}
	u.blobs = map[string]string{}
	for _, stmt := range u.program.Root().Regions[0].Ops {
		if stmt.Kind != ir.OtherStmt {
			continue
		}
		var key, previous string
		for l := cursor.NewLexer(u.program.Text(), source.Span{Start: stmt.Offset(), End: stmt.Offset() + stmt.Len}); l.Kind != cursor.EOF; l.Next() {
			if l.Kind == cursor.String && previous == ":" {
				u.blobs[strings.Trim(key, `"`)] = strings.Trim(l.Text, `"`)
			}
			key, previous = previous, l.Text
		}
	}
	return u.blobs
}

func (f *frame) getGlobal(op *ir.Op) {
	global := f.globalNamed(op, op.Attr("name").(ir.SymbolRef))
	if global.Attr("initial_value") == nil {
		refuse(op, "@%s is defined in another file; give it contents or `uninitialized`, or pass it as an argument", global.Symbol())
	}
	f.defineView(op, *f.globalView(op, global))
}

func (u *unit) globalNamed(op *ir.Op, name ir.SymbolRef) *ir.Op {
	global := u.program.Lookup(op, name)
	if global == nil || global.Name != "memref.global" || !u.program.Valid(global) {
		refuse(op, "it does not name a memref.global without errors")
	}
	return global
}

func globalType(global *ir.Op) *ir.Type { return global.Attr("type").(ir.TypeAttr).Type }

// globalView returns all of a memref.global, for an op that names it.
func (u *unit) globalView(op, global *ir.Op) *kir.View {
	t := globalType(global)
	checkType(op, t)
	if space, _ := spaceOf(t); space != kir.Global {
		refuse(op, "a memref.global must be in global memory; make @%s an attribution of the kernel", global.Symbol())
	}
	view := kir.RowMajor(u.staticFor(global, op, global.Symbol(), global.Attr("initial_value")), fixedSizes(t.Shape))
	if !hasLayout(view, t) {
		refuse(op, "a memref.global needs a row-major layout, unlike %s", t)
	}
	return view
}

// locateStatics starts each function with the definitions of the static buffers that it uses.
func (u *unit) locateStatics() {
	if len(u.statics) == 0 {
		return
	}
	for _, f := range u.module.Funcs {
		body := &f.Body
		if f.Kernel != nil {
			body = &f.Kernel.Body
		}
		var head kir.Scope
		for _, buffer := range staticsIn(*body) {
			if f.Kernel != nil {
				u.embed(buffer)
			}
			head.Add(&kir.Locate{Origin: kir.Origin{Line: buffer.Static.Line}, Buffer: buffer})
		}
		*body = append(head, *body...)
	}
}

func staticsIn(code kir.Scope) (buffers []*kir.Buffer) {
	seen := map[*kir.Buffer]bool{}
	for stmt := range code.All() {
		stmt.Parts().Inspect(func(e kir.Expr) {
			if buffer := kir.BufferOf(e); buffer != nil && buffer.Static != nil && !seen[buffer] {
				seen[buffer], buffers = true, append(buffers, buffer)
			}
		})
	}
	return buffers
}

// embed keeps a buffer's contents in the device's code. Whatever launches a gpu.func may not load them.
func (u *unit) embed(buffer *kir.Buffer) {
	static := buffer.Static
	static.Embedded = true
	tooLong, twoCopies := static.Codes != nil && static.Count > mostSpelledOut, static.Unified && !static.Constant
	if !tooLong && !twoCopies {
		return
	}
	for owner, other := range u.statics {
		if other == buffer && tooLong {
			refuse(owner, "a global that a gpu.func names can have at most %d initial elements; pass it as an argument", mostSpelledOut)
		} else if other == buffer {
			refuse(owner, "a global that both a gpu.func and tir.lookup_param name must be constant; pass it to the kernel as an argument")
		}
	}
}
