// Package suggest says what a misspelt name may have meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that was probably meant, or "" if none is near.
func Nearest(given string, names []string) (nearest string) {
	given = strings.ToLower(given[:min(len(given), 64)])
	least := min(2, len(given)/2) + 1
	for _, name := range names {
		distance := levenshtein.ComputeDistance(given, name)
		if len(given) >= 3 && strings.HasPrefix(name, given) || letters(given) == letters(name) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = name, distance
		}
	}
	return nearest
}

func letters(name string) string { return string(slices.Sorted(slices.Values([]byte(name)))) }

// Hint returns the end of a message about an unknown name. It suggests the nearest known name, or
// else lists all of them.
func Hint(given string, names []string) string {
	if nearest := Nearest(given, names); nearest != "" {
		return fmt.Sprintf("; did you mean %s?", nearest)
	}
	return ", want one of " + strings.Join(names, ", ")
}
