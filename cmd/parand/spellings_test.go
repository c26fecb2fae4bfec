package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "add new spellings to their file")

// spellings returns a line for each name and default that a script can rely on.
func spellings(t *testing.T) (lines []string) {
	t.Helper()
	add := func(format string, values ...any) { lines = append(lines, fmt.Sprintf(format, values...)) }
	for _, command := range rootCommand().Commands() {
		add("command %s", command.Name())
		command.Flags().VisitAll(func(f *pflag.Flag) {
			add("flag %s --%s %s=%q", command.Name(), f.Name, f.Value.Type(), f.DefValue)
			if f.Shorthand != "" {
				add("flag %s -%s --%s", command.Name(), f.Shorthand, f.Name)
			}
			choices, _, _ := strings.Cut(completions(command.Name(), f), ":")
			for choice := range strings.FieldsSeq(choices) {
				add("choice %s --%s %s", command.Name(), f.Name, choice)
			}
		})
	}
	var l listing
	must(0, json.Unmarshal([]byte(succeed(t, "list --json")), &l))
	for _, d := range l.Distributions {
		add("distribution %s %s", d.Name, d.DefaultType)
		for _, p := range d.Parameters {
			add("parameter %s %s=%s", d.Name, p.Name, p.Default)
		}
		for _, name := range d.Types {
			add("type %s %s", d.Name, name)
		}
	}
	return lines
}

// completions leaves out the devices, which depend on the machine.
func completions(command string, f *pflag.Flag) string {
	if f.Name == "device" || f.Value.Type() == "bool" {
		return ""
	}
	stdout, _, _ := call("__complete "+command+" --"+f.Name, "")
	return stdout
}

func TestSpellingsStay(t *testing.T) {
	const path = "testdata/spellings.txt"
	text := string(must(os.ReadFile(path)))
	recorded, present := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), spellings(t)
	for _, line := range recorded {
		if !slices.Contains(present, line) {
			t.Errorf("gone: %s", line)
		}
	}
	for _, line := range slices.DeleteFunc(present, func(line string) bool { return slices.Contains(recorded, line) }) {
		if text += line + "\n"; !*update {
			t.Errorf("new, so run with -update: %s", line)
		}
	}
	if *update {
		must(0, os.WriteFile(path, []byte(text), 0o666))
	}
}
