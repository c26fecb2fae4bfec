package kernelrun

import (
	"io/fs"
	"reflect"
	"sync"
)

// Generated code registers what other packages' kernels may use.
var sources, tables sync.Map

// RegisterSource keeps the device files of the package with an import path.
func RegisterSource(path string, files fs.FS) { sources.Store(path, files) }

// Source returns what RegisterSource kept, or nil.
func Source(path string) fs.FS {
	kept, _ := sources.Load(path)
	files, _ := kept.(fs.FS)
	return files
}

// RegisterTable keeps a package variable under a name such as "example.com/shape.sides".
func RegisterTable(name string, variable reflect.Value) { tables.Store(name, variable) }

// Table returns what RegisterTable kept, or the zero Value.
func Table(name string) reflect.Value {
	kept, _ := tables.Load(name)
	variable, _ := kept.(reflect.Value)
	return variable
}
