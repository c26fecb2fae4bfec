// Package intrinsic lets the library's Go keep parts of itself out of its
// translation to C.
package intrinsic

// Translated is false in Go and true in C. The translator does not look at a
// branch that this rules out.
func Translated() bool { return false }

// CanPanic is false only in the C header, whose functions have no way to report a panic.
func CanPanic() bool { return true }
