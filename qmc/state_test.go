package qmc_test

import (
	"os"
	"slices"
	"testing"

	"github.com/parand-go/parand/qmc"
)

func TestReleasedStatesLoad(t *testing.T) {
	owen := must(qmc.NewSobol64(3, 42, qmc.WithStream(7)))
	supplied := must(qmc.NewSobol32(2, 0, qmc.WithDirections(must(qmc.NewSobol32(2, 42, qmc.WithScramble(qmc.LMS))).Directions())))
	for file, want := range map[string]*qmc.Sobol{"testdata/owen_v1.bin": owen, "testdata/supplied_v1.bin": supplied} {
		want.Seek(1000)
		var loaded qmc.Sobol
		if check(loaded.UnmarshalBinary(must(os.ReadFile(file)))); !slices.Equal(points(&loaded, 9, unit), points(want, 9, unit)) {
			t.Errorf("%s goes another way", file)
		}
	}
}
