// Package ptx rewrites device code before NVIDIA's assembler sees it.
package ptx

import (
	"regexp"
	"strings"
)

// Header returns the start of a module, which names the compiler and its target.
func Header(ptx string) string {
	header, _, _ := strings.Cut(ptx, ".address_size")
	return header
}

var (
	version = regexp.MustCompile(`(?m)^\.version \S+`)
	newHint = regexp.MustCompile(`\.pragma "used_bytes_mask [^"]*";`) // for debuggers only
)

// ForOldestDriver declares the version of CUDA 12.0. A driver refuses any version newer than its own, although
// translated Go needs no newer instruction. If it did, the driver would refuse that instruction.
func ForOldestDriver(ptx string) string {
	return newHint.ReplaceAllString(version.ReplaceAllString(ptx, ".version 8.0"), "")
}

// declare adds a constant. It is visible, so that the assembler cannot fold it back.
func declare(ptx, constant string) string {
	const header = ".address_size 64\n"
	return strings.Replace(ptx, header, header+".visible .const "+constant+";\n", 1)
}
