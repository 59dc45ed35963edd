package lsp

import (
	"context"
	"reflect"
	"slices"
	"time"
)

// typingPause is how long a version must last before it is searched for hazards.
const typingPause = 25 * time.Millisecond

// publishHazards publishes a version a second time, if what has changed in it has other hazards than the first said.
// It ends as soon as there is something newer to publish.
func (s *server) publishHazards(at snapshot, chosen *settings) {
	select {
	case <-at.current.Done():
		return
	case <-time.After(typingPause):
	}
	if at.findHazards(chosen) {
		s.send(at)
	}
}

func (at snapshot) findHazards(chosen *settings) (changed bool) {
	at.analysis.Lock()
	defer at.analysis.Unlock()
	pause := func() error {
		at.analysis.Unlock() // Queries need not wait for the end.
		defer at.analysis.Lock()
		at.inbox.Lock()
		defer at.inbox.Unlock()
		if at.stale {
			return context.Canceled
		}
		return at.current.Err()
	}
	if at.core.FindHazards(chosen.arch, pause) != nil || pause() != nil {
		return false
	}
	first := at.diagnostics
	at.diagnostics = slices.DeleteFunc(at.core.Findings(chosen.arch), chosen.mutes)
	return len(first)+len(at.diagnostics) > 0 && !reflect.DeepEqual(first, at.diagnostics)
}
