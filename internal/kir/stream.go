package kir

// FollowStream walks host code and tracks whether work may be pending on the stream.
// It calls race for each statement that touches Managed memory at such a time, and goes on as if
// a [StreamSync] came just before that statement. A loop or branch that queues no work of its
// own counts as one statement.
func (s Scope) FollowStream(pending bool, race func(Stmt)) {
	for _, stmt := range s {
		queues := anyIn(stmt, queuesWork)
		if pending && (touchesMemory(stmt) || !queues && anyIn(stmt, touchesMemory)) {
			race(stmt)
			pending = false
		}
		if queues {
			_, branch := stmt.(*If)
			for _, scope := range Inner(stmt) {
				scope.FollowStream(pending || !branch, race)
			}
		}
		pending = queues || pending && !waits(stmt)
	}
}

func anyIn(stmt Stmt, test func(Stmt) bool) bool {
	for inner := range (Scope{stmt}).All() {
		if test(inner) {
			return true
		}
	}
	return false
}

func queuesWork(stmt Stmt) bool {
	switch s := stmt.(type) {
	case *Launch, *Start, *Copy:
		return true
	case *Call:
		return !s.Func.Quiet
	}
	return false
}

func waits(stmt Stmt) bool {
	switch s := stmt.(type) {
	case *StreamSync:
		return true
	case *Fetch:
		return s.Direct == nil
	case *Put:
		return s.Direct == nil
	}
	return false
}

// touchesMemory reports whether a host statement itself reads or writes an element.
func touchesMemory(stmt Stmt) bool {
	found := FollowsPointers(stmt)
	ownParts(stmt).Inspect(func(e Expr) {
		element, ok := e.(*Element)
		found = found || ok && element.Buffer.Space != Local
	})
	return found
}
