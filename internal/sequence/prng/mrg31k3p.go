package prng

// MRG31k3p is the generator of L'Ecuyer and Touzin ("Fast combined multiple
// recursive generators with multipliers of the form a = ±2^q ± 2^r", 2000), seeded
// as rocRAND does.
type MRG31k3p struct{ mrg }

const (
	k3pM1 = 1<<31 - 1
	k3pM2 = 1<<31 - 21069
)

func mrg31k3p() mrgKind {
	return mrgKind{recurrence{k3pM1, triple{129, 1 << 22, 0}}, recurrence{k3pM2, triple{32769, 0, 1 << 15}}}
}

// Name implements State.
func (*MRG31k3p) Name() string { return "mrg31k3p" }

// Seed moves to the start of a subsequence. They lie 2^72 steps apart.
func (e *MRG31k3p) Seed(seed, subsequence uint64) error {
	if seed == 0 {
		seed = 12345
	}
	err := e.seed(mrg31k3p(), seed, seed)
	e.jump(mrg31k3p(), subsequence, 72)
	return err
}

// Step returns the next z, from 1 to m1.
func (e *MRG31k3p) Step() uint32 {
	x := (uint64(e.x[1])<<22 + 129*uint64(e.x[0])) % k3pM1
	y := (uint64(e.y[2])<<15 + 32769*uint64(e.y[0])) % k3pM2
	return e.push(uint32(x), uint32(y), k3pM1)
}

// Scaled returns z scaled to 32 bits as rocRAND does. It is odd one time in three.
func (e *MRG31k3p) Scaled() uint32 { return uint32(float64(e.Step()-1) * 0x1.00000003p+1) }

// SkipSteps passes over n values of z.
func (e *MRG31k3p) SkipSteps(n uint64) { e.jump(mrg31k3p(), n, 0) }

// Next makes an even word from two steps, since one has only 31 bits.
func (e *MRG31k3p) Next() uint32 {
	high := e.Step() - 1
	return high*k3pM1 + e.Step() - 1
}

// Fill implements State.
func (e *MRG31k3p) Fill(dst []uint32) {
	for i := range dst {
		dst[i] = e.Next()
	}
}

func (*MRG31k3p) leapOf(words uint64) mrgLeap { return mrg31k3p().steps(words, 1) }
func (e *MRG31k3p) leap(l *mrgLeap)           { e.apply(mrg31k3p(), l) }

// Skip implements State, for the outputs of Next.
func (e *MRG31k3p) Skip(n uint64) { e.jump(mrg31k3p(), n, 1) }

// Load implements State.
func (e *MRG31k3p) Load(fields []uint64) error { return e.load(mrg31k3p(), fields) }

// MRG31k3pSegments is the argument of its GPU kernel.
//
//parand:engine mrg31k3p
type MRG31k3pSegments = Segments[MRG31k3p, mrgLeap, *MRG31k3p]

var k3pLeaps = lazyLeaps[MRG31k3p, mrgLeap]()

func (e *MRG31k3p) nextWords() [4]uint32       { return [4]uint32{e.Next(), e.Next(), e.Next(), e.Next()} }
func (e *MRG31k3p) launch(words uint64) Launch { return segmentLaunch(e, k3pLeaps(), words) }
