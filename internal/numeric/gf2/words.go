package gf2

import (
	"crypto/subtle"
	"unsafe"
)

// AddWords sets dst to a xor b, as far as the shorter of those goes, with vector
// code. dst may be a.
func AddWords(dst, a, b []uint32) { subtle.XORBytes(asBytes(dst), asBytes(a), asBytes(b)) }

func asBytes(words []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}
