package pass

import "irls/internal/kir"

// placeSyncs waits for the stream before the host touches Managed memory that queued work may be using.
func placeSyncs(scope *kir.Scope) {
	races := map[kir.Stmt]bool{}
	scope.FollowStream(true, func(stmt kir.Stmt) { races[stmt] = true })
	rebuild(scope, func(stmt kir.Stmt) kir.Scope {
		if races[stmt] {
			return kir.Scope{&kir.StreamSync{Origin: *stmt.From()}, stmt}
		}
		return kir.Scope{stmt}
	})
}
