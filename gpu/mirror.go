package gpu

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/core/distinfo"
)

// A mirror copies what a kernel's arguments point to into one block of device
// memory, and the kernel's changes back. Memory that arguments share stays shared.
type mirror struct {
	device.Session
	kernel *usercode.Kernel
	err    error

	spans []span
	seen  map[referent]bool
	// A link in an argument is set in place, and one in a span in the image.
	argumentLinks, spanLinks []link

	image []byte
	block *device.Block
	spare []uint64
}

// A span is a run of host memory, and its place in the image.
type span struct {
	host         unsafe.Pointer
	size, offset uintptr
}

type referent struct {
	host   unsafe.Pointer
	typ    reflect.Type
	length int
}

// A link is a pointer or slice that must lead to the device.
type link struct {
	at, target unsafe.Pointer
	isSlice    bool
	table      driver.Pointer // if it leads to one, rather than to a span
}

// A deviceSlice is a slice as translated code has it.
type deviceSlice struct {
	start            driver.Pointer
	length, capacity int64
}

// add returns where an argument's value for the device will be after copyIn.
func (m *mirror) add(argument any) []byte {
	if buffer, ok := argument.(anyBuffer); ok {
		v, copied := buffer.region(), m.room(unsafe.Sizeof(deviceSlice{}))
		*(*deviceSlice)(copied) = deviceSlice{cmp.Or(v.Start, 16), int64(v.Length), int64(v.Length)} // an empty one is not nil
		return device.Bytes(copied, unsafe.Sizeof(deviceSlice{}))
	}
	original := reflect.New(reflect.TypeOf(argument)).Elem()
	original.Set(reflect.ValueOf(argument))
	size, known := original.Type().Size(), len(m.argumentLinks)
	m.findLinks(original, &m.argumentLinks, false)

	copied := m.room(size)
	copy(device.Bytes(copied, size), device.Bytes(original.Addr().UnsafePointer(), size))
	for i := known; i < len(m.argumentLinks); i++ {
		l := &m.argumentLinks[i]
		l.at = unsafe.Add(copied, uintptr(l.at)-original.UnsafeAddr())
	}
	return device.Bytes(copied, size)
}

// room returns memory in which the collector does not take a device's addresses for pointers.
func (m *mirror) room(size uintptr) unsafe.Pointer {
	const atOnce = 32
	words := int(size/8 + 1)
	if len(m.spare) < words {
		m.spare = make([]uint64, max(words, atOnce))
	}
	start := unsafe.Pointer(&m.spare[0])
	m.spare = m.spare[words:]
	return start
}

// findLinks walks a value. Inside one of the library's types, all tables are immutable.
func (m *mirror) findLinks(v reflect.Value, links *[]link, inLibrary bool) {
	switch t := v.Type(); {
	case !holdsPointers(t):
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			m.findLinks(v.Index(i), links, inLibrary)
		}
	case t.Kind() == reflect.Struct:
		inLibrary = inLibrary || usercode.HasImmutableTypes(t.PkgPath())
		for field, value := range v.Fields() {
			if holdsPointers(field.Type) && m.kernel.Uses(usercode.FieldKey(field.Name, field.Offset, t.Size())) {
				m.findLinks(value, links, inLibrary)
			}
		}
	case (t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice) && !v.IsNil():
		l := link{at: v.Addr().UnsafePointer(), target: v.UnsafePointer(), isSlice: t.Kind() == reflect.Slice}
		m.follow(&l, v, inLibrary)
		*links = append(*links, l)
	}
}

func (m *mirror) follow(l *link, v reflect.Value, inLibrary bool) {
	r := referent{l.target, v.Type().Elem(), 1}
	if l.isSlice {
		r.length = v.Len()
	}
	if inLibrary && !l.isSlice {
		if inverse, ok := reflect.NewAt(r.typ, r.host).Interface().(distinfo.Preparer); ok {
			m.err = errors.Join(m.err, inverse.Prepare())
		}
	}
	size := r.typ.Size() * uintptr(r.length)
	if inLibrary && size > 0 && !holdsPointers(r.typ) {
		var err error
		l.table, err = m.Table(r.host, size)
		m.err = errors.Join(m.err, err)
		return
	}
	if m.seen[r] {
		return
	}
	if m.seen == nil {
		m.seen = map[referent]bool{}
	}
	m.seen[r], m.spans = true, append(m.spans, span{host: r.host, size: size})
	for i := 0; i < r.length && holdsPointers(r.typ); i++ {
		m.findLinks(reflect.NewAt(r.typ, unsafe.Add(r.host, uintptr(i)*r.typ.Size())).Elem(), &m.spanLinks, inLibrary)
	}
}

