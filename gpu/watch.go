package gpu

import (
	"hash/maphash"
	"reflect"
	"sync/atomic"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/usercode"
)

// A watchedTable is a package variable of which device code has a copy. The compiler has looked
// for writes to it, but could not see importers, tests or later edits to the host's code.
type watchedTable struct {
	usercode.Table
	variable reflect.Value
	matched  atomic.Uint64 // the quick hash of a content that had the Digest
}

var watchSeed = maphash.MakeSeed()

func (t *watchedTable) hasChanged(k *usercode.Kernel) bool {
	var h maphash.Hash
	h.SetSeed(watchSeed)
	hashNumbers(&h, t.variable)
	if t.variable.Kind() != reflect.Interface && h.Sum64() == t.matched.Load() {
		return false
	}
	if k.TableDigest(t.variable) != t.Digest {
		return true
	}
	t.matched.Store(h.Sum64())
	return false
}

// hashNumbers leaves out what a table cannot hold.
func hashNumbers(h *maphash.Hash, v reflect.Value) {
	switch t := v.Type(); {
	case !holdsPointers(t):
		_, _ = h.Write(device.Bytes(v.Addr().UnsafePointer(), t.Size())) // a hash never fails
	case t.Kind() == reflect.Slice && !holdsPointers(t.Elem()):
		_, _ = h.Write(device.Bytes(v.UnsafePointer(), uintptr(v.Len())*t.Elem().Size()))
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		for i := range v.Len() {
			hashNumbers(h, v.Index(i))
		}
	case t.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			hashNumbers(h, field)
		}
	}
}
