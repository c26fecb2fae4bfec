package gpu

import (
	"hash/maphash"
	"reflect"

	"github.com/parand-go/parand/internal/device"
)

// A watchedTable is a package variable of which device code has a copy. The compiler
// has looked for writes to it, but could not see importers or tests.
type watchedTable struct {
	variable reflect.Value
	first    uint64
}

var watchSeed = maphash.MakeSeed()

func watch(pointers []any) (tables []watchedTable) {
	for _, p := range pointers {
		table := watchedTable{variable: reflect.ValueOf(p).Elem()}
		table.first = table.hash()
		tables = append(tables, table)
	}
	return tables
}

func (t watchedTable) hasChanged() bool { return t.hash() != t.first }

func (t watchedTable) hash() uint64 {
	var h maphash.Hash
	h.SetSeed(watchSeed)
	hashNumbers(&h, t.variable)
	return h.Sum64()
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
