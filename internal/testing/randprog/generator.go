package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator writes one program.
type generator struct {
	*rand.Rand
	scope
	prefix       string // of the program's package-level names
	mayPanic     bool
	names        int // handed out so far
	budget       int // statements that may still have a body
	helpersLeft  int
	types        []*typ // that the program favours, so that values meet
	tables       []value
	pureHelpers  []helper
	declarations strings.Builder
}

// A scope is what the code at one point of a function may use.
type scope struct {
	variables []value
	hash      string        // the uint64 that gathers all that is computed
	depth     int           // of blocks
	trips     int           // the most times that this point can run
	jumps     []string      // the break, continue and goto statements allowed
	exit      func() string // writes a return statement
	inHelper  bool
	pure      bool // no pointers and no panics, so any expression may call it
}

// A rule is one production of the grammar. It returns "" if it does not apply.
type rule func() string

// oneOf returns the text of a random rule that applies.
func (g *generator) oneOf(rules ...rule) string {
	for _, i := range g.Perm(len(rules)) {
		if text := rules[i](); text != "" {
			return text
		}
	}
	return ""
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) from(low, high int) int { return low + g.IntN(high-low+1) }

// word returns one of the space-separated words.
func (g *generator) word(words string) string { return pick(g, strings.Fields(words)) }

func (g *generator) name(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

func (g *generator) declare(text string) { g.declarations.WriteString("\n" + text + "\n") }

func pick[T any](g *generator, items []T) T { return items[g.IntN(len(items))] }

// find returns a random item that suits.
func find[T any](g *generator, items []T, suits func(T) bool) (item T, found bool) {
	items = slices.DeleteFunc(slices.Clone(items), func(x T) bool { return !suits(x) })
	if len(items) == 0 {
		return item, false
	}
	return pick(g, items), true
}

func list(items []string) string { return strings.Join(items, ", ") }

func apply(function string, arguments ...string) string {
	return function + "(" + list(arguments) + ")"
}

func infix(x, operator, y string) string { return "(" + x + " " + operator + " " + y + ")" }
