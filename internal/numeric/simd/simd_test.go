package simd

import "testing"

func TestEnvironmentCapsTheLevel(t *testing.T) {
	x86, arm := []Level{None, AVX2, AVX512}, []Level{None, NEON}
	for _, tt := range []struct {
		best  []Level
		limit string
		want  Level
		wrong bool
	}{
		{x86, "", AVX512, false}, {x86, "none", None, false}, {x86, "avx2", AVX2, false}, {x86, "neon", None, false},
		{x86[:2], "avx512", AVX2, false}, {x86[:1], "avx2", None, false}, {arm, "avx2", NEON, false}, {x86, "sse", AVX512, true},
	} {
		if got, err := capped(tt.best, tt.limit); got != tt.want || (err != nil) != tt.wrong {
			t.Errorf("capped(%v, %q) = %v, %v, want %v", tt.best, tt.limit, got, err, tt.want)
		}
	}
}

func TestShortInputPanics(t *testing.T) {
	if Active() == None {
		return // no assembly runs, and Go checks its own bounds
	}
	defer func() {
		if recover() == nil {
			t.Error("a routine read past its words")
		}
	}()
	Unit64(make([]float64, 8), make([]uint32, 15, 16), 0)
}
