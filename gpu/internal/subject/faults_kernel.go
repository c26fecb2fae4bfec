package subject

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/gpu/internal/subject/helper"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
)

var errOwn = errors.New("an error of the kernel's own")

// Fail goes wrong in the given way, in each thread from first on.
//
//parand:kernel
func Fail(t *kernel.Thread, out []int64, way int, first uint64, b *Built, s *qmc.Sobol, bridge *qmc.Bridge) {
	if t.Index < first {
		return
	}
	past := int64(t.Index - first)
	var path [3]float64
	switch way {
	case 0:
		out[int64(len(out))+past] = 1
	case 1:
		out[0] = 7 / (past % 2)
	case 2:
		out[0] = dist.DrawPoisson[int64](&t.Rand, float64(-1-past))
	case 3:
		out[0] = dist.DrawZipf(&t.Rand, -past, 1, 0)
	case 4:
		path[0] = float64(dist.DrawNormal[float32](&t.Rand, 1, 1e38))
	case 5:
		out[0] = int64(t.Rand.IntN(int(-past)))
	case 6:
		out[0] = dist.Draw(&t.Rand, b.Words)
	case 7:
		out[0] = dist.Draw(&t.Rand, b.Ints[0])
	case 8:
		out[0] = qmc.At(s, 0, s.Dims(), b.Ints[1])
	case 9:
		bridge.Step(path[:], 0, 1)
	case 10:
		must(engine.NewMRG32k3a(0xAAAAAAAA55555555, 0, 0))
	case 11:
		path[0] = float64(helper.Largest(helper.Pieces[1].Knots))
	case 12:
		panic(fmt.Errorf("thread %d has %.1f and %v", t.Index, float32(past)+0.5, past == 0))
	case 13:
		panic(fmt.Errorf("wrapped: %w", errOwn))
	case 14:
		bits.Div64(1, 0, 1)
	case 15:
		out[0] = int64(dist.DrawPoisson[dist.Float16](&t.Rand, 3))
	case 16:
		out[0] = int64(uint8(float64(256 + past)))
	}
}
