package opencl

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/parand-go/parand/internal/backend/dynlib"
	"github.com/parand-go/parand/internal/testing/extent"
)

var actionsAtStart = dynlib.GuardedActions()

func useTheDriver(t *testing.T) {
	t.Helper()
	c := open(t)
	if err := errors.Join(emptyKernel(t, c)(), c.Wait()); err != nil {
		t.Fatal(err)
	}
}

func TestSignalsKeepTheirHandlers(t *testing.T) {
	useTheDriver(t)
	for s, now := range dynlib.GuardedActions() {
		if was := actionsAtStart[s]; now != was {
			t.Errorf("%v: the action is %x, and was %x", s, now, was)
		}
	}
}

func TestSignalsStillReachGo(t *testing.T) {
	useTheDriver(t)
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, syscall.SIGUSR1)
	defer signal.Stop(arrived)
	if err := syscall.Kill(os.Getpid(), syscall.SIGUSR1); err != nil {
		t.Fatal(err)
	}
	select {
	case <-arrived:
	case <-time.After(5 * time.Second):
		t.Error("the driver took SIGUSR1")
	}
}

// LLVM's handler serves one fault, and a second at the same time ends the process.
func TestSignalsOfNilPointersStillPanic(t *testing.T) {
	useTheDriver(t)
	var all sync.WaitGroup
	for range 16 {
		all.Go(func() {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			var nowhere *int
			t.Log(*nowhere)
		})
	}
	all.Wait()
}

// LLVM acts once in a process. Without PoCL's own handler, as on Arm, it does so in the first build.
func TestHandlersSurviveTheFirstBuild(t *testing.T) {
	extent.OnlyFull(t)
	open(t)
	again := exec.Command(os.Args[0], "-test.run=^TestSignals")
	again.Env = append(os.Environ(), "POCL_SIGFPE_HANDLER=0", "POCL_KERNEL_CACHE=0")
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
