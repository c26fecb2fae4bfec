package opencl

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/dynlib"
)

// Features are optional parts of OpenCL that some work needs in order to give the right bits.
type Features uint

// The features.
const (
	Float64 Features = 1 << iota
	ExactDivision
	Subnormals
	Atomics64
)

var featureNames = []string{"float64", "correctly rounded float32 division and square root", "subnormal float32 values", "64-bit atomics"}

// emulatesDivision reports whether a device with f gets float32 quotients and roots from float64.
func (f Features) emulatesDivision() bool { return f&(Float64|ExactDivision) == Float64 }

// check refuses work that needs more than f.
func (f Features) check(needed Features) error {
	var lacking []string
	for i, name := range featureNames {
		if (needed&^f)>>i&1 != 0 {
			lacking = append(lacking, name)
		}
	}
	if lacking == nil {
		return nil
	}
	return fmt.Errorf("%w: it needs %s, which the device lacks", errors.ErrUnsupported, strings.Join(lacking, " and "))
}

// A Device holds the properties that a driver reports for a device.
type Device struct {
	driver.Description
	platform, id uintptr
	gpuBit       uint64
	features     Features
	traits       driver.Traits
	identity     string // all that a compiled program depends on
	isNVIDIA     bool
	unfit        string // why it can do no work at all
}

func (d *Driver) inspect(platform, id uintptr) Device {
	const (
		deviceType, blockThreads, addressBits, floatConfig, memorySize = 0x1000, 0x1004, 0x100D, 0x101B, 0x101F
		littleEndian, hasCompiler, name, vendor, driverVersion         = 0x1026, 0x1028, 0x102B, 0x102C, 0x102D
		profile, version, extensions, doubleConfig                     = 0x102E, 0x102F, 0x1030, 0x1032
		computeUnits, localMemorySize, timeoutOfNVIDIA                 = 0x1002, 0x1023, 0x4005
		gpuType, denormals, exactDivision                              = 1 << 2, 1 << 0, 1 << 7
	)
	// A failed query leaves zeros, which count as a lack. Hosts that load libraries are little-endian.
	number := func(what uintptr) (n uint64) {
		d.deviceInfo.Call(id, what, 8, uintptr(unsafe.Pointer(&n)), 0)
		return n
	}
	text := func(what uintptr) string {
		var size uintptr
		d.deviceInfo.Call(id, what, 0, 0, uintptr(unsafe.Pointer(&size)))
		buffer := make([]byte, size+1)
		d.deviceInfo.Call(id, what, size, uintptr(unsafe.Pointer(&buffer[0])), 0)
		return strings.TrimSpace(dynlib.GoString(&buffer[0]))
	}
	var major, minor int
	_, _ = fmt.Sscanf(text(version), "OpenCL %d.%d", &major, &minor) // else it counts as too old
	device := Device{
		Description: driver.Description{
			Model: text(name), Memory: number(memorySize), Driver: fmt.Sprintf("OpenCL %d.%d, driver %s", major, minor, text(driverVersion)),
		},
		platform: platform, id: id, gpuBit: number(deviceType) & gpuType,
		identity: strings.Join([]string{text(vendor), text(name), text(version), text(driverVersion)}, "\n"),
		isNVIDIA: strings.HasPrefix(text(vendor), "NVIDIA") && strings.HasSuffix(text(version), "CUDA"),
	}
	// Only NVIDIA says whether a GPU has a watchdog.
	device.traits = driver.Traits{
		Processors: int(number(computeUnits)), Watchdog: device.gpuBit != 0 && (!device.isNVIDIA || number(timeoutOfNVIDIA) != 0),
	}
	if device.isNVIDIA { // staged kernels are laid out for its banks of memory, and have been measured nowhere else
		device.traits.LocalBytes = int(number(localMemorySize))
	}
	all := text(extensions)
	for feature, has := range map[Features]bool{
		Float64: number(doubleConfig)&denormals != 0, ExactDivision: number(floatConfig)&exactDivision != 0,
		Subnormals: number(floatConfig)&denormals != 0,
		Atomics64:  strings.Contains(all, "cl_khr_int64_base_atomics") && strings.Contains(all, "cl_khr_int64_extended_atomics"),
	} {
		if has {
			device.features |= feature
		}
	}
	switch {
	case 100*major+minor < 102:
		device.unfit = "OpenCL 1.2 or later"
	case text(profile) != "FULL_PROFILE" || number(hasCompiler) == 0:
		device.unfit = "OpenCL's full profile, with a compiler"
	case number(addressBits) != 64 || number(littleEndian) == 0:
		device.unfit = "little-endian addresses of 64 bits"
	case number(blockThreads) < 256:
		device.unfit = "work-groups of 256"
	}
	return device
}
