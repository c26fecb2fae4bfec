// This compares kernels that have large local variables with the CPU, on the device that its argument names.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/kernel"
)

func main() {
	const n = 1001
	device, err := gpu.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	buffer, err := gpu.Alloc[uint64](device, n)
	threads, got, want := kernel.Threads(n), make([]uint64, n), make([]uint64, n)
	if err := errors.Join(
		err, launchMost(device, parand.New(1), threads, buffer), launchOften(device, parand.New(2), threads, buffer), buffer.CopyTo(got),
		kernel.Run(parand.New(1), threads, func(t *kernel.Thread) { most(t, want) }),
		kernel.Run(parand.New(2), threads, func(t *kernel.Thread) { often(t, want) }),
	); err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Equal(got, want))
}
