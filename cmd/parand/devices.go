package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
)

var deviceName = regexp.MustCompile(`^(cpu|(cuda|opencl)(:\d+)?)$`)

func checkDeviceName(name string) error {
	if !deviceName.MatchString(name) {
		return fmt.Errorf("--device = %q, want cpu, cuda, cuda:N, opencl or opencl:N", name)
	}
	return nil
}

func completeDevice(command *cobra.Command) {
	completeFlag(command, "device", append([]string{"cpu"}, deviceKinds...)...)
}

// onDevices has a command run on all devices, or on the one that its --device names.
func onDevices(command *cobra.Command, run func(io.Writer, []gpu.Info) error) *cobra.Command {
	name := command.Flags().String("device", "", "the one device to use besides the CPU: cuda[:N] or opencl[:N]; cpu uses the CPU alone (default all)")
	completeDevice(command)
	command.RunE = func(*cobra.Command, []string) error {
		devices, err := devicesNamed(*name)
		if err != nil {
			return err
		}
		return asFailure(run(command.OutOrStdout(), devices))
	}
	return command
}

func devicesNamed(name string) ([]gpu.Info, error) {
	if name == "" {
		devices, err := gpu.Devices()
		if errors.Is(err, gpu.ErrNoDriver) {
			return nil, nil
		}
		return devices, asFailure(err)
	}
	if err := checkDeviceName(name); err != nil || name == "cpu" {
		return nil, err
	}
	device, err := gpu.Open(name)
	if err != nil {
		return nil, failure{err}
	}
	return []gpu.Info{device.Info()}, asFailure(device.Close())
}
