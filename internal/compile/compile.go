// Package compile is "parand compile": it finds the kernels of packages, translates
// them, and writes their launchers and device code.
package compile

import (
	"bytes"
	"errors"
	"go/constant"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/packages"

	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/output"
	"github.com/parand-go/parand/internal/ptx"
	"github.com/parand-go/parand/internal/translate"
)

// A Job is one run of the command.
type Job struct {
	Dir      string
	Patterns []string
	// Fix converts, in the source, the products that Go may fuse.
	Fix bool
	// PTX compiles C. It is called only once all is translated, from many goroutines.
	PTX func(name, source string) (string, error)
	// Fixed is told of each file that Fix changes.
	Fixed func(file string, products int)
}

// Run writes nothing, but for what Fix mends, unless all kernels compile.
func (j Job) Run() error {
	targets, err := findTargets(j.Dir, j.Patterns)
	if err != nil {
		return err
	}
	helpers, err := translateAll(j.Dir, targets)
	if j.Fix && err != nil {
		if fixed, fixErr := fix(err, j.Fixed); fixErr != nil {
			return fixErr
		} else if fixed {
			return j.Run()
		}
	}
	if err != nil {
		return err
	}
	if err := j.compileAll(targets); err != nil {
		return err
	}
	for _, t := range targets {
		if err := t.write(); err != nil {
			return err
		}
	}
	for _, helper := range helpers {
		if _, err := os.Stat(filepath.Join(helper.Dir, bundle.CodeFile)); err != nil { // else it has kernels of its own
			if err := (&target{Package: helper, names: helper.Types.Scope().Names()}).write(); err != nil {
				return err
			}
		}
	}
	return nil
}

// translateAll sets the bundle of each target, and returns the other packages that
// must register their source.
func translateAll(dir string, targets []*target) (helpers []*packages.Package, err error) {
	// The packages may call launchers that do not exist yet, so they are loaded as they will be.
	overlay, paths := map[string][]byte{}, []string{translate.Module + "/gpu"}
	for _, t := range targets {
		if overlay[filepath.Join(t.Dir, bundle.GoFile)], err = t.goFile(false); err != nil {
			return nil, err
		}
		paths = append(paths, t.PkgPath)
	}
	program, err := translate.Load(dir, overlay, paths...)
	if err != nil {
		return nil, err
	}
	if digest, _ := program.Library("internal/bundle.LibraryDigest").(*types.Const); digest == nil || constant.StringVal(digest.Val()) != bundle.LibraryDigest {
		return nil, errors.New(`this command and the module's parand differ in version; run "go tool parand compile", which go.mod pins`)
	}

	var problems []error
	for _, t := range targets {
		used, err := t.translate(program)
		helpers, problems = append(helpers, used...), append(problems, err)
	}
	return helpers, distinct(errors.Join(problems...))
}

// leaves returns the errors that err joins.
func leaves(err error) (all []error) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	for _, part := range joined.Unwrap() {
		all = append(all, leaves(part)...)
	}
	return all
}

// distinct drops the repeats of kernels that share a helper.
func distinct(err error) error {
	var kept []error
	seen := map[string]bool{}
	for _, leaf := range leaves(err) {
		if leaf != nil && !seen[leaf.Error()] {
			seen[leaf.Error()], kept = true, append(kept, leaf)
		}
	}
	return errors.Join(kept...)
}

func (j Job) compileAll(targets []*target) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, t := range targets {
		var before []bundle.Kernel
		old, _ := os.ReadFile(filepath.Join(t.Dir, bundle.CodeFile))
		if b, err := bundle.Decode(bytes.NewReader(old)); err == nil {
			before = b.Kernels
		}
		for i := range t.bundle.Kernels {
			k := &t.bundle.Kernels[i]
			group.Go(func() error {
				code, err := j.PTX(k.Name, k.C)
				k.PTX, k.Recipe = ptx.HideNegations(code), ptx.Recipe(code)
				if i < len(before) && before[i].C == k.C && before[i].Recipe == k.Recipe {
					k.PTX = before[i].PTX
				}
				return err
			})
		}
	}
	return group.Wait()
}

func (t *target) write() error {
	if err := t.writeCode(filepath.Join(t.Dir, bundle.CodeFile)); err != nil {
		return err
	}
	text, err := t.goFile(true)
	if err != nil {
		return err
	}
	return writeIfChanged(filepath.Join(t.Dir, bundle.GoFile), text)
}

// writeCode sets the stamp. It leaves an up-to-date file alone, since Go releases
// compress differently.
func (t *target) writeCode(path string) error {
	if len(t.kernels) == 0 {
		return os.RemoveAll(path)
	}
	code, err := t.bundle.Encode()
	if err != nil {
		return err
	}
	decoded, err := bundle.Decode(bytes.NewReader(code))
	if err != nil {
		return err
	}
	t.bundle.Stamp = decoded.Stamp
	old, _ := os.ReadFile(path)
	if before, err := bundle.Decode(bytes.NewReader(old)); err == nil && before.Stamp == decoded.Stamp {
		return nil
	}
	return writeIfChanged(path, code)
}

// writeIfChanged replaces a file whole or not at all.
func writeIfChanged(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return output.ToFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
