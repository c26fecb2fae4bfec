package device

import (
	"errors"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A flag is a number that kernels set, with pinned memory through which the host reads it.
type flag struct {
	*Resource
	onHost unsafe.Pointer
}

const flagBytes = 8

// ClearFlag queues setting the queue's flag to zero, and returns its address.
func (s Session) ClearFlag() (driver.Pointer, error) {
	q := s.queue
	if err := s.claim(); err != nil {
		return 0, err
	}
	if q.flag.Resource == nil {
		address, err := s.Alloc(flagBytes)
		if err != nil {
			return 0, err
		}
		onHost, err := s.AllocHost(flagBytes)
		if err != nil {
			return 0, errors.Join(err, s.Free(address))
		}
		q.flag = flag{q.Device.keep("buffer", func(c driver.Current) error { return errors.Join(c.Free(address), c.FreeHost(onHost)) }), onHost}
		q.flag.address = address
	}
	return q.flag.address, s.Zero(q.flag.address, flagBytes)
}

// ReadFlag returns the flag as the work so far leaves it. Before it waits for that, it calls
// queueMore, so the device need not stand idle until the host has the answer.
func (s Session) ReadFlag(queueMore func() error) (uint64, error) {
	f := s.queue.flag
	set, err := s.Record()
	if err != nil {
		return 0, err
	}
	if err := errors.Join(queueMore(), s.WaitFor(set), s.DestroyEvent(set)); err != nil {
		return 0, err
	}
	// A copy on the queue's own stream would hold up the later work.
	err = s.On(s.queue.Device.utility).CopyToHost(Bytes(f.onHost, flagBytes), f.address)
	return *(*uint64)(f.onHost), err
}
