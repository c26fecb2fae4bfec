//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func supported() Level {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return AVX2
	}
	return None
}
