package opencl

import (
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"
)

func TestSignalsStillReachGo(t *testing.T) {
	open(t)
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