// layOut joins the spans that overlap, gives each its offset, and returns the size of all.
func (m *mirror) layOut() (size uintptr) {
	const alignment = 128 // a cache line, which a span shares with no other
	slices.SortFunc(m.spans, func(a, b span) int { return cmp.Compare(uintptr(a.host), uintptr(b.host)) })
	var joined []span
	for _, s := range m.spans {
		if n := len(joined); n > 0 && uintptr(s.host)-uintptr(joined[n-1].host) < max(joined[n-1].size, 1) {
			joined[n-1].size = max(joined[n-1].size, uintptr(s.host)-uintptr(joined[n-1].host)+s.size)
		} else {
			s.offset = (size/alignment+1)*alignment + uintptr(s.host)%16
			joined = append(joined, s)
		}
		size = joined[len(joined)-1].offset + joined[len(joined)-1].size
	}
	m.spans = joined
	return size
}

func (m *mirror) offsetOf(host unsafe.Pointer) uintptr {
	i, isStart := slices.BinarySearchFunc(m.spans, uintptr(host), func(s span, p uintptr) int { return cmp.Compare(uintptr(s.host), p) })
	if !isStart {
		i--
	}
	return m.spans[i].offset + uintptr(host) - uintptr(m.spans[i].host)
}

func (m *mirror) copyIn() (err error) {
	if m.err != nil || len(m.argumentLinks) == 0 {
		return m.err
	}
	size := m.layOut()
	if m.block, err = m.Block(m.kernel, uint64(size)); err != nil {
		return err
	}
	m.image = device.Bytes(unsafe.Pointer(&make([]uint64, size/8+1)[0]), size)
	for _, s := range m.spans {
		copy(m.image[s.offset:], device.Bytes(s.host, s.size))
	}
	for _, l := range m.argumentLinks {
		m.set(l.at, l)
	}
	for _, l := range m.spanLinks {
		m.set(unsafe.Pointer(&m.image[m.offsetOf(l.at)]), l)
	}
	return m.block.Set(m.Session, m.image)
}

func (m *mirror) set(at unsafe.Pointer, l link) {
	address := l.table
	if address == 0 {
		address = m.block.Start + driver.Pointer(m.offsetOf(l.target))
	}
	if *(*driver.Pointer)(at) = address; l.isSlice {
		s := (*deviceSlice)(at)
		s.capacity = s.length // no more was copied
	}
}

// copyOut writes only the bytes that changed. That leaves pointers alone, and lets
// launches share what they only read.
func (m *mirror) copyOut() error {
	if len(m.spans) == 0 {
		return nil
	}
	result, err := m.block.Get(m.Session, len(m.image))
	if err != nil {
		return err
	}
	changed := func(yield func(host *byte, at uintptr) bool) {
		const stride = 64
		for _, s := range m.spans {
			for start := s.offset; start < s.offset+s.size; start += stride {
				end := min(start+stride, s.offset+s.size)
				if bytes.Equal(m.image[start:end], result[start:end]) {
					continue
				}
				for at := start; at < end; at++ {
					if m.image[at] != result[at] && !yield((*byte)(unsafe.Add(s.host, at-s.offset)), at) {
						return
					}
				}
			}
		}
	}
	copyingOut.Lock()
	defer copyingOut.Unlock()
	for host, at := range changed {
		if *host != m.image[at] {
			return errors.New("other code wrote to an argument while the kernel did; give each concurrent launch its own copy")
		}
	}
	for host, at := range changed {
		*host = result[at]
	}
	return nil
}

// copyingOut lets a launch see what one on another queue has written.
var copyingOut sync.Mutex

// holdsPointers reports whether a type has anything but numbers and booleans in it.
func holdsPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && holdsPointers(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if holdsPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return t.Kind() > reflect.Complex128
}
