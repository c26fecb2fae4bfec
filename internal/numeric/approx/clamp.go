package approx

// Clamp32 keeps x within [least, most]. No argument may be NaN, and no limit zero:
// then each kind of hardware does it in two instructions, with the same result.
func Clamp32(x, least, most float32) float32 { return min(max(x, least), most) }

// Clamp is Clamp32 for float64. GPUs have no such instructions for that, so it
// is written as the comparisons that they do best.
func Clamp(x, least, most float64) float64 {
	if x < least {
		x = least
	}
	if x > most {
		x = most
	}
	return x
}
