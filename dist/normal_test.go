package dist

import (
	"flag"
	"math"
	"slices"
	"testing"
)

var everyWord = flag.Bool("every-word", false, "check the float32 normal on all 2^32 words")

func TestNormalAgainstMpmath(t *testing.T) {
	single, double := must(NewNormal[float32](0, 1)), must(NewNormal[float64](0, 1))
	check := func(word uint64, got, mirrored, want, bound float64) {
		if !(math.Abs(got-want) <= bound*max(1, -want)) || mirrored != -got {
			t.Errorf("word %#x gives %v and its complement %v, want %v", word, got, mirrored, want)
		}
	}
	for _, r := range reference().Normal32 {
		check(r.Word, float64(valueOf(single, r.Word<<32)), float64(valueOf(single, ^r.Word<<32)), r.Z, 2e-7)
	}
	for _, r := range reference().Normal64 {
		check(r.Word, valueOf(double, r.Word), valueOf(double, ^r.Word), r.Z, 1e-15)
	}
}

// Within a piece the slope outweighs rounding, so a fall could only be at a seam.
func TestNormalNeverFallsAtSeams(t *testing.T) {
	checkSeams(t, must(NewNormal[float32](0, 1)), 32, 16, 24)
	checkSeams(t, must(NewNormal[float64](0, 1)), 64, 64, 53)
}

func checkSeams[T Float](t *testing.T, d *Normal[T], bits, pieces, precision int) {
	t.Helper()
	for octave := 3; octave < bits-1; octave++ {
		step := uint64(1) << max(0, octave-precision) // half an ulp of the tail's probability
		for piece := 1; piece <= pieces; piece++ {
			seam := uint64(math.Ldexp(1+float64(piece)/float64(pieces), octave))
			for w := seam - 4*step; w < seam+4*step; w += step {
				if here, next := valueOf(d, w<<(64-bits)), valueOf(d, (w+step)<<(64-bits)); next < here {
					t.Errorf("%T falls from %v to %v after word %#x", d, here, next, w)
				}
			}
		}
	}
}

func TestNormal32OnEveryWord(t *testing.T) {
	stride := uint64(4099)
	if *everyWord {
		stride = 1
	}
	single, double := must(NewNormal[float32](0, 1)), must(NewNormal[float64](0, 1))
	previous, worst := float32(math.Inf(-1)), 0.0
	for w := uint64(0); w < 1<<32; w += stride {
		got, want := single.single.sample(uint32(w)), double.double.sample(w<<32|1<<31)
		worst = max(worst, math.Abs(float64(got)-want)/max(1, math.Abs(want)))
		if got < previous || worst > 2e-7 {
			t.Fatalf("word %#x gives %v after %v, want %v", w, got, previous, want)
		}
		previous = got
	}
	t.Logf("worst error %.3g", worst)
}

func TestFloat64NormalsDoNotRepeat(t *testing.T) {
	values := draw(must(NewNormal[float64](0, 1)), 2e6)
	if slices.Sort(values); len(slices.Compact(values)) != 2e6 {
		t.Error("2e6 values have a duplicate")
	}
}
