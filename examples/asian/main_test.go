package main

import (
	"bytes"
	"math"
	"testing"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/gputest"
	"github.com/parand-go/parand/kernel"
)

// The price is from 16 scrambles of 2^19 of SciPy's Sobol points, through principal components.
const price, priceError = 6.156040, 4e-6

func TestPriceIsRightAndTheSameEverywhere(t *testing.T) {
	const paths = 1 << 18
	for _, method := range []struct {
		name     string
		price    func(*gpu.Device, option, uint64) (*kernel.Moments, error)
		maxError float64
	}{{"Philox", pricePseudo, 0.02}, {"Sobol", priceSobol, 0.001}} {
		t.Run(method.name, func(t *testing.T) {
			onCPU, err := method.price(nil, call, paths)
			if err != nil {
				t.Fatal(err)
			}
			if !(math.Abs(onCPU.Mean()-price) < 4*(onCPU.StdErr()+priceError) && onCPU.StdErr() < method.maxError) {
				t.Errorf("the price is %g ± %g, want %g", onCPU.Mean(), onCPU.StdErr(), price)
			}
			gputest.Each(t, func(t *testing.T, device *gpu.Device) {
				onDevice, err := method.price(device, call, paths)
				if err != nil {
					t.Fatal(err)
				}
				got, _ := onDevice.MarshalBinary()
				if want, _ := onCPU.MarshalBinary(); !bytes.Equal(got, want) {
					t.Errorf("the mean is %x, and %x on the CPU", onDevice.Mean(), onCPU.Mean())
				}
			})
		})
	}
}
