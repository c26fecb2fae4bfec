package dist

import "math"

// A sampler that serves every type gives the bits of its values. This file converts those.

// isFloat, isHalf and isBrain are constants to the translator.
func isFloat[T Number]() bool { return T(1)/2 != 0 }

func isHalf[T Number]() bool {
	if sizeOf[T]() != 2 {
		return false
	}
	_, is := any(T(0)).(interface{ format() halfFormat })
	return is
}

func isBrain[T Number]() bool {
	_, is := any(T(0)).(BFloat16)
	return is
}

func bitsOf[T Number](x T) uint64 {
	switch {
	case !isFloat[T]():
		return uint64(x)
	case sizeOf[T]() == 4:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(float64(x))
}

func fromBits[T Number](bits uint64) T {
	switch {
	case !isFloat[T]():
		return T(bits)
	case sizeOf[T]() == 4:
		return T(math.Float32frombits(uint32(bits)))
	}
	return T(math.Float64frombits(bits))
}

func bitsOfOne[T Number]() uint64 {
	switch {
	case !isHalf[T]():
		return bitsOf(T(1))
	case isBrain[T]():
		return 0x3f80
	}
	return 0x3c00
}

// floatOf also knows the 16-bit floats.
func floatOf[T Number](x T) float64 {
	switch {
	case !isHalf[T]():
		return float64(x)
	case isBrain[T]():
		return float64(BFloat16(x).Float32())
	}
	return float64(Float16(x).Float32())
}

// mapBits is mapIntegers for such a sampler of two words.
func mapBits[T Number](dst []T, words []uint32, fill func([]uint64, []uint32)) int {
	switch sizeOf[T]() {
	case 1:
		return mapIntegers(as[uint8](dst), words, 2, fill)
	case 2:
		return mapIntegers(as[uint16](dst), words, 2, fill)
	case 4:
		return mapIntegers(as[uint32](dst), words, 2, fill)
	}
	return mapIntegers(as[uint64](dst), words, 2, fill)
}
