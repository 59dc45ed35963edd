package lsp

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"irls/internal/extent"
	"irls/syntax"
)

func init() {
	addFeature(map[string]method{"textDocument/foldingRange": typed((*server).foldingRanges)},
		func(_ *protocol.ClientCapabilities, server *protocol.ServerCapabilities) {
			server.FoldingRangeProvider = protocol.Boolean(true)
		})
}

var foldKinds = map[extent.FoldKind]protocol.FoldingRangeKind{
	extent.Comments: protocol.FoldingRangeKindComment,
	extent.Aliases:  protocol.FoldingRangeKindImports, // as the preamble that an editor may fold on opening
}

func (s *server) foldingRanges(params *protocol.FoldingRangeParams) (any, error) {
	var client protocol.FoldingRangeClientCapabilities
	if text := s.abilities.all.TextDocument; text != nil && text.FoldingRange != nil {
		client = *text.FoldingRange
	}
	linesOnly := offered(client.LineFoldingOnly)
	return s.readParsed(params.TextDocument.URI, func(ctx context.Context, at snapshot, file *syntax.File) (any, error) {
		folds, err := extent.Folds(ctx, file)
		if err != nil {
			return nil, err
		}
		if linesOnly {
			folds = wholeLineFolds(folds)
		}
		if client.RangeLimit != nil && uint64(len(folds)) > uint64(*client.RangeLimit) {
			folds = outermostFolds(folds, int(*client.RangeLimit))
		}
		ranges, places := make([]protocol.FoldingRange, len(folds)), at.pace()
		for i, fold := range folds {
			ranges[i] = protocol.FoldingRange{StartLine: uint32(fold.First), EndLine: uint32(fold.Last), Kind: foldKinds[fold.Kind]}
			if !linesOnly {
				r := places.rangeOf(fold.Span)
				ranges[i].StartCharacter, ranges[i].EndCharacter = &r.Start.Character, &r.End.Character
			}
		}
		return ranges, nil
	})
}

// wholeLineFolds leaves the line of a closing brace in sight, since "} else {" starts the
// next fold, and keeps one fold for each first line: the widest.
func wholeLineFolds(folds []extent.Fold) []extent.Fold {
	var kept []extent.Fold
	for _, fold := range folds {
		if fold.Kind == extent.Region {
			fold.Last--
		}
		if fold.Last > fold.First && (len(kept) == 0 || kept[len(kept)-1].First < fold.First) {
			kept = append(kept, fold)
		}
	}
	return kept
}

func outermostFolds(folds []extent.Fold, n int) []extent.Fold {
	slices.SortFunc(folds, func(a, b extent.Fold) int {
		return cmp.Or(cmp.Compare(a.Depth, b.Depth), cmp.Compare(a.Start, b.Start))
	})
	slices.SortFunc(folds[:n], func(a, b extent.Fold) int { return cmp.Compare(a.Start, b.Start) })
	return folds[:n]
}
