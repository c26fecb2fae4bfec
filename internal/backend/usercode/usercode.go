// Package usercode defines the file of device code that parand-compile writes for a package. It
// also checks that each kernel in the file still matches the program that embeds it.
package usercode

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fault"
	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/backend/ptx"
)

// The files that are generated in a package.
const (
	GoFile   = "parand_gen.go"
	CodeFile = "parand_gen.bin"
)

// A Bundle holds the kernels of one package.
type Bundle struct {
	// Stamp, which Decode sets, is a hash of the file. The GoFile repeats it, so that the two cannot be mixed up.
	Stamp string `json:"-"`

	Version
	// Watched lists the tables that the GoFile points to, in order. Other packages register theirs.
	Watched []Name
	Kernels []Kernel
}

// A Name identifies a declaration. For a method it is "Type.Method".
type Name struct {
	Package string `json:",omitempty"` // the import path, or "" for the kernels' own package
	Name    string
}

func (n Name) String() string {
	if n.Package == "" {
		return n.Name
	}
	return n.Package + "." + n.Name
}

// A Kernel is one function, with all it calls.
type Kernel struct {
	Name, Entry string // in Go and in C
	C, PTX      string `json:"-"`
	StackBytes  int64
	// TakesRounds says that each block runs as many rounds of threads as the grid says.
	TakesRounds bool        `json:",omitempty"`
	Parameters  []Parameter // after the thread
	Fields      []string    // the FieldKey of each field that the code uses, sorted
	Shared      []string    // the tables that it needs from package tables
	Sites       []fault.Site
	Lines       []Line

	// What the code was made from.
	Declarations []Declaration
	Tables       []Table
	Modules      []Module
}

// A Parameter is passed as it lies in Go's memory.
type Parameter struct {
	Name, CType string
	Layout      string // see Kernel.Layout
}

// A Declaration identifies a declaration of the user's by the digest of its tokens.
type Declaration struct {
	Name    Name
	Digest  string
	Imports []string `json:",omitempty"` // that it uses, as ImportKey gives them
}

// A Table is a package variable of which the code has a copy.
type Table struct {
	Name   Name
	Digest string // see Kernel.TableDigest
}

// A Module identifies a downloaded or vendored module by its version.
type Module struct{ Path, Version string }

// A Line locates a line by the index, from 0, of a Token in a Function. Edits to comments or to
// other functions therefore do not outdate it. For code that the program does not embed, Fixed
// holds the position as text.
type Line struct {
	Function Name   `json:",omitzero"`
	Token    int    `json:",omitempty"`
	Fixed    string `json:",omitempty"`
}

// FieldKey names a field in a way that both go/types and reflect can.
func FieldKey(name string, offset, structSize uintptr) string {
	return fmt.Sprintf("%s@%d/%d", name, offset, structSize)
}

// Uses reports whether the kernel may use a field.
func (k *Kernel) Uses(fieldKey string) bool {
	_, found := slices.BinarySearch(k.Fields, fieldKey)
	return found
}

// Code returns the kernel as drivers take it. The PTX gets its fences only now, so
// that a better fence also reaches code that was compiled earlier.
func (k *Kernel) Code() *driver.Code {
	source := driver.Source{Text: k.C, Parameters: []string{"pr_grid"}, StackBytes: k.StackBytes, IsUsers: true}
	for _, p := range k.Parameters {
		source.Parameters = append(source.Parameters, p.CType)
	}
	return &driver.Code{Entry: k.Entry, PTX: k.fencedPTX, C: func() (driver.Source, error) { return source, nil }}
}

func (k *Kernel) fencedPTX() (string, error) {
	if k.PTX == "" {
		return "", fmt.Errorf("%w: the kernel was compiled without NVRTC, and so has no code for CUDA; %s, then run go tool parand-compile",
			errors.ErrUnsupported, nvrtc.HowToInstall())
	}
	return ptx.Fence(k.PTX), nil
}

// HasImmutableTypes reports whether a package is one of the library's whose values, such as distributions, no kernel changes.
func HasImmutableTypes(path string) bool {
	pkg, ours := strings.CutPrefix(path, "github.com/parand-go/parand/")
	return ours && (pkg == "dist" || pkg == "qmc" || pkg == "sample")
}

// Digest returns the hash that bundles use.
func Digest(text []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(text)) }
