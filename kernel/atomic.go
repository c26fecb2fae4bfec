package kernel

import (
	"sync/atomic"
	"unsafe"
)

// AtomicInteger is a type that has atomic operations. Floats are excluded, since the order of
// additions would change the result; use a [Sum].
type AtomicInteger interface {
	~int32 | ~int64 | ~int | ~uint32 | ~uint64 | ~uint
}

// AtomicAdd adds delta to *p. Like +, it wraps around.
func AtomicAdd[T AtomicInteger](p *T, delta T) {
	if unsafe.Sizeof(delta) == 4 {
		atomic.AddUint32((*uint32)(unsafe.Pointer(p)), uint32(delta))
	} else {
		atomic.AddUint64((*uint64)(unsafe.Pointer(p)), uint64(delta))
	}
}

// AtomicMin sets *p to the lesser of *p and x.
func AtomicMin[T AtomicInteger](p *T, x T) { update(p, func(old T) T { return min(old, x) }) }

// AtomicMax sets *p to the greater of *p and x.
func AtomicMax[T AtomicInteger](p *T, x T) { update(p, func(old T) T { return max(old, x) }) }

// AtomicAnd clears the bits of *p that mask lacks.
func AtomicAnd[T AtomicInteger](p *T, mask T) { update(p, func(old T) T { return old & mask }) }

// AtomicOr sets the bits of *p that mask has.
func AtomicOr[T AtomicInteger](p *T, mask T) { update(p, func(old T) T { return old | mask }) }

// AtomicXor flips the bits of *p that mask has.
func AtomicXor[T AtomicInteger](p *T, mask T) { update(p, func(old T) T { return old ^ mask }) }

func update[T AtomicInteger](p *T, next func(old T) T) {
	for done := false; !done; {
		if narrow := (*uint32)(unsafe.Pointer(p)); unsafe.Sizeof(*p) == 4 {
			old := T(atomic.LoadUint32(narrow))
			done = next(old) == old || atomic.CompareAndSwapUint32(narrow, uint32(old), uint32(next(old)))
		} else {
			wide := (*uint64)(unsafe.Pointer(p))
			old := T(atomic.LoadUint64(wide))
			done = next(old) == old || atomic.CompareAndSwapUint64(wide, uint64(old), uint64(next(old)))
		}
	}
}

// fetchAdd is AtomicAdd that returns what *p was.
func fetchAdd(p *uint64, delta uint64) uint64 { return atomic.AddUint64(p, delta) - delta }
