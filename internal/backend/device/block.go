package device

import (
	"bytes"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// A Block holds what a kernel's arguments point to. It remembers its content, so that a
// launch with the same arguments as the last copies nothing, and need not wait for the queue.
type Block struct {
	Start   driver.Pointer
	memory  *Resource
	size    uint64
	content []byte // or nil if that is unknown
}

// Block returns the queue's block for a kernel. A large one is scratch memory, and is not kept.
func (s Session) Block(k *usercode.Kernel, size uint64) (_ *Block, err error) {
	const largestKept = 64 << 10
	q := s.queue
	if size > largestKept {
		start, err := s.Scratch(size)
		return &Block{Start: start}, err
	}
	if old := q.blocks[k]; old != nil {
		if size <= old.size {
			return old, nil
		}
		delete(q.blocks, k)
		if err := old.memory.release(s.Current); err != nil {
			return nil, err
		}
	}
	b := &Block{size: max(size, 1)}
	if b.memory, b.Start, err = q.Device.alloc(s.Current, b.size); err != nil {
		return nil, err
	}
	if q.blocks == nil {
		q.blocks = map[*usercode.Kernel]*Block{}
	}
	q.blocks[k] = b
	return b, nil
}

// Set copies content to the device after the queue's work, unless it is there. The block keeps the slice.
func (b *Block) Set(s Session, content []byte) error {
	if len(content) == 0 || bytes.Equal(b.content, content) {
		return nil
	}
	b.content = nil
	err := s.CopyToDevice(b.Start, content)
	if err == nil {
		b.content = content
	}
	return err
}

// Forget is for a launch that may change the content.
func (b *Block) Forget() {
	if b != nil {
		b.content = nil
	}
}

// Get waits for the queue, and returns the first bytes.
func (b *Block) Get(s Session, size int) ([]byte, error) {
	content := make([]byte, size)
	err := s.CopyToHost(content, b.Start)
	if err == nil {
		b.content = content
	}
	return content, err
}
