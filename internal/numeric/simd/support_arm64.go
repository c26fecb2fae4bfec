//go:build !purego

package simd

// Go needs NEON on arm64.
func supported() []Level { return []Level{None, NEON} }
