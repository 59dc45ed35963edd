package navigate

import (
	"context"
	"iter"
	"slices"
	"strings"

	"irls/internal/ir"
	"irls/internal/source"
)

// Role says what an item of an outline is.
type Role uint8

// The roles.
const (
	Module Role = iota
	Function
	Global // any other symbol
	Label
	TypeAlias
	AttrAlias
)

// Item is an entry of a file's outline. Its name may be kept without pinning the file's text.
type Item struct {
	Role         Role
	Name, Detail string
	Span         source.Span // of the name
	Extent       source.Span
	Children     []Item
}

// Outline returns the modules, symbols, blocks of functions, and aliases other than locations, in the order of the text.
func Outline(ctx context.Context, programs []ir.Program) (items []Item, err error) {
	for _, program := range programs {
		items = newResolver(program).appendItems(ctx, items, program.Root())
	}
	return items, ctx.Err()
}

// Walk yields the items of an outline, and all below them.
func Walk(items []Item) iter.Seq[Item] {
	return func(yield func(Item) bool) { walk(items, yield) }
}

func walk(items []Item, yield func(Item) bool) bool {
	return !slices.ContainsFunc(items, func(item Item) bool { return !yield(item) || !walk(item.Children, yield) })
}

func (r *resolver) appendItems(ctx context.Context, items []Item, owner *ir.Op) []Item {
	for _, region := range owner.Regions {
		for _, op := range region.Ops {
			switch {
			case ctx.Err() != nil:
				return nil
			case op.Kind == ir.AliasStmt && op.Attr("value") != (ir.Location{}):
				items = append(items, r.aliasItem(op))
			case op.Kind == ir.LabelStmt && !op.Implicit && len(region.Blocks) > 1 && isCallable(owner):
				items = append(items, blockItem(op.Block))
			case op.Has(ir.SymbolTable) || r.definesSymbol(op):
				item := symbolItem(op)
				item.Children = r.appendItems(ctx, nil, op)
				items = append(items, item)
			default:
				items = r.appendItems(ctx, items, op)
			}
		}
	}
	return items
}

func (r *resolver) definesSymbol(op *ir.Op) bool {
	return hasSureName(op) || hasLikelyName(op) && r.member(op.Owner(), op.Symbol()) == op
}

func (r *resolver) aliasItem(op *ir.Op) Item {
	item := Item{Role: AttrAlias, Name: strings.Clone(op.Name), Span: op.Locate(op.NameSpan), Extent: extent(op)}
	if op.Name[0] == '!' {
		item.Role = TypeAlias
	}
	if op.Attr("value") != nil {
		value := op.Locate(op.AttrSpan("value"))
		value.End = min(value.End, value.Start+longestDetail+1)
		item.Detail = brief(r.text.Slice(value))
	}
	return item
}

func blockItem(block *ir.Block) Item {
	label := block.Label
	item := Item{Role: Label, Name: strings.Clone(label.Name), Span: label.Locate(label.NameSpan), Extent: extent(label)}
	for _, op := range slices.Backward(block.Ops()) {
		if !op.Implicit {
			item.Extent = item.Extent.To(extent(op))
			break
		}
	}
	return item
}

func symbolItem(op *ir.Op) Item {
	item := Item{Role: Global, Name: strings.Clone(op.Name), Span: op.Locate(op.AttrSpan("sym_name")), Extent: extent(op)}
	if op.Symbol() != "" {
		item.Name, item.Detail = ir.SpellSymbol(op.Symbol()), op.Name
	}
	if isModule(op) {
		item.Role = Module
	} else if isCallable(op) {
		item.Role = Function
	}
	for _, name := range [...]string{"function_type", "type"} {
		if t, ok := op.Attr(name).(ir.TypeAttr); ok && !op.Broken {
			item.Detail = brief(t.String())
		}
	}
	return item
}

// isModule and isCallable can only go by the name of an unknown op.
func isModule(op *ir.Op) bool {
	return op.Has(ir.SymbolTable) || op.Def == nil && strings.HasSuffix(op.Name, "module")
}

func isCallable(op *ir.Op) bool {
	return op.Symbol() != "" && (op.Attr("function_type") != nil || strings.HasSuffix(op.Name, ".func"))
}

const longestDetail = 80 // A model's function has hundreds of arguments.

func brief(text string) string {
	if len(text) > longestDetail {
		text = strings.ToValidUTF8(text[:longestDetail], "") + "..."
	}
	return strings.Join(strings.Fields(text), " ")
}
