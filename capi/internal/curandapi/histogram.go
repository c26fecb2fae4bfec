package curandapi

import (
	"encoding/binary"
	"math"

	"github.com/parand-go/parand/capi/internal/memory"
)

// A caller's own kernel reads this through cuRAND's curand_discrete. So it has the layout of that header's
// three structs, which point to each other and then to the two columns of a square histogram.
type discreteDistribution struct {
	_, Shifted, _ uint64
	Deviation     float64
	Mean          float64
	Method, _     uint32

	Histogram, _  uint64 // Shifted points here
	Least, Length uint32
	_             uint64

	Limits, _, Aliases, _, _ uint64 // and Histogram here
}

const (
	shiftedAt, histogramAt, columnsAt = 48, 80, 120
	bySquareHistogram                 = 5
)

// NewPoissonHistogram is curandCreatePoissonDistribution. [memory.Free] frees its result.
func NewPoissonHistogram(lambda float64) (uintptr, error) {
	c, err := memory.ContextOn(-1)
	if err == nil {
		err = checkMean(lambda)
	}
	if err != nil {
		return 0, err
	}
	least, limits, aliases := squareHistogram(lambda)
	return c.Alloc(columnsAt+12*len(limits), func(address uintptr) []byte {
		at := uint64(address)
		data, _ := binary.Append(nil, binary.NativeEndian, discreteDistribution{ // all three have a fixed size
			Shifted: at + shiftedAt, Deviation: math.Sqrt(lambda), Mean: lambda, Method: bySquareHistogram,
			Histogram: at + histogramAt, Least: uint32(least), Length: uint32(len(limits) - 1),
			Limits: at + columnsAt, Aliases: at + columnsAt + 8*uint64(len(limits)),
		})
		data, _ = binary.Append(data, binary.NativeEndian, limits)
		data, _ = binary.Append(data, binary.NativeEndian, aliases)
		return data
	})
}

// squareHistogram follows Marsaglia, Tsang and Wang (2004). Of n columns, a uniform u picks j = ⌊n·u⌋, and gives
// least + j if it is below limits[j], and else least + aliases[j]. There is one more column, since u can be 1.
func squareHistogram(lambda float64) (least int, limits []float64, aliases []uint32) {
	mode, reach := int(lambda), int(8*math.Sqrt(lambda))+16 // beyond that lies far less than 2^-32
	least = max(0, mode-reach)
	n, peak, total := mode+reach+1-least, mode-least, 0.0
	heights := make([]float64, n)
	heights[peak] = 1
	for j := peak + 1; j < n; j++ {
		heights[j] = heights[j-1] * lambda / float64(least+j)
	}
	for j := peak; j > 0; j-- {
		heights[j-1] = heights[j] * float64(least+j) / lambda
	}
	for _, height := range heights {
		total += height
	}
	var low, high []int
	limits, aliases = make([]float64, n+1), make([]uint32, n+1)
	file := func(j int) {
		if heights[j] < 1 {
			low = append(low, j)
		} else {
			high = append(high, j)
		}
	}
	for j := range heights {
		heights[j], aliases[j] = heights[j]*float64(n)/total, uint32(j)
		file(j)
	}
	for len(low) > 0 && len(high) > 0 {
		poor, rich := low[len(low)-1], high[len(high)-1]
		low, high = low[:len(low)-1], high[:len(high)-1]
		limits[poor], aliases[poor] = (float64(poor)+heights[poor])/float64(n), uint32(rich)
		heights[rich] -= 1 - heights[poor]
		file(rich)
	}
	aliases[n] = uint32(peak)
	return least, limits, aliases
}
