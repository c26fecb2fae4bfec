package ptx

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed fence.go
	fenceSource string
	//go:embed doubles.go
	doublesSource string
	//go:embed signs.go
	signsSource string
)

// Recipe identifies how the library's PTX is made: by the compiler that its header names, and by
// PoolDoubles and ShiftSigns. NVRTC sometimes orders the instructions for one source differently,
// so generators keep existing PTX whose recipe and source have not changed.
func Recipe(ptx string) string { return digest(Header(ptx) + doublesSource + signsSource) }

// FenceDigest changes whenever Fence does, for caches of its results.
func FenceDigest() string { return digest(fenceSource) }

func digest(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r", ""))))
}
