package pmath_test

import "maps"

// A release records the checksum of pinned_test.go, so the hashes of later functions are here.
func init() {
	maps.Copy(pinned, map[string]uint64{
		"acos":   0x6f5d73ca3d48c0f7,
		"acosh":  0x203f90049ef666b7,
		"asin":   0x0e176259148a4f0f,
		"asinh":  0x9dd19761dec68f8b,
		"atan":   0xb53da3a0420c276a,
		"atanh":  0x9c9e7e12957e4f78,
		"cbrt":   0x0591638fda3d564e,
		"cosh":   0x1098c017f37fb8ee,
		"erf":    0xb597202f581058b5,
		"erfc":   0xcf3e0f0d9dffbfb1,
		"erfinv": 0xa89b0c2a5b116056,
		"exp2":   0x80d4f0912e7d4e79,
		"gamma":  0x2fcfb53f70ce29b4,
		"hypot":  0xc15db6323614fad1,
		"log10":  0xaaae0a30919dcf7f,
		"log2":   0x5110016a7edc1e3c,
		"sinh":   0x4a89184740f2a8cb,
		"tanh":   0x37dea123b3c9bdaf,
	})
}
