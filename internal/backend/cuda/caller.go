package cuda

import (
	"fmt"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// These find the context in which a caller from C works. The goroutine must be locked to the caller's thread.

// CallersContext returns the thread's current context and the number of its GPU, or zeros if it has none.
func (d *Driver) CallersContext() (handle uintptr, ordinal int, err error) {
	if handle, err = d.currentHandle(); err != nil || handle == 0 {
		return 0, 0, err
	}
	ordinal, err = d.currentOrdinal()
	return handle, ordinal, err
}

// ContextID tells a context from an earlier one that had its handle. It fails for one that is destroyed.
func (d *Driver) ContextID(handle uintptr) (id uint64, err error) {
	err = d.check("cuCtxGetId", d.contextID.Call(handle, uintptr(unsafe.Pointer(&id))))
	return id, err
}

// Owner returns the number of the GPU that holds an address, or -1 if all GPUs share that memory.
func (d *Driver) Owner(p driver.Pointer) (int, error) {
	attributes := pointerAttributes{d: d, at: p}
	owner := attributes.owner()
	if attributes.err != nil {
		return 0, fmt.Errorf("CUDA has no memory at %#x", p)
	}
	return owner, nil
}
