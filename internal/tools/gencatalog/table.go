package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/tools/declared"
)

var tableRows = regexp.MustCompile(`(?m)^\| Name, in Go .*\n.*\n((?:\|.*\n)*)`)

// writeTable replaces the rows of the table of distributions.
func writeTable(constructors []declared.Constructor) error {
	const path = "docs/distributions.md"
	text, err := os.ReadFile(path)
	at := tableRows.FindSubmatchIndex(text)
	if err != nil || at == nil {
		return fmt.Errorf("%s has no table of distributions: %w", path, cmp.Or(err, os.ErrNotExist))
	}
	var rows string
	for _, c := range constructors {
		d := c.Directives
		if c.CallName() == "" || c.Pkg().Name() != "dist" {
			continue
		}
		if d["summary"] == "" || d["range"] == "" || d["method"] == "" || d["words"] == "" {
			return fmt.Errorf("%s needs the directives summary, range, method and words", c.Name())
		}
		_, parameters, _ := strings.Cut(d["distribution"], " ")
		if parameters != "" {
			parameters = "`" + parameters + "`"
		}
		method := d["method"]
		if c.HasMethod("preparer") {
			method += "; T"
		}
		cells := []string{fmt.Sprintf("`%s`, `%s`", c.CallName(), c.Stem()), parameters, d["range"], method, d["words"], d["limits"], d["numpy"], d["gonum"]}
		rows += strings.ReplaceAll("| "+strings.Join(cells, " | ")+" |\n", "  ", " ")
	}
	return os.WriteFile(path, slices.Concat(text[:at[2]], []byte(rows), text[at[3]:]), 0o644)
}
