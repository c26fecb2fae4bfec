package compile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/core/diskcache"
)

var ownDigest = sync.OnceValue(func() string {
	path, _ := os.Executable()
	program, _ := os.ReadFile(path)
	return usercode.Digest(program)
})

// inputs returns a digest of all that a run reads, other than generated files: this program, and the source of every package.
func (w *workspace) inputs() string {
	h := sha256.New()
	for _, root := range w.roots {
		_, _ = fmt.Fprintln(h, root.PkgPath) // a hash never fails
	}
	for pkg := range packages.Postorder(w.roots) {
		if pkg.Module != nil {
			_, _ = fmt.Fprintln(h, pkg.Module.Path, versionOf(pkg.Module), pkg.Module.GoVersion)
		}
		for _, path := range slices.Concat(pkg.GoFiles, pkg.IgnoredFiles) {
			if filepath.Base(path) != usercode.GoFile || !isEditable(pkg) {
				text, _ := os.ReadFile(path)
				_, _ = fmt.Fprintf(h, "%s %x\n", path, sha256.Sum256(text))
			}
		}
	}
	return fmt.Sprintf("%s %x", ownDigest(), h.Sum(nil))
}

// receipt names the cache's record that a run with these inputs has left, or accepted, the present generated files.
func (w *workspace) receipt(inputs string, isCheck bool) diskcache.Entry {
	keys := []string{inputs, fmt.Sprint(isCheck)}
	for _, path := range sortedKeys(w.targets) {
		for _, name := range []string{usercode.GoFile, usercode.CodeFile} {
			if text, err := os.ReadFile(filepath.Join(w.targets[path].Dir, name)); err == nil {
				keys = append(keys, path, name, usercode.Digest(text))
			}
		}
	}
	return diskcache.For("compile", keys...)
}
