package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/catalog"
)

// Thousand stands for that list of weights in a call.
const Thousand = "1,…,1000"

// Build takes a type, then a call as on the command line.
func Build(call string) catalog.Distribution { return Must(tryToBuild(call)) }

func tryToBuild(call string) (catalog.Distribution, error) {
	fields := strings.Fields(Spelled(call))
	return catalog.Build(fields[1:], fields[0])
}

// Spelled writes out Thousand.
func Spelled(call string) string {
	list := "1"
	for i := 2; i <= 1000; i++ {
		list += fmt.Sprint(",", i)
	}
	return strings.Replace(call, Thousand, list, 1)
}

// Calls returns a call for each type of a distribution, with the first of its benchmarks that the type can
// hold. The default type gets them all. Integers of one size share their code, so one type stands for both.
func Calls(e catalog.Entry) (calls []string) {
	for _, typeName := range e.Types() {
		if slices.Contains([]string{"i8", "u16", "u32", "u64"}, typeName) {
			continue
		}
		for _, arguments := range e.Benchmarks {
			call := strings.TrimSpace(typeName + " " + e.Name + " " + arguments)
			if _, err := tryToBuild(call); err == nil {
				if calls = append(calls, call); typeName != e.DefaultType {
					break
				}
			}
		}
	}
	return calls
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// WithArguments replaces each {name} in a text by that argument of a call. It leaves those that the call lacks.
func WithArguments(text, call string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		for _, argument := range strings.Fields(Spelled(call)) {
			if value, ok := strings.CutPrefix(argument, name[1:len(name)-1]+"="); ok {
				return value
			}
		}
		return name
	})
}

// Unfilled returns the first {name} in a text, or "".
func Unfilled(text string) string { return placeholder.FindString(text) }
