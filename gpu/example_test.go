package gpu_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
)

func firstNormals() (_ []float32, err error) {
	device, err := gpu.Open("cuda:0")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, device.Close()) }() // frees the buffer too

	buffer, err := gpu.Alloc[float32](device, 1<<28)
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

// This prints what the example of parand.Fill prints.
func ExampleFill() {
	xs, err := firstNormals()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(xs)
}
