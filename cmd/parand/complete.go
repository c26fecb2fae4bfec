package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/catalog/suggest"
)

func completeFlag(command *cobra.Command, name string, choices ...string) {
	if err := command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err)
	}
}

func completeSource(command *cobra.Command) {
	completeFlag(command, "type", strings.Fields("u8 u16 u32 u64 i8 i16 i32 i64 f16 bf16 f32 f64")...)
	completeFlag(command, "engine", sequences.Engines()...)
	completeFlag(command, "scramble", "none", "lms", "owen")
	completeDevice(command)
	command.ValidArgsFunction = completeCall
}

// completeCall offers the distributions, and then the parameters that are not given yet.
func completeCall(_ *cobra.Command, call []string, _ string) (choices []string, _ cobra.ShellCompDirective) {
	for _, e := range catalog.Entries {
		if len(call) == 0 {
			choices = append(choices, cobra.CompletionWithDesc(e.Name, e.Summary))
		} else if call[0] == e.Name {
			for _, p := range e.Parameters {
				if !slices.ContainsFunc(call, func(given string) bool { return strings.HasPrefix(given, p.Name+"=") }) {
					choices = append(choices, p.Name+"=")
				}
			}
			return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

// suggestFlag adds to the error of an unknown flag.
func suggestFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	for _, e := range catalog.Entries {
		if slices.ContainsFunc(e.Parameters, func(p catalog.Parameter) bool { return p.Name == unknown.GetSpecifiedName() }) {
			return fmt.Errorf("%w; a parameter is written as %s=VALUE", err, unknown.GetSpecifiedName())
		}
	}
	var names []string
	command.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if nearest := suggest.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
		return fmt.Errorf("%w; did you mean --%s?", err, nearest)
	}
	return err
}
