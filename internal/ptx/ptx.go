// Package ptx rewrites device code before NVIDIA's assembler sees it.
package ptx

import "regexp"

var negation = regexp.MustCompile(`\bneg\.s(16|32|64)\s+(%\w+), (%\w+);`)

// HideNegations turns each integer negation in PTX into a subtraction from a zero in
// memory. NVIDIA's assembler, in CUDA 13.0 and 13.2, folds negations into the next
// instruction wrongly: a + -b>>11 and max(a, -b, c) are both off on an H100.
func HideNegations(ptx string) string {
	if !negation.MatchString(ptx) {
		return ptx
	}
	ptx = declare(ptx, ".align 8 .b8 pr_zero[8]")
	return negation.ReplaceAllString(ptx, "{ .reg .b$1 %zero; ld.const.b$1 %zero, [pr_zero]; sub.s$1 $2, %zero, $3; }")
}
