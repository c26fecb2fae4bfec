package main

import (
	"github.com/spf13/cobra"

	"github.com/parand-go/parand/internal/compiler/cheader"
)

func headerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "header",
		Short: "Print the C header for CUDA, HIP, OpenCL and host code",
		Long: `Print one self-contained header with the engines and distributions, for kernels
that are written in C, C++ or OpenCL C. It gives the bits that Go gives. Its first
comment documents it.`,
		Example: "  parand header > parand.h",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return asFailure(cheader.Write(command.OutOrStdout())) },
	}
}
