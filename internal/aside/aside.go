// Package aside runs work on another core without letting its panic end the process.
package aside

import "sync"

// Run starts some work. If that panics, so does wait, where it can be recovered.
func Run(work func()) (wait func()) {
	wait = sync.OnceFunc(work)
	go func() {
		defer func() { _ = recover() }()
		wait()
	}()
	return wait
}
