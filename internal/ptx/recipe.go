package ptx

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed ptx.go
	negationSource string
	//go:embed doubles.go
	doublesSource string
	//go:embed signs.go
	signsSource string
)

// Recipe identifies how some PTX is made: by the compiler and target that its header names, and by the rewrites here.
// NVRTC now and then orders the same code otherwise, so generators keep what has the same recipe and source.
func Recipe(ptx string) string {
	header, _, _ := strings.Cut(ptx, ".address_size")
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(header+negationSource+doublesSource+signsSource, "\r", ""))))
}
