package compile

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// addPTX keeps the PTX of each kernel whose C is unchanged, and compiles the others if there is an NVRTC.
func (j Job) addPTX(targets []*target) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, t := range targets {
		var before []usercode.Kernel
		if b, err := t.oldBundle(); err == nil {
			before = b.Kernels
		}
		for i := range t.bundle.Kernels {
			k := &t.bundle.Kernels[i]
			if i := slices.IndexFunc(before, func(old usercode.Kernel) bool { return old.C == k.C && old.PTX != "" }); i >= 0 {
				k.PTX = before[i].PTX
				continue
			}
			group.Go(func() (err error) {
				k.PTX, err = j.PTX(k.Name, k.C)
				return err
			})
		}
	}
	if err := group.Wait(); !j.doesWithout(err) {
		return err
	}
	return nil
}

// doesWithout reports whether an error says that NVRTC is not installed, and if so tells the user.
func (j Job) doesWithout(err error) bool {
	if !errors.Is(err, nvrtc.ErrNotInstalled) {
		return false
	}
	j.Tell(fmt.Sprintf("the launchers work on the CPU and OpenCL, but not yet on CUDA: %v", err))
	return true
}

// canAddPTX reports whether a kernel was written without NVRTC, which has been installed since.
func (j Job) canAddPTX(w *workspace) bool {
	for _, t := range w.chosen {
		b, err := t.oldBundle()
		if err != nil {
			continue
		}
		if i := slices.IndexFunc(b.Kernels, func(k usercode.Kernel) bool { return k.PTX == "" }); i >= 0 {
			_, err := j.PTX(b.Kernels[i].Name, b.Kernels[i].C)
			return !j.doesWithout(err)
		}
	}
	return false
}
