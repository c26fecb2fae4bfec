// Package handles gives C a number for each of Go's objects, and carries the objects across a fork.
// A number is never used again, so a closed handle stays an error.
package handles

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"sync"
)

// ErrBad reports a handle that names no object of the right kind.
var ErrBad = errors.New("null, closed, or a handle of another kind")

// An Object may be in use by other threads during these calls.
type Object interface {
	Freeze() (Frozen, error)
	Close() error
}

// A Frozen is an Object as plain data. Its type must be registered with gob.
type Frozen interface{ Thaw() (Object, error) }

// An image is what a child gets. It thaws each object on first use.
type image struct {
	Last   uintptr
	Frozen map[uintptr]Frozen
}

var (
	mu    sync.RWMutex
	live  = map[uintptr]Object{}
	known = image{Last: 1 << 20}
)

// Add returns a new handle. It looks like an address, since some languages check that.
func Add(object Object) uintptr {
	mu.Lock()
	defer mu.Unlock()
	known.Last += 16
	live[known.Last] = object
	return known.Last
}

// Get returns the object of a handle, whose name is for the error.
func Get[T Object](name string, handle uintptr) (object T, err error) {
	mu.RLock()
	found := live[handle]
	mu.RUnlock()
	if found == nil {
		if found, err = thaw(handle); err != nil {
			return object, err
		}
	}
	object, isRight := found.(T)
	if !isRight {
		return object, Bad(name)
	}
	return object, nil
}

// Bad returns an [ErrBad] with the name of the handle.
func Bad(name string) error { return fmt.Errorf("the %s is %w", name, ErrBad) }

func thaw(handle uintptr) (Object, error) {
	mu.Lock()
	defer mu.Unlock()
	if frozen := known.Frozen[handle]; frozen != nil {
		object, err := frozen.Thaw()
		if err != nil {
			return nil, err
		}
		live[handle] = object
		delete(known.Frozen, handle)
	}
	return live[handle], nil
}

// Close closes an object and forgets its handle.
func Close[T Object](name string, handle uintptr) error {
	object, err := Get[T](name, handle)
	if err != nil {
		return err
	}
	mu.Lock()
	_, isFirst := live[handle]
	delete(live, handle)
	if mu.Unlock(); !isFirst {
		return Bad(name)
	}
	return object.Close()
}

// Freeze returns all objects for [Inherit]. It waits for the calls that are using them.
func Freeze() ([]byte, error) {
	mu.RLock()
	objects, all := maps.Clone(live), image{known.Last, map[uintptr]Frozen{}}
	maps.Copy(all.Frozen, known.Frozen)
	mu.RUnlock()
	for handle, object := range objects {
		if frozen, err := object.Freeze(); err == nil { // else another thread has just closed it
			all.Frozen[handle] = frozen
		}
	}
	all.Last += 1 << (bits.UintSize * 5 / 8) // clear of the handles that other threads make before the fork
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(all)
	return data.Bytes(), err
}

// Inherit takes what Freeze returned in the parent, or nothing if that had no handles.
func Inherit(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	mu.Lock()
	defer mu.Unlock()
	return gob.NewDecoder(bytes.NewReader(data)).Decode(&known)
}
