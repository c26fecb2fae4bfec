package gpu

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/job/kernelrun"
	"github.com/parand-go/parand/kernel"
)

// ErrStale reports a launcher whose device code no longer matches the program: something that the kernel
// uses has changed, or this version of the library cannot run the code. Run "go tool parand-compile -fix".
var ErrStale = errors.New("the device code is out of date")

// A Program is the device code of one package's kernels. It is for the launchers
// that parand-compile writes; call those.
type Program struct {
	stamp, code string
	files       embed.FS
	tables      []reflect.Value
	onCPU       map[string]func(arguments []any) func(*kernel.Thread)

	mu      sync.Mutex // guards the rest, which the first launches fill
	bundle  *usercode.Bundle
	sources map[string]usercode.Source // by package
	kernels map[string]*checkedKernel
}

// A checkedKernel has been found to match the program's source.
type checkedKernel struct {
	*usercode.Kernel
	lines  []string // as "file.go:17"
	tables []*watchedTable
	// types are those of the last arguments that had the right layout.
	types atomic.Pointer[[]reflect.Type]
}

// NewProgram is for generated code. It returns the program with the given code and stamp, which is
// the code's hash. Its package has the given device files. tables point to the package variables
// that the code treats as constants.
func NewProgram(stamp, code string, files embed.FS, tables ...any) *Program {
	p := &Program{stamp: stamp, code: code, files: files, sources: map[string]usercode.Source{}, kernels: map[string]*checkedKernel{}}
	for _, pointer := range tables {
		p.tables = append(p.tables, reflect.ValueOf(pointer).Elem())
	}
	return p
}

// OnCPU is for generated code. It gives the program the Go of a kernel: bind takes the arguments after the first.
func (p *Program) OnCPU(name string, bind func(arguments []any) func(*kernel.Thread)) *Program {
	if p.onCPU == nil {
		p.onCPU = map[string]func([]any) func(*kernel.Thread){}
	}
	p.onCPU[name] = bind
	return p
}

// Launch is [kernel.Run] on a device, for the named kernel and its arguments after
// the first. It runs on the queue of its buffers, and waits for the threads to finish.
func (p *Program) Launch(d *Device, g *parand.Generator, threads kernel.Range, name string, arguments ...any) error {
	return p.start(d, &call{name: name, g: g, threads: threads, arguments: arguments, waits: true})
}

// Queue is Launch without the wait, for a kernel whose arguments need not be copied back.
// If a thread fails, the next wait for the queue returns the error.
func (p *Program) Queue(d *Device, g *parand.Generator, threads kernel.Range, name string, arguments ...any) error {
	return p.start(d, &call{name: name, g: g, threads: threads, arguments: arguments})
}

func (p *Program) start(d *Device, c *call) (err error) {
	if bind := p.onCPU[c.name]; bind != nil && d.core() != nil && d.core().IsHost {
		return c.runOnCPU(d, bind)
	}
	if c.kernel, err = p.current(c.name, c.arguments); err != nil {
		return err
	}
	return c.runOnGPU(d)
}

// current returns a kernel's device code, unless that is stale.
func (p *Program) current(name string, arguments []any) (*checkedKernel, error) {
	k, err := p.kernel(name)
	if err == nil {
		err = k.checkLayouts(arguments)
	}
	if err != nil {
		return nil, fmt.Errorf("gpu: kernel %s: %w: %w; run go generate, or go tool parand-compile -fix", name, ErrStale, err)
	}
	for _, table := range k.tables {
		if table.hasChanged(k.Kernel) {
			return nil, fmt.Errorf("gpu: kernel %s: %w: the program has changed variable %s, and device code holds its first value; "+
				"pass it as an argument", name, ErrStale, table.Name)
		}
	}
	return k, nil
}

// kernel checks each kernel by itself, so that an edit outdates only the kernels that it affects.
func (p *Program) kernel(name string) (_ *checkedKernel, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if k := p.kernels[name]; k != nil {
		return k, nil
	}
	if p.bundle == nil {
		if p.bundle, err = usercode.Decode(p.code); err != nil {
			return nil, err
		}
	}
	i := slices.IndexFunc(p.bundle.Kernels, func(k usercode.Kernel) bool { return k.Name == name })
	if p.bundle.Stamp != p.stamp || len(p.bundle.Watched) != len(p.tables) || i < 0 {
		return nil, fmt.Errorf("%s was made for another %s", usercode.CodeFile, usercode.GoFile)
	}
	k := &checkedKernel{Kernel: &p.bundle.Kernels[i]}
	build, _ := debug.ReadBuildInfo()
	if err := k.Verify(p.source, build); err != nil {
		return nil, err
	}
	for _, line := range k.Lines {
		if line.Fixed == "" {
			line.Fixed = p.sources[line.Function.Package][line.Function.Name].Position(line.Token)
		}
		k.lines = append(k.lines, line.Fixed)
	}
	for _, table := range k.Tables {
		variable := kernelrun.Table(table.Name.String())
		if i := slices.Index(p.bundle.Watched, table.Name); i >= 0 {
			variable = p.tables[i]
		} else if !variable.IsValid() {
			return nil, fmt.Errorf("the %s of package %s does not list variable %s", usercode.GoFile, table.Name.Package, table.Name.Name)
		}
		k.tables = append(k.tables, &watchedTable{Table: table, variable: variable})
	}
	p.kernels[name] = k
	return k, nil
}

// source takes "" for the kernels' own package.
func (p *Program) source(pkg string) (usercode.Source, error) {
	if source := p.sources[pkg]; source != nil {
		return source, nil
	}
	var files fs.FS = p.files
	if pkg != "" {
		if files = kernelrun.Source(pkg); files == nil {
			return nil, fmt.Errorf("package %s is no longer imported, or has lost its %s", pkg, usercode.GoFile)
		}
	}
	source, err := usercode.ReadSource(files)
	if err == nil {
		p.sources[pkg] = source
	}
	return source, err
}

// checkLayouts catches the types of the library, and of other modules, whose source the program does not have.
func (k *checkedKernel) checkLayouts(arguments []any) error {
	if known := k.types.Load(); known != nil && slices.EqualFunc(*known, arguments, func(t reflect.Type, a any) bool { return t == typeInKernel(a) }) {
		return nil
	}
	if len(arguments) != len(k.Parameters) {
		return fmt.Errorf("it takes %d arguments, and got %d", len(k.Parameters), len(arguments))
	}
	types := make([]reflect.Type, len(arguments))
	for i, argument := range arguments {
		if types[i] = typeInKernel(argument); types[i] == nil || k.Layout(types[i]) != k.Parameters[i].Layout {
			return fmt.Errorf("the layout of parameter %s, a %v, has changed", k.Parameters[i].Name, types[i])
		}
	}
	k.types.Store(&types)
	return nil
}

// typeInKernel returns the type of the parameter for which a launcher passes an argument.
func typeInKernel(argument any) reflect.Type {
	if buffer, ok := argument.(anyBuffer); ok {
		return buffer.sliceType()
	}
	return reflect.TypeOf(argument)
}
