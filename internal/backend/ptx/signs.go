package ptx

import "regexp"

var signOfLowHalf = regexp.MustCompile(`\bbfe\.s64\s+(%\w+), (%\w+), 31, 1;`)

// ShiftSigns rewrites the instructions with which NVRTC copies the sign bit of two joined words to
// every bit. NVIDIA's assembler needs six instructions for NVRTC's form, and one for the new form.
func ShiftSigns(ptx string) string {
	return signOfLowHalf.ReplaceAllString(ptx, "{ .reg .b32 %sign; cvt.u32.u64 %sign, $2; shr.s32 %sign, %sign, 31; mov.b64 $1, {%sign, %sign}; }")
}
