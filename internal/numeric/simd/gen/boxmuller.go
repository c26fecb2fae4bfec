package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// boxMuller32 replaces each pair of u and θ. Both lanes of a pair compute its radius.
func boxMuller32() {
	r := newRoutine("boxMuller32", "dst *float32, n int, mean, sd float32", shape{lanes: 8, outBytes: 4, streams: 3})
	mean, sd := r.argument("mean"), r.argument("sd")
	r.mapValues(func(s *stream) *vec {
		f, pairs := s.singles(), s.load(s.output())
		twice := func(f instruction) instruction { return func(ops ...operand.Op) { f(ops[0], ops[0], ops[1]) } }
		u, theta := s.unary(both(build.VMOVSLDUP, twice(pairEvensOp)), pairs), s.unary(both(build.VMOVSHDUP, twice(pairOddsOp)), pairs)
		exponent := s.and(f.binary(f.subBits, u, u32(approx.RootHalf32)), u32(^uint32(1<<23-1)))
		reduced := f.sub(f.binary(f.subBits, u, exponent), f32(1))
		p := f.polynomial(reduced, approx.Radius0, approx.Radius1, approx.Radius2, approx.Radius3,
			approx.Radius4, approx.Radius5, approx.Radius6, approx.Radius7)
		radius := f.sqrt(f.fma(s.int32ToFloat(exponent), f32(-2*math.Ln2*0x1p-23), f.mul(reduced, p)))

		rounded := f.fma(theta, f32(1/math.Pi), f32(approx.Rounder32))
		radius = s.xor(radius, s.shl32(rounded, 31))
		halfTurns := f.sub(rounded, f32(approx.Rounder32))
		angle := f.fma(halfTurns, f32(-approx.PiLo32), f.fma(halfTurns, f32(-approx.PiHi32), theta))
		z := f.mul(angle, angle)
		sine := f.fma(f.mul(angle, z), f.polynomial(z, approx.Sine0, approx.Sine1, approx.Sine2, approx.Sine3), angle)
		cosine := f.polynomial(z, 1, approx.Cosine0, approx.Cosine1, approx.Cosine2, approx.Cosine3)
		return f.fma(f.mul(radius, s.join(sine, cosine)), sd, mean)
	})
}
