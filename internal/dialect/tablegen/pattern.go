package tablegen

import (
	"regexp"
	"sync"
)

// pattern compiles an expression on first use, so that only an import pays for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
