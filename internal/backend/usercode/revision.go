package usercode

import "fmt"

// The values for a seed never change, so device code from an earlier version of the library stays
// right. A launch refuses it only for these numbers, and for the layout of its arguments.
const (
	// ABI goes up when the library can no longer run earlier device code: the bundle's format, a grid, a
	// report or a shared table has changed, or a field of an argument has the same layout and a new meaning.
	ABI = 2
	// Revision goes up when the translator or the library's device code changes what parand-compile writes.
	Revision = 1
	// LowestGoodRevision rises to Revision when that change corrects a wrong result.
	LowestGoodRevision = 1
)

// A Version says which library wrote a bundle.
type Version struct{ ABI, Revision int }

// Check returns an error unless this library can run the bundle's code and trusts it.
func (v Version) Check() error {
	switch {
	case v.ABI > ABI:
		return fmt.Errorf("a newer parand made it, for ABI %d, and this one has ABI %d", v.ABI, ABI)
	case v.ABI < ABI:
		return fmt.Errorf("an older parand made it, for ABI %d, and this one has ABI %d", v.ABI, ABI)
	case v.Revision < LowestGoodRevision:
		return fmt.Errorf("it has revision %d, and parand corrected a wrong result in revision %d", v.Revision, LowestGoodRevision)
	}
	return nil
}
