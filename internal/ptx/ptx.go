// Package ptx rewrites device code before NVIDIA's assembler sees it.
package ptx

import "strings"

// Header returns the start of a module, which names the compiler and its target.
func Header(ptx string) string {
	header, _, _ := strings.Cut(ptx, ".address_size")
	return header
}

// declare adds a constant. It is visible, so that the assembler cannot fold it back.
func declare(ptx, constant string) string {
	const header = ".address_size 64\n"
	return strings.Replace(ptx, header, header+".visible .const "+constant+";\n", 1)
}
