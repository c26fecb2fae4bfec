// Package compile is "parand compile": it finds the kernels of packages, translates
// them, and writes their launchers and device code.
package compile

import (
	"errors"
	"go/constant"
	"go/types"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/internal/backend/ptx"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// A Job is one run of the command.
type Job struct {
	Dir      string
	Patterns []string
	// Fix mends the source: it converts the products that Go may fuse, and moves device code to device
	// files. It also takes on the module's other packages whose generated files are of an older version.
	Fix bool
	// PTX compiles C. It is called only once all is translated, from many goroutines.
	PTX func(name, source string) (string, error)
	// Fixed is told of each change that Fix makes.
	Fixed func(change string)
	// Write takes each generated file, or nil for one that should not exist. The default is [Save].
	Write func(path string, content []byte) error
}

// Run compiles the job's packages. If any kernel fails to compile, it writes nothing except the
// source changes that Fix makes.
func (j Job) Run() error {
	w, err := j.find()
	if err != nil {
		return err
	}
	err = w.translate(j.Dir)
	if j.Fix && CanFix(err) {
		if err := fix(err, j.Fixed); err != nil {
			return err
		}
		return j.Run()
	}
	if err != nil {
		return err
	}
	if err := j.compileAll(w.chosen); err != nil {
		return err
	}
	if j.Write == nil {
		j.Write = Save
	}
	for _, t := range w.chosen {
		files, err := t.files()
		for _, path := range slices.Backward(slices.Sorted(maps.Keys(files))) { // the code before the Go that embeds it
			if err == nil {
				err = j.Write(path, files[path])
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// translate sets the bundle and the device files of each chosen target, and chooses the
// packages that their kernels use.
func (w *workspace) translate(dir string) error {
	program, err := w.load(dir)
	if err != nil {
		return err
	}
	var problems []error
	used := newUsage()
	for i := 0; i < len(w.chosen); i++ {
		problems = append(problems, w.chosen[i].translate(program, used))
		for _, pkg := range used.packages {
			problems = append(problems, w.choose(pkg))
		}
	}
	if err := distinct(errors.Join(problems...)); err != nil {
		return err
	}
	for _, t := range w.chosen {
		problems = append(problems, t.place(program.Packages[t.PkgPath], used))
	}
	return errors.Join(problems...)
}

// load loads the packages as they will be, since they may call launchers that do not
// exist yet, and their old generated files may no longer build.
func (w *workspace) load(dir string) (_ *translate.Program, err error) {
	overlay, paths := map[string][]byte{}, []string{translate.Module + "/gpu"}
	for _, t := range w.targets {
		if overlay[filepath.Join(t.Dir, usercode.GoFile)], err = t.goFile(false); err != nil {
			return nil, err
		}
	}
	for _, t := range w.chosen {
		paths = append(paths, t.PkgPath)
	}
	program, err := translate.Load(dir, overlay, paths...)
	if err != nil {
		return nil, err
	}
	for name, ours := range map[string]int64{"ABI": usercode.ABI, "Revision": usercode.Revision} {
		if theirs, _ := program.Library("internal/backend/usercode." + name).(*types.Const); theirs == nil || theirs.Val() != constant.MakeInt64(ours) {
			return nil, errors.New(`this command and the module's parand differ in version; run "go tool parand compile", which go.mod pins`)
		}
	}
	return program, nil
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
		var before []usercode.Kernel
		if b, err := t.oldBundle(); err == nil {
			before = b.Kernels
		}
		for i := range t.bundle.Kernels {
			k := &t.bundle.Kernels[i]
			group.Go(func() (err error) {
				k.PTX, err = j.PTX(k.Name, k.C)
				// NVRTC now and then orders the same code otherwise.
				if i := slices.IndexFunc(before, func(old usercode.Kernel) bool { return old.C == k.C }); i >= 0 && ptx.Header(before[i].PTX) == ptx.Header(k.PTX) {
					k.PTX = before[i].PTX
				}
				return err
			})
		}
	}
	return group.Wait()
}
