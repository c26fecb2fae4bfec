package pmath

import "github.com/parand-go/parand/internal/numeric/approx"

// FMA32 returns x*y+z with one rounding. Converting the result of [math.FMA]
// to float32 would round twice.
func FMA32(x, y, z float32) float32 { return approx.FMA32(x, y, z) }
