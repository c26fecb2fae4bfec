// Package kernelrun holds the code that kernel launches on the CPU and on a GPU share.
package kernelrun

import (
	"fmt"
	"sync"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/sequence/philox"
)

var bits = sync.OnceValue(dist.NewBits[uint64])

// CheckRange refuses a range of threads that runs backwards.
func CheckRange(start, end uint64) error {
	if end < start {
		return fmt.Errorf("kernel: threads from %d up to %d, want an end that is not before the start", start, end)
	}
	return nil
}

// Seeded calls run with the seed that the next four words of g give. If that
// fails, g stays where it was.
func Seeded(g *parand.Generator, start, end uint64, run func(seed uint64) error) error {
	if err := CheckRange(start, end); err != nil {
		return err
	}
	return OrUndo(g, func() error {
		var words [2]uint64
		if err := parand.Fill(g, words[:], bits()); err != nil {
			return err
		}
		return run(philox.LaunchSeed(words[0], words[1]))
	})
}
