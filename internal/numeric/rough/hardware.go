// Package rough has quick functions for guesses on a GPU. Their results differ from device to
// device, within the bounds that they state, so no value may depend on them. See dist/guess.go.
package rough

import "math"

// The functions in this file become single instructions on a GPU. Their Go bodies are models for tests.

// Skew is the share of its greatest error, from −1 to 1, that each model makes.
var Skew float64

// seedError bounds the relative error of reciprocal and invSqrt, for x from 2^-120 to 2^120.
// NVIDIA's instructions keep 20 bits, and OpenCL's float32 operations more.
const seedError = 0x1p-17

func reciprocal(x float64) float64 { return math.FMA(Skew, seedError, 1) / x }

func invSqrt(x float64) float64 { return math.FMA(Skew, seedError, 1) / math.Sqrt(x) }

// Log2Error times max(1, |result|) bounds the error of Log2. CUDA allows 2^-22 or 2 ulp, and OpenCL 3 ulp.
const Log2Error = 0x1p-21

// Log2 returns the base-2 logarithm of a positive, normal x.
func Log2(x float32) float32 {
	log := math.Log2(float64(x))
	return float32(math.FMA(Skew*max(1, math.Abs(log)), Log2Error-0x1p-24, log))
}
