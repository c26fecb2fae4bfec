// Package tables holds the large constant tables of the samplers. A user's kernel
// gets them from the running program, so that its device code needs no copy.
package tables

//go:generate go run ../tools/normaltable normal.go

import "reflect"

// ByName returns a pointer to a table, or the zero Value.
func ByName(name string) reflect.Value {
	switch name {
	case "Normal32":
		return reflect.ValueOf(&Normal32)
	case "Normal64":
		return reflect.ValueOf(&Normal64)
	}
	return reflect.Value{}
}
