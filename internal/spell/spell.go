// Package spell finds the name that a user probably meant.
package spell

import (
	"iter"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that is fewest slips from name, or "" if none is close.
// The answer does not depend on the order of the candidates.
func Nearest(name string, candidates iter.Seq[string]) string {
	const longest = 128 // Comparing takes quadratic time.
	if len(name) > longest {
		return ""
	}
	best, least := "", min(3, 1+len(name)/6)
	for candidate := range candidates {
		if candidate == name || len(candidate) > len(name)+least || len(candidate) < len(name)-least {
			continue
		}
		if slips := levenshtein.ComputeDistance(name, candidate); slips < least || slips == least && (best == "" || candidate < best) {
			best, least = candidate, slips
		}
	}
	return best
}
