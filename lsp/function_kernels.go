package lsp

import (
	"context"
	"errors"
	"time"

	"irls/internal/ir"
	"irls/internal/workspace"
)

// briefFunction is the size in bytes up to which a hover lowers a function and its callees.
// More would keep the user and other queries waiting.
const briefFunction = 32 << 10

// restBeforeLowering keeps a hover amid typing from starting a fresh check, which takes all cores and cannot be stopped.
const restBeforeLowering = 200 * time.Millisecond

// kernelsOf describes a function's kernels, inside [snapshot.inspect]. Of a long function it gives the
// first ones, until all have been found in the background.
func (s *server) kernelsOf(ctx context.Context, at snapshot, function *ir.Op, arch string) ([]workspace.Paragraph, error) {
	request := workspace.RequestFor(function, arch)
	if !at.core.Exceeds(function, briefFunction) {
		return at.core.DescribeKernels(ctx, request)
	}
	entry, started := at.kernels.LoadOrStore(request, kernelAnswer{})
	if answer := entry.(kernelAnswer); answer.done {
		return answer.paragraphs, answer.err
	}
	if !started {
		time.AfterFunc(restBeforeLowering, func() { s.findKernels(at, request) })
	}
	return at.core.DescribeFirstKernels(ctx, function, arch)
}

// kernelAnswer is what is known of the kernels of a long function.
type kernelAnswer struct {
	done       bool
	paragraphs []workspace.Paragraph
	err        error
}

// findKernels lowers a function from a fresh check, as export does, unless an edit or the user stops it.
func (s *server) findKernels(at snapshot, request workspace.Request) {
	defer s.survive()
	at.lowering.Lock()
	defer at.lowering.Unlock()
	if at.current.Err() != nil {
		return
	}
	ctx, progress := s.startProgress(at.current, nil, "Finding the kernels of "+request.Func)
	defer progress.end()
	if paragraphs, err := progress.checkAfresh(at).DescribeKernels(ctx, request); errors.Is(err, context.Canceled) {
		at.kernels.Delete(request)
	} else {
		at.kernels.Store(request, kernelAnswer{true, paragraphs, err})
	}
}
