package syntax

import (
	"strings"

	"irls/internal/ir"
)

// Generated files repeat about half of their lines, because each region numbers its values anew.
// A statement knows nothing of its position, so in a first parse the regions that repeat one share it.
// No body holds one twice: within a body, a statement stands for its place.

const (
	longestRepeat = 256     // bytes, with the lookahead
	mostRepeats   = 1 << 10 // few enough to stay in the processor's cache
)

// original is a sound statement without regions.
type original struct {
	stmt *ir.Stmt
	text string // up to the end of its lookahead
	circumstances
	holder *ir.Body // the latest; only one body is open at each depth
}

// circumstances is all that the parse of a sound statement depends on in one part, besides the text.
// The aliases that it reads are defined above it, and keep their first meaning.
type circumstances struct {
	ir.Context
	indent int32
	depth  int
}

// readOrRepeat adds the next statement to the body of a region.
func (p *parser) readOrRepeat(body *ir.Body) {
	if p.old != nil {
		p.statement(body)
		return
	}
	ahead, now := p.Ahead(longestRepeat), circumstances{body.Context, p.Indent, p.depth}
	line, _, _ := strings.Cut(ahead, "\n")
	if o := p.originals[line]; o != nil && o.circumstances == now && o.holder != body && strings.HasPrefix(ahead, o.text) {
		o.holder = body
		body.Append(o.stmt, p.Start-p.Origin)
		p.Reach = max(p.Reach, p.Start+int32(len(o.text)))
		p.Seek(p.Start+o.stmt.Len, o.stmt.Reuse.EndIndent)
		return
	}
	p.statement(body)
	s := lastWritten(body)
	if size := int(s.Len + s.Reuse.Lookahead); size <= len(ahead) && len(s.Bodies) == 0 && !s.Broken {
		if len(p.originals) == mostRepeats {
			clear(p.originals)
		}
		p.originals[line] = &original{s, ahead[:size], now, body}
	}
}
