// Package subject has the kernels that the tests of package gpu run both ways.
package subject

//go:generate go tool parand compile
