// Package subject has the kernels that the tests of package gpu run both ways.
package subject

//go:generate go run ../../../internal/tools/genlaunchers

import "github.com/parand-go/parand/gpu"

// Program lets the tests supply the device code.
func Program() *gpu.Program { return parandProgram }
