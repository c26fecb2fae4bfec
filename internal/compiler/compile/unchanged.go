package compile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/core/diskcache"
)

var ownDigest = sync.OnceValue(func() string {
	path, _ := os.Executable()
	program, _ := os.ReadFile(path)
	return usercode.Digest(program)
})

// inputs returns a digest of all that a run reads, other than generated files: this program, the job, and the source of every package.
func (w *workspace) inputs(j Job) string {
	h := sha256.New()
	for _, pkg := range w.all {
		if pkg.Module != nil {
			_, _ = fmt.Fprintln(h, pkg.Module.Path, versionOf(pkg.Module), pkg.Module.GoVersion) // a hash never fails
		}
		for _, path := range slices.Concat(pkg.GoFiles, pkg.IgnoredFiles) {
			if filepath.Base(path) != usercode.GoFile || !isEditable(pkg) {
				text, _ := os.ReadFile(path)
				_, _ = fmt.Fprintf(h, "%s %x\n", path, sha256.Sum256(text))
			}
		}
	}
	dir, _ := filepath.Abs(j.Dir)
	return fmt.Sprintf("%s %q %q %t %x", ownDigest(), dir, j.Patterns, j.Check, h.Sum(nil))
}

// receipt names the cache's record that a run with these inputs has left, or accepted, the present generated files.
func (w *workspace) receipt(inputs string) diskcache.Entry {
	keys := []string{inputs}
	for _, path := range sortedKeys(w.targets) {
		for _, name := range []string{usercode.GoFile, usercode.CodeFile} {
			if text, err := os.ReadFile(filepath.Join(w.targets[path].Dir, name)); err == nil {
				keys = append(keys, path, name, usercode.Digest(text))
			}
		}
	}
	return diskcache.For("compile", keys...)
}
