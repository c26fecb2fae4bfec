// Package diskcache keeps results between runs, in the folder that PARAND_CACHE names.
package diskcache

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/parand-go/parand/internal/core/wholefile"
)

// An Entry is the path of a result, or empty without a cache. The file starts
// with a hash of the rest, since a driver may crash on a damaged binary. The cache only saves
// time, so its failures are no errors.
type Entry string

// For returns the entry for a kind of result and all that it depends on.
func For(kind string, keys ...string) Entry {
	dir := os.Getenv("PARAND_CACHE")
	if user, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(user, "parand")
	}
	if dir == "" || dir == "off" {
		return ""
	}
	return Entry(filepath.Join(dir, kind, fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(keys, "\x00"))))))
}

// Load returns the result, or nil.
func (e Entry) Load() []byte {
	file, err := os.ReadFile(string(e))
	if err != nil || len(file) <= sha256.Size {
		return nil
	}
	if sum := sha256.Sum256(file[sha256.Size:]); !bytes.HasPrefix(file, sum[:]) {
		return nil
	}
	return file[sha256.Size:]
}

// Store keeps a result, which must not be empty.
func (e Entry) Store(result []byte) {
	dir := filepath.Dir(string(e))
	if e == "" || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	sum := sha256.Sum256(result)
	_ = wholefile.WriteBytes(string(e), append(sum[:], result...)) // a cache may fail
}
