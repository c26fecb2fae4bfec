package dynlib

import (
	"maps"
	"os"
	"os/signal"
	"syscall"
	"testing"
)

// dropFlags does to a signal what NVRTC does.
func dropFlags(s syscall.Signal) {
	a := GuardedActions()[syscall.SIGURG]
	a.flags = 0
	sigaction(s, &a, nil)
}

func TestGuardsMayOverlap(t *testing.T) {
	before := GuardedActions()
	first := GuardSignals()
	dropFlags(syscall.SIGUSR1)
	second := GuardSignals()
	first()
	dropFlags(syscall.SIGUSR1)
	second()
	if after := GuardedActions(); !maps.Equal(after, before) {
		t.Errorf("SIGUSR1 has the action %x, and had %x", after[syscall.SIGUSR1], before[syscall.SIGUSR1])
	}
}

func TestAGuardKeepsWhatTheProgramAsksFor(t *testing.T) {
	restore := GuardSignals()
	signal.Ignore(syscall.SIGUSR2)
	restore()
	if got := GuardedActions()[syscall.SIGUSR2]; got.handler != ignore {
		t.Errorf("after Ignore the action is %x", got)
	}
	restore = GuardSignals()
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, syscall.SIGUSR2)
	defer signal.Stop(arrived)
	restore()
	if got := GuardedActions()[syscall.SIGUSR2]; got.handler <= ignore {
		t.Errorf("after Notify the action is %x", got)
	}
}
