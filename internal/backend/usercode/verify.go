package usercode

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
)

// Verify compares what the kernel was made from with the running program. sourceOf
// takes the Package of a Name. The error lists all that has changed.
func (k *Kernel) Verify(sourceOf func(pkg string) (Source, error), build *debug.BuildInfo) error {
	var changes []string
	for _, m := range k.Modules {
		if version := versionOf(build, m.Path); version != "" && version != m.Version {
			changes = append(changes, fmt.Sprintf("it was made for %s %s, and the program has %s", m.Path, m.Version, version))
		}
	}
	for _, d := range k.Declarations {
		source, err := sourceOf(d.Name.Package)
		if err != nil {
			changes = append(changes, err.Error())
		} else if change := d.changeIn(source); change != "" {
			changes = append(changes, change)
		}
	}
	if changes == nil {
		return nil
	}
	return errors.New(strings.Join(slices.Compact(changes), ", and "))
}

func (d Declaration) changeIn(source Source) string {
	now, found := source[d.Name.Name]
	if !found {
		return fmt.Sprintf("%s has left its device file", d.Name)
	}
	if now.Digest != d.Digest {
		return fmt.Sprintf("%s has changed (%s)", d.Name, now.Position(0))
	}
	for _, key := range d.Imports {
		if !slices.Contains(now.imports, key) {
			return fmt.Sprintf("%s has lost its import %s (%s)", d.Name, key, now.Position(0))
		}
	}
	return ""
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
