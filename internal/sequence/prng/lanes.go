package prng

// This file has what cuRAND's layouts need: many subsequences at once.

// SpreadXORWOW sets states[i] to the start of subsequence i.
func SpreadXORWOW(states []XORWOW, seed uint64) {
	states[0].Seed(seed, 0)
	spread(states, xorwowLeap{polynomial: xorwowModulus().PowerOfX(1, 67)})
}

// SpreadMRG32k3a is SpreadXORWOW, for a seed that the engine takes.
func SpreadMRG32k3a(states []MRG32k3a, seed uint64) {
	checked(&states[0], seed, 0)
	spread(states, mrg32k3a().steps(1, 76))
}

func spread[E, L any, P leaper[E, L]](states []E, spacing L) {
	for i := 1; i < len(states); i++ {
		states[i] = states[i-1]
		P(&states[i]).leap(&spacing)
	}
}

// SkipXORWOW passes over n words in each state.
func SkipXORWOW(states []XORWOW, n uint64) { skipAll[XORWOW, xorwowLeap](states, n) }

// SkipMRG32k3a is SkipXORWOW for MRG32k3a.
func SkipMRG32k3a(states []MRG32k3a, n uint64) { skipAll[MRG32k3a, mrgLeap](states, n) }

func skipAll[E, L any, P leaper[E, L]](states []E, n uint64) {
	if n == 0 {
		return
	}
	leap := P(new(E)).leapOf(n)
	for i := range states {
		P(&states[i]).leap(&leap)
	}
}

// XORWOWLeaps returns the argument of a kernel that calls Ahead.
func XORWOWLeaps() *XORWOWSegments { return &XORWOWSegments{leaps: xorwowLeaps()} }

// MRG32k3aLeaps is XORWOWLeaps for MRG32k3a.
func MRG32k3aLeaps() *MRG32k3aSegments { return &MRG32k3aSegments{leaps: k3aLeaps()} }

// MTGPLanes is the argument of the kernel for MTGP32's lanes.
type MTGPLanes struct{ Sets []MTGPSet }

// Window returns the words of the state, oldest first.
func (e *twister[T]) Window() []uint32 { return e.window() }

// MTWords is the size of MT19937's Window.
const MTWords = mtSize

// TwistMT replaces a Window of MT19937 by the next, and gives the outputs of that.
func TwistMT(window, outputs *[MTWords]uint32) {
	var x [2 * mtSize]uint32
	copy(x[:], window[:])
	mtTwist{}.run(x[:], outputs[:])
	copy(window[:], x[mtSize:])
}

// NextSubsequence moves to the same place in the next subsequence.
func (e *MT19937) NextSubsequence() { e.apply(mtSpacing(0)) }

// SubsequenceJob returns the argument of a kernel whose block b starts b subsequences on.
func (e *MT19937) SubsequenceJob() *MT19937Job {
	return &MT19937Job{window: [maxTwisterSize]uint32(e.window()), jumps: mtSpacingTable()}
}
