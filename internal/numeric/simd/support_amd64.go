//go:build !purego

package simd

import "golang.org/x/sys/cpu"

func supported() []Level {
	switch x := cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return []Level{None}
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL && x.HasAVX512BW:
		return []Level{None, AVX2, AVX512}
	}
	return []Level{None, AVX2}
}
