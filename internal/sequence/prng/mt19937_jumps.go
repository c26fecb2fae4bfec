package prng

import (
	_ "embed"
	"sync"

	"github.com/parand-go/parand/internal/numeric/gf2"
)

// mtPolynomials has MT19937's characteristic polynomial, and then its jump over one subsequence. They would
// take a sixth of a second to work out. A test does so, and writes them with -update.
//
//go:embed mt19937_jumps.bin
var mtPolynomials []byte

var mtModulus = sync.OnceValue(func() *gf2.LargeModulus { return gf2.NewLargeModulus(mtPolynomials[:len(mtPolynomials)/2]) })

var mtSquares struct {
	sync.Mutex
	all []gf2.Large
}

// mtSpacing returns the jump over 2^k subsequences.
func mtSpacing(k int) gf2.Large {
	s := &mtSquares
	s.Lock()
	defer s.Unlock()
	if s.all == nil {
		s.all = append(s.all, mtPolynomials[len(mtPolynomials)/2:])
	}
	for len(s.all) <= k {
		s.all = append(s.all, mtModulus().Square(s.all[len(s.all)-1]))
	}
	return s.all[k]
}

var mtSpacingTable = sync.OnceValue(func() []twisterJump { return jumpTable(mtModulus(), mtSpacing(0), 4) })
