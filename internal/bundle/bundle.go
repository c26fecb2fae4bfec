// Package bundle is the file of device code that "parand compile" writes for a
// package, and the check that it still fits the program that embeds it.
//
// A bundle is no stored data: any other version of the library refuses it.
package bundle

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parand-go/parand/internal/driver"
	"github.com/parand-go/parand/internal/fault"
)

// The files that are generated in a package.
const (
	GoFile   = "parand_gen.go"
	CodeFile = "parand_gen.bin"
)

// A Bundle holds the kernels of one package.
type Bundle struct {
	// Stamp, which Decode sets, is a hash of the file and of the LibraryDigest. The
	// GoFile has it as it was, so that this file changes only with its code.
	Stamp string `json:"-"`

	Selection Selection
	Packages  []Package // that the kernels use, their own first
	Kernels   []Kernel
}

// A Package of the user's is known by the digest of its Selection, or by the version of its module.
type Package struct {
	Path            string
	Digest          string `json:",omitempty"`
	Module, Version string `json:",omitempty"`
}

// A Kernel is one function, with all it calls.
type Kernel struct {
	Name, Entry string // in Go and in C
	C, PTX      string
	Recipe      string      // of the PTX
	Parameters  []Parameter // after the thread
	Followed    []string    // the FieldKey of each field whose pointers the code may follow, sorted
	Shared      []string    // the tables that it needs from package tables
	Sites       []fault.Site
	Lines       []Line
}

// A Parameter is passed as it lies in Go's memory.
type Parameter struct {
	CType string
	// Size is that of the value, or of what a pointer or slice refers to.
	Size uintptr
}

// A Line is counted from the start of its function, so that edits elsewhere in the
// file do not outdate it. Without a function it is counted from the start of the file.
type Line struct {
	Package        int
	File, Function string
	Offset         int
}

// FieldKey names a field in a way that both go/types and reflect can.
func FieldKey(name string, offset, structSize uintptr) string {
	return fmt.Sprintf("%s@%d/%d", name, offset, structSize)
}

// Follows reports whether the kernel may follow the pointers in a field.
func (k *Kernel) Follows(fieldKey string) bool {
	_, found := slices.BinarySearch(k.Followed, fieldKey)
	return found
}

// Code returns the kernel as drivers take it.
func (k *Kernel) Code() *driver.Code {
	source := driver.Source{Text: k.C, Parameters: []string{"pr_grid"}, IsUsers: true}
	for _, p := range k.Parameters {
		source.Parameters = append(source.Parameters, p.CType)
	}
	return &driver.Code{
		Entry: k.Entry, PTX: func() (string, error) { return k.PTX, nil }, C: func() (driver.Source, error) { return source, nil },
	}
}

// Encode returns the content of a CodeFile.
func (b *Bundle) Encode() ([]byte, error) {
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	err := errors.Join(json.NewEncoder(zipped).Encode(b), zipped.Close())
	return file.Bytes(), err
}

// Decode undoes Encode.
func Decode(file io.Reader) (*Bundle, error) {
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(unzipped) // to the end, where the checksum is
	if err != nil {
		return nil, err
	}
	b := &Bundle{Stamp: fmt.Sprintf("%.16x", sha256.Sum256(append(text, LibraryDigest...)))}
	return b, json.Unmarshal(text, b)
}
