//go:build !linux

package opencl

// threadStackBytes returns the stack that a driver's threads get: macOS gives 512 KiB, and Windows more.
func threadStackBytes() int64 { return 512 << 10 }
