package gpu_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/backend/cuda"
	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/testing/gputest"
	"github.com/parand-go/parand/internal/testing/hostcc"
)

func TestNoDriver(t *testing.T) {
	missing := func() (*cuda.Driver, error) { return cuda.Load("libparand-test-missing.so") }
	if _, err := gpu.OpenWith(missing, "cuda"); !errors.Is(err, gpu.ErrNoDriver) {
		t.Errorf("Open: error %v, want ErrNoDriver", err)
	}
	if infos, err := gpu.DevicesWith(missing); !errors.Is(err, gpu.ErrNoDriver) || len(infos) != 0 {
		t.Errorf("Devices = %v, %v, want ErrNoDriver", infos, err)
	}
}

func TestListAndNames(t *testing.T) {
	hostcc.Require(t)
	infos, err := gpu.DevicesWith(hostDriver)
	want := []gpu.Info{{Name: "cuda:0", Model: "Host C", Memory: 1 << 30, Driver: "CUDA 12.4"}, {Name: "cuda:1", Model: "Host C", Memory: 1 << 30, Driver: "CUDA 12.4"}}
	if err != nil || !slices.Equal(infos, want) {
		t.Errorf("Devices = %v, %v, want %v", infos, err, want)
	}
	for _, name := range []string{"cuda:2", "cuda:-1", "cuda:", "cuda:x", "cuda:99999999999", "cpu:1", ""} {
		if _, err := gpu.OpenWith(hostDriver, name); !errors.Is(err, gpu.ErrNoDevice) {
			t.Errorf("Open(%q): error %v, want ErrNoDevice", name, err)
		}
	}
}

func TestCardIsListed(t *testing.T) {
	info := gputest.Card(t).Info()
	infos := must(gpu.Devices())
	if infos[0] != info || info.Model == "" || info.Memory < 1<<28 {
		t.Errorf("Devices = %v, and the open one is %v", infos, info)
	}
	if _, err := gpu.Open("cuda:999"); !errors.Is(err, gpu.ErrNoDevice) {
		t.Errorf("Open(cuda:999): error %v, want ErrNoDevice", err)
	}
	t.Log(info)
}

func TestCopyZeroAndSlice(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		buffer := must(gpu.Alloc[int16](device, 6))
		check(t, buffer.Slice(1, 6).CopyFrom([]int16{-1, 2, 3, 4, 5}))
		check(t, buffer.Slice(2, 6).Slice(1, 3).Zero())
		check(t, device.Wait(t.Context()))
		got := make([]int16, 6)
		check(t, buffer.CopyTo(got))
		if want := []int16{0, -1, 2, 0, 0, 5}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if err := buffer.CopyTo(got[:5]); err == nil || !strings.Contains(err.Error(), "length 5") {
			t.Errorf("copying to a short slice: error %v", err)
		}

		empty := must(gpu.Alloc[int16](device, 0))
		check(t, errors.Join(empty.Zero(), empty.CopyFrom(nil), empty.CopyTo(nil), empty.Close()))

		check(t, errors.Join(buffer.Close(), buffer.Close()))
		for _, err := range []error{buffer.Zero(), buffer.CopyTo(got), buffer.CopyFrom(got)} {
			if !errors.Is(err, gpu.ErrClosed) {
				t.Errorf("error %v, want ErrClosed", err)
			}
		}
	})
}

func TestOutOfMemoryLeavesDeviceUsable(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		for _, n := range []int{int(device.Info().Memory), math.MaxInt} {
			if _, err := gpu.Alloc[float64](device, n); !errors.Is(err, gpu.ErrOutOfMemory) {
				t.Errorf("Alloc(%d): error %v, want ErrOutOfMemory", n, err)
			}
		}
		if _, err := gpu.Alloc[float64](device, -1); err == nil {
			t.Error("Alloc(-1) gave no error")
		}
		check(t, gpu.Fill(parand.New(1), must(gpu.Alloc[uint32](device, 10)), dist.NewBits[uint32]()))
		check(t, device.Wait(t.Context()))
	})
}

func TestCloseWhileInUse(t *testing.T) {
	onEachDevice(t, func(t *testing.T, device *gpu.Device) {
		buffer := must(gpu.Alloc[uint32](device, 8000))
		started := make(chan struct{}, 8)
		var group errgroup.Group
		for worker := range cap(started) {
			group.Go(func() error {
				g, part := parand.New(1), buffer.Slice(1000*worker, 1000*(worker+1))
				for started <- struct{}{}; ; {
					if err := gpu.Fill(g, part, dist.NewBits[uint32]()); errors.Is(err, gpu.ErrClosed) {
						return nil
					} else if err != nil {
						return err
					}
				}
			})
		}
		for range cap(started) {
			<-started
		}
		group.Go(buffer.Close)
		group.Go(device.Close)
		check(t, group.Wait())
	})
}

func TestDeviceBoundsAndFreesWhatItHolds(t *testing.T) {
	device := openHost(t)
	var held dynlib.Func
	check(t, must(dynlib.Open(must(hostLibrary()))).Bind(map[string]*dynlib.Func{"hostHeld": &held}))

	buffer := must(gpu.Alloc[uint32](device, 10))
	for lambda := range 500 {
		check(t, gpu.Fill(parand.New(1), buffer, must(dist.NewPoisson[uint32](float64(lambda)))))
	}
	if n := held.Call(); n < 4 || n > 100 {
		t.Errorf("after 500 tables the driver holds %d things", n)
	}
	if check(t, device.Close()); held.Call() != 0 {
		t.Errorf("after Close the driver holds %d things", held.Call())
	}
}
