//go:build cgo && linux

package main

// #include "libparand.h"
import "C"

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/parand-go/parand/capi/internal/handles"
	"github.com/parand-go/parand/capi/internal/library"
	"github.com/parand-go/parand/capi/internal/memory"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
)

// The functions here are those of libparand.h. Handles, streams and device addresses arrive as integers, since Go must not take them for its pointers.

var types = map[C.parand_type]dtype.Type{
	C.PARAND_U8: dtype.Of[uint8](), C.PARAND_U16: dtype.Of[uint16](), C.PARAND_U32: dtype.Of[uint32](), C.PARAND_U64: dtype.Of[uint64](),
	C.PARAND_I8: dtype.Of[int8](), C.PARAND_I16: dtype.Of[int16](), C.PARAND_I32: dtype.Of[int32](), C.PARAND_I64: dtype.Of[int64](),
	C.PARAND_F16: dtype.Of[dist.Float16](), C.PARAND_BF16: dtype.Of[dist.BFloat16](), C.PARAND_F32: dtype.Of[float32](), C.PARAND_F64: dtype.Of[float64](),
}

func typeOf(name string, t C.parand_type) (dtype.Type, error) {
	found, isKnown := types[t]
	if !isKnown {
		return found, fmt.Errorf("%s has type %d, want one of parand_type", name, t)
	}
	return found, nil
}

func notNull[T any](name string, p *T) error {
	if p == nil {
		return fmt.Errorf("%s is a null pointer", name)
	}
	return nil
}

func arrayOf(name string, a *C.parand_array) (memory.Array, error) {
	if a == nil {
		return memory.Array{}, notNull(name, a)
	}
	t, err := typeOf(name, a._type)
	if err != nil {
		return memory.Array{}, err
	}
	array := memory.Array{Address: uintptr(a.data), Length: int(a.length), Type: t, OnCUDA: a.on_cuda != 0, Stream: uintptr(a.stream)}
	return array, array.Check(name)
}

func create[T handles.Object](handle *uintptr, build func() (T, error)) C.parand_status {
	return run(func() error {
		if err := notNull("the place for the handle", handle); err != nil {
			return err
		}
		object, err := build()
		if *handle = 0; err == nil {
			*handle = handles.Add(object)
		}
		return err
	})
}

func withGenerator(handle uintptr, call func(*library.Generator) error) C.parand_status {
	return run(func() error {
		g, err := handles.Get[*library.Generator]("generator", handle)
		if err != nil {
			return err
		}
		return g.Do(call)
	})
}

func withOutput(handle uintptr, out *C.parand_array, call func(*library.Generator, memory.Array) error) C.parand_status {
	return withGenerator(handle, func(g *library.Generator) error {
		array, err := arrayOf("out", out)
		if err != nil {
			return err
		}
		return call(g, array)
	})
}

func withCUDA(a *C.parand_array, call func(memory.Array) error) C.parand_status {
	return run(func() error {
		array, err := arrayOf("array", a)
		if err != nil {
			return err
		}
		return call(array)
	})
}

//export go_parand_generator_new
func go_parand_generator_new(handle *uintptr, s *C.parand_settings) C.parand_status {
	return create(handle, func() (*library.Generator, error) {
		if s == nil {
			return nil, notNull("settings", s)
		}
		return library.NewGenerator(sequences.Settings{
			Engine: C.GoString(s.engine), Scramble: C.GoString(s.scramble), Seed: uint64(s.seed), Stream: uint64(s.stream), Dims: int(s.dims), Threads: int(s.threads),
		})
	})
}

//export go_parand_split
func go_parand_split(handle *uintptr, parent uintptr, i uint64) C.parand_status {
	return create(handle, func() (child *library.Generator, err error) {
		g, err := handles.Get[*library.Generator]("generator", parent)
		if err != nil {
			return nil, err
		}
		err = g.Do(func(g *library.Generator) (err error) {
			child, err = g.Split(i)
			return err
		})
		return child, err
	})
}

//export go_parand_tell
func go_parand_tell(handle uintptr, position *uint64) C.parand_status {
	return withGenerator(handle, func(g *library.Generator) error {
		if position != nil {
			*position = g.Position()
		}
		return notNull("position", position)
	})
}

//export go_parand_seek
func go_parand_seek(handle uintptr, position uint64) C.parand_status {
	return withGenerator(handle, func(g *library.Generator) error {
		g.Seek(position)
		return nil
	})
}

//export go_parand_save
func go_parand_save(handle uintptr, to *byte, size *C.size_t) C.parand_status {
	return withGenerator(handle, func(g *library.Generator) error {
		state, err := g.MarshalBinary()
		if err := cmp.Or(err, notNull("size", size)); err != nil {
			return err
		}
		room := *size
		if *size = C.size_t(len(state)); to == nil {
			return nil
		}
		if room < *size {
			return fmt.Errorf("size = %d, want room for %d bytes", room, *size)
		}
		copy(unsafe.Slice(to, len(state)), state)
		return nil
	})
}

