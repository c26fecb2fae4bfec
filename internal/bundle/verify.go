package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"strings"
)

// Verify compares the bundle with the running program, whose source files are given
// by import path. It returns the Source of each of the Packages.
func (b *Bundle) Verify(stamp string, sourceOf func(path string) fs.FS, build *debug.BuildInfo) ([]Source, error) {
	if b.Stamp != stamp {
		return nil, errors.New("it was made for another version of parand, or " + CodeFile + " for another " + GoFile)
	}
	sources := make([]Source, len(b.Packages))
	for i, pkg := range b.Packages {
		if pkg.Module != "" {
			if version := versionOf(build, pkg.Module); version != "" && version != pkg.Version {
				return nil, fmt.Errorf("it was made for %s %s, and the program has %s", pkg.Module, pkg.Version, version)
			}
			continue
		}
		files := sourceOf(pkg.Path)
		if files == nil {
			return nil, fmt.Errorf("package %s is no longer imported, or has lost its %s", pkg.Path, GoFile)
		}
		var err error
		if sources[i], err = b.Selection.Read(files); err != nil {
			return nil, err
		}
		if sources[i].Digest != pkg.Digest {
			return nil, fmt.Errorf("package %s has changed", pkg.Path)
		}
	}
	return sources, nil
}

// versionOf returns "" if the build does not say.
func versionOf(build *debug.BuildInfo, path string) string {
	if build == nil {
		return ""
	}
	for _, module := range build.Deps {
		if module.Path == path && module.Replace != nil {
			return module.Replace.Path + " " + strings.TrimSuffix(module.Replace.Version, "(devel)")
		} else if module.Path == path {
			return module.Version
		}
	}
	return ""
}
