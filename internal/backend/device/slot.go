package device

import "reflect"

// A Slot is embedded in each type of package gpu, so that package curand can reach
// what is behind it without that being part of its API.
type Slot[T any] struct{ content T }

// NewSlot returns a Slot with the given content.
func NewSlot[T any](content T) Slot[T] { return Slot[T]{content} }

func (s *Slot[T]) slot() *T { return &s.content }

// A Holder is a pointer to a type that embeds a Slot.
type Holder[T any] interface{ slot() *T }

// In returns the content of a Slot, which is zero for a nil pointer.
func In[T any](h Holder[T]) (content T) {
	if reflect.ValueOf(h).IsNil() {
		return content
	}
	return *h.slot()
}

// Put sets the content of a Slot.
func Put[T any](h Holder[T], content T) { *h.slot() = content }
