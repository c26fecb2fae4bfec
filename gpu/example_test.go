package gpu_test

import (
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
)

func firstNormals(name string) (_ []float32, err error) {
	device, err := gpu.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, device.Close()) }() // frees the buffer too

	buffer, err := gpu.Alloc[float32](device, 1<<20)
	if err != nil {
		return nil, err
	}
	normal, err := dist.NewNormal[float32](0, 1)
	if err != nil {
		return nil, err
	}
	if err := gpu.Fill(parand.New(42), buffer, normal); err != nil {
		return nil, err
	}
	first := make([]float32, 3)
	return first, buffer.Slice(0, 3).CopyTo(first)
}

// Every device gives what the CPU does.
func ExampleFill() {
	want, err := firstNormals("cpu")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(want)

	devices, _ := gpu.Devices() // none without a driver
	for _, info := range devices {
		if got, err := firstNormals(info.Name); err != nil || !slices.Equal(got, want) {
			fmt.Println(info.Name, got, err)
		}
	}
	// Output: [0.28704193 -0.07882351 -1.4521371]
}
