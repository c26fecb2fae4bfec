// Command photon shows what a camera sees of a scene in little light: each pixel
// counts a Poisson number of photons, with a mean of its own.
//
//	go run ./examples/photon -photons 20 -o noisy.png
package main

//go:generate go tool parand-compile

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

func expose(device *gpu.Device, picture *image.Gray, photons float64) error {
	g, threads := parand.New(42), kernel.Threads(uint64(len(picture.Pix)))
	buffer, err := gpu.Alloc[uint8](device, len(picture.Pix))
	if err != nil {
		return err
	}
	return errors.Join(buffer.CopyFrom(picture.Pix), LaunchExpose(device, g, threads, buffer, photons), buffer.CopyTo(picture.Pix), buffer.Close())
}

// scene returns rings that grow brighter to the right.
func scene() *image.Gray {
	const width, height = 768, 384
	picture := image.NewGray(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		x, y := i%width, i/width
		ring := ((x-width/2)*(x-width/2) + (y-height/2)*(y-height/2)) / 6000
		picture.Pix[i] = uint8(200 * x / width >> (ring % 2))
	}
	return picture
}

func main() {
	photons := flag.Float64("photons", 20, "the mean count of a white pixel")
	path, name := flag.String("o", "noisy.png", "the file to write"), flag.String("device", "cpu", "cpu, cuda or opencl")
	flag.Parse()
	if !(*photons > 0) {
		log.Fatal("-photons must be above 0")
	}
	device, err := gpu.Open(*name)
	if err != nil {
		log.Fatal(err)
	}
	picture, file := scene(), new(bytes.Buffer)
	if err := errors.Join(expose(device, picture, *photons), png.Encode(file, picture)); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*path, file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
