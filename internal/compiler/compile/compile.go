// Package compile is the command parand-compile: it finds the kernels of packages, translates
// them, and writes their launchers and device code.
package compile

import (
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

// A Job is one run of the command.
type Job struct {
	Dir      string
	Patterns []string
	// Check writes nothing. It fails if a kernel is refused, or if its generated files are stale.
	Check bool
	// Fix mends the source: it calls pmath for math, converts the products that Go may fuse, and moves device code to
	// device files. It also takes on the module's other packages whose generated files are of an older version.
	Fix bool
	// PTX compiles C. It is called only once all is translated, from many goroutines. If it
	// returns nvrtc.ErrNotInstalled, the kernels are written without code for CUDA.
	PTX func(name, source string) (string, error)
	// Tell takes each change that Fix makes, and any warning.
	Tell func(message string)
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
	inputs, usesCache := w.inputs(j), j.Write == nil
	if usesCache && w.receipt(inputs).Load() != nil && (j.Check || !j.canAddPTX(w)) {
		return nil
	}
	err = j.translate(w)
	if j.Fix && CanFix(err) {
		if err := fix(err, j.Tell); err != nil {
			return err
		}
		return j.Run()
	}
	if err == nil && !j.Check {
		err = j.write(w.chosen)
	}
	if err == nil && usesCache {
		w.receipt(inputs).Store([]byte("done"))
	}
	return err
}

func (j Job) write(targets []*target) error {
	if err := j.addPTX(targets); err != nil {
		return err
	}
	if j.Write == nil {
		j.Write = Save
	}
	for _, t := range targets {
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
// packages that their kernels use. Its error joins every refusal.
func (j Job) translate(w *workspace) error {
	program, err := w.load(j.Dir)
	if err != nil {
		return err
	}
	generates := !j.Check || w.needsLaunchers(program)
	var problems []error
	used := newUsage()
	for i := 0; i < len(w.chosen); i++ {
		problems = append(problems, w.chosen[i].translate(program, used), w.chosen[i].sortQueued(program))
		for _, pkg := range used.packages {
			if generates {
				problems = append(problems, w.choose(pkg))
			}
		}
	}
	if !generates {
		return distinct(errors.Join(problems...))
	}
	for _, t := range w.chosen {
		problems = append(problems, t.place(program.Packages[t.PkgPath], used))
	}
	if err := distinct(errors.Join(problems...)); err != nil || !j.Check {
		return err
	}
	for _, t := range w.chosen {
		problems = append(problems, t.check(program))
	}
	return errors.Join(problems...)
}

// load loads the packages as they will be, since they may call launchers that do not
// exist yet, and their old generated files may no longer build.
func (w *workspace) load(dir string) (_ *translate.Program, err error) {
	overlay, paths := map[string][]byte{}, []string{gpuPath, pmathPath}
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
			return nil, errors.New(`this command and the module's parand differ in version; run "go tool parand-compile", which go.mod pins`)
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

// distinct drops the repeats of kernels that share a helper, and puts the rest in the order of the source.
func distinct(err error) error {
	var kept []error
	seen := map[string]bool{}
	for _, leaf := range leaves(err) {
		if leaf != nil && !seen[leaf.Error()] {
			seen[leaf.Error()], kept = true, append(kept, leaf)
		}
	}
	slices.SortStableFunc(kept, func(a, b error) int { return strings.Compare(sortKey(a), sortKey(b)) })
	return errors.Join(kept...)
}

var position = regexp.MustCompile(`^(.*\.go):(\d+):(\d+): `)

func sortKey(problem error) string {
	if at := position.FindStringSubmatch(problem.Error()); at != nil {
		return fmt.Sprintf("%s:%9s:%9s", at[1], at[2], at[3])
	}
	return ""
}
