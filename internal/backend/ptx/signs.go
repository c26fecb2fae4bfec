package ptx

import "regexp"

var signOfLowHalf = regexp.MustCompile(`\bbfe\.s64\s+(%\w+), (%\w+), 31, 1;`)

// ShiftSigns rewrites how NVRTC spreads the sign of two joined words. NVIDIA's assembler
// takes six instructions for its way, and one for this.
func ShiftSigns(ptx string) string {
	return signOfLowHalf.ReplaceAllString(ptx, "{ .reg .b32 %sign; cvt.u32.u64 %sign, $2; shr.s32 %sign, %sign, 31; mov.b64 $1, {%sign, %sign}; }")
}
