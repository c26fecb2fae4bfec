package opencl

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/parand-go/parand/internal/core/wholefile"
)

// A cacheEntry is the path of a compiled program, or empty without a cache. The file starts
// with a hash of the rest, since a driver may crash on a damaged binary. The cache only saves
// time, so its failures are no errors.
type cacheEntry string

func cacheEntryFor(keys ...string) cacheEntry {
	dir := os.Getenv("PARAND_CACHE")
	if user, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(user, "parand")
	}
	if dir == "" || dir == "off" {
		return ""
	}
	return cacheEntry(filepath.Join(dir, "opencl", fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(keys, "\x00"))))))
}

func (e cacheEntry) load() []byte {
	file, err := os.ReadFile(string(e))
	if err != nil || len(file) <= sha256.Size {
		return nil
	}
	if sum := sha256.Sum256(file[sha256.Size:]); !bytes.HasPrefix(file, sum[:]) {
		return nil
	}
	return file[sha256.Size:]
}

func (e cacheEntry) store(binary []byte) {
	dir := filepath.Dir(string(e))
	if e == "" || os.MkdirAll(dir, 0o700) != nil {
		return
	}
	sum := sha256.Sum256(binary)
	_ = wholefile.WriteBytes(string(e), append(sum[:], binary...)) // a cache may fail
}
