// Package pmath provides elementary functions that return the same bits on
// every processor and GPU.
//
// The functions of package math do not: they use different code on different
// architectures. These use only integer operations and IEEE 754 addition,
// multiplication, division, square root and fused multiply-add, which have one
// right answer. Only the sign and payload of a NaN may differ between machines.
//
// Each function states a bound on its error in units in the last place (ulp),
// which the tests check against values from mpmath. Special cases are those of
// package math. Kernels can call every function, and the header that
// "parand header" prints has each for C, under a name such as parand_erf.
package pmath