//export go_parand_load
func go_parand_load(handle uintptr, state *byte, size C.size_t) C.parand_status {
	return withGenerator(handle, func(g *library.Generator) error {
		if state == nil {
			return notNull("state", state)
		}
		return g.Load(unsafe.Slice(state, size))
	})
}

//export go_parand_close
func go_parand_close(handle uintptr) C.parand_status {
	return run(func() error { return handles.Close[handles.Object]("handle", handle) })
}

//export go_parand_distribution_new
func go_parand_distribution_new(handle *uintptr, call *C.char, t C.parand_type, lists *C.parand_list, n C.size_t) C.parand_status {
	return create(handle, func() (*library.Distribution, error) {
		valueType, err := typeOf("the distribution", t)
		if n > 0 {
			err = cmp.Or(err, notNull("lists", lists))
		}
		if err := cmp.Or(notNull("call", call), err); err != nil {
			return nil, err
		}
		recipe := library.Recipe{Call: C.GoString(call), Type: valueType}
		for i, all := 0, unsafe.Slice(lists, n); i < len(all); i++ {
			name := C.GoString(all[i].name)
			values, err := arrayOf(name, &all[i].values)
			if err == nil {
				err = recipe.Add(name, values)
			}
			if err != nil {
				return nil, err
			}
		}
		return recipe.Build()
	})
}

//export go_parand_distribution_dims
func go_parand_distribution_dims(handle uintptr, dims *C.size_t) C.parand_status {
	return run(func() error {
		d, err := handles.Get[*library.Distribution]("distribution", handle)
		if err = cmp.Or(err, notNull("dims", dims)); err == nil {
			*dims = C.size_t(d.Dims())
		}
		return err
	})
}

//export go_parand_fill
func go_parand_fill(handle, distribution uintptr, out *C.parand_array) C.parand_status {
	return withOutput(handle, out, func(g *library.Generator, out memory.Array) error {
		d, err := handles.Get[*library.Distribution]("distribution", distribution)
		if err != nil {
			return err
		}
		return g.Fill(d, out)
	})
}

//export go_parand_fill_each
func go_parand_fill_each(handle uintptr, name *C.char, out, first, second *C.parand_array) C.parand_status {
	return withOutput(handle, out, func(g *library.Generator, out memory.Array) (err error) {
		parameters := make([]memory.Array, 1, 2)
		if parameters[0], err = arrayOf("first", first); err == nil && second != nil {
			parameters = parameters[:2]
			parameters[1], err = arrayOf("second", second)
		}
		if err != nil {
			return err
		}
		return g.FillEach(C.GoString(name), out, parameters)
	})
}

//export go_parand_shuffle
func go_parand_shuffle(handle uintptr, values *C.parand_array) C.parand_status {
	return withOutput(handle, values, (*library.Generator).Shuffle)
}

//export go_parand_choose
func go_parand_choose(handle uintptr, out *C.parand_array, n uint64) C.parand_status {
	return withOutput(handle, out, func(g *library.Generator, out memory.Array) error { return g.Choose(out, n) })
}

//export go_parand_choose_weighted
func go_parand_choose_weighted(handle uintptr, out, weights *C.parand_array) C.parand_status {
	return withOutput(handle, out, func(g *library.Generator, out memory.Array) error {
		given, err := arrayOf("weights", weights)
		if err != nil {
			return err
		}
		return g.ChooseWeighted(out, given)
	})
}

//export go_parand_cuda_alloc
func go_parand_cuda_alloc(address *uintptr, bytes C.size_t, device *C.int) C.parand_status {
	return run(func() error {
		if err := cmp.Or(notNull("data", address), notNull("device", device)); err != nil {
			return err
		}
		c, err := memory.ContextOn(int(*device))
		if err == nil {
			*device = C.int(c.Ordinal)
			*address, err = c.Alloc(int(bytes), nil)
		}
		return err
	})
}

//export go_parand_cuda_free
func go_parand_cuda_free(address uintptr) C.parand_status {
	return run(func() error { return memory.Free(address) })
}

//export go_parand_cuda_read
func go_parand_cuda_read(to *byte, from *C.parand_array) C.parand_status {
	return withCUDA(from, func(a memory.Array) error {
		if to == nil && a.Length > 0 {
			return notNull("to", to)
		}
		return a.Read(unsafe.Slice(to, a.Length*a.Type.Size))
	})
}

//export go_parand_cuda_wait
func go_parand_cuda_wait(array *C.parand_array, everyStream C.int) C.parand_status {
	return withCUDA(array, func(a memory.Array) error { return a.Wait(everyStream != 0) })
}

//export go_parand_cuda_order
func go_parand_cuda_order(array *C.parand_array, stream uintptr) C.parand_status {
	return withCUDA(array, func(a memory.Array) error { return a.Precede(stream) })
}
