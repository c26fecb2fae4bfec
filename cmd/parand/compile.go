package main

import (
	"errors"
	"flag"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/internal/compiler/compile"
)

func compileCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "compile " + compile.Synopsis,
		Short:   "Translate //parand:kernel functions for GPUs, and write their launchers",
		Long:    compile.Help + "\n\nIn a module of your own, pin cmd/parand-compile, which does the same with few dependencies.",
		Example: "  parand compile -check ./...",
		// Like the go command, it takes flags with one dash.
		DisableFlagParsing:    true,
		DisableFlagsInUseLine: true,
		RunE: func(command *cobra.Command, args []string) error {
			job, err := compile.Parse(args)
			if errors.Is(err, flag.ErrHelp) {
				return command.Help()
			} else if err != nil {
				return err
			}
			return asFailure(job.RunCommand(command.ErrOrStderr()))
		},
	}
	command.Flags().AddGoFlagSet(new(compile.Job).Flags()) // for the help
	return command
}
