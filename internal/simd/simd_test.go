package simd

import "testing"

func TestEnvironmentCapsTheLevel(t *testing.T) {
	for _, tt := range []struct {
		best  Level
		limit string
		want  Level
		wrong bool
	}{
		{AVX2, "", AVX2, false}, {AVX2, "none", None, false}, {AVX2, "avx2", AVX2, false},
		{AVX2, "avx512", AVX2, false}, {None, "avx2", None, false}, {AVX2, "sse", AVX2, true},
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
	Unit64(make([]float64, 4), make([]uint32, 7, 8), 0)
}
