package gpu

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/bundle"
	"github.com/parand-go/parand/internal/launch"
	"github.com/parand-go/parand/kernel"
)

// ErrStale reports a launcher whose device code was made from other source, or for
// another version of this library. Run "go tool parand compile".
var ErrStale = errors.New("the device code is out of date")

// A Program is the device code of one package's kernels. It is for the launchers
// that "parand compile" writes; call those.
type Program struct {
	open   func() (*program, error)
	tables []watchedTable
}

// A program has been found to match its source.
type program struct {
	*bundle.Bundle
	sources []bundle.Source
}

// NewProgram returns the program with the given stamp and code, in a package with the given
// files. tables point to the variables that the code takes for constants.
func NewProgram(stamp, code string, files embed.FS, tables ...any) *Program {
	return &Program{tables: watch(tables), open: sync.OnceValues(func() (*program, error) {
		b, err := bundle.Decode(strings.NewReader(code))
		if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", bundle.CodeFile, err)
		}
		build, _ := debug.ReadBuildInfo()
		sources, err := b.Verify(stamp, func(path string) fs.FS {
			if path == b.Packages[0].Path {
				return files
			}
			return launch.Source(path)
		}, build)
		return &program{b, sources}, err
	})}
}

// Launch is [kernel.Run] on a device, for the named kernel and its arguments after
// the first. It runs on the queue of its buffers, and waits for the threads to finish.
func (p *Program) Launch(d *Device, g *parand.Generator, threads kernel.Range, name string, arguments ...any) error {
	c, err := p.call(name, arguments)
	if err != nil {
		return fmt.Errorf("gpu: kernel %s: %w: %w; run go generate, or go tool parand compile", name, ErrStale, err)
	}
	for _, table := range p.tables {
		if table.hasChanged() {
			return fmt.Errorf("gpu: kernel %s: a package variable of type %v has changed since the program started, and device code "+
				"holds its first value; pass it as an argument", name, table.variable.Type())
		}
	}
	return launch.Seeded(g, threads.Start, threads.End, func(seed uint64) error { return c.run(d, seed, threads) })
}

func (p *Program) call(name string, arguments []any) (*call, error) {
	opened, err := p.open()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(opened.Kernels, func(k bundle.Kernel) bool { return k.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("%s lacks it", bundle.CodeFile)
	}
	k := &opened.Kernels[i]
	if !slices.EqualFunc(k.Parameters, arguments, func(p bundle.Parameter, a any) bool { return p.Size == referredSize(a) }) {
		return nil, errors.New("its parameters have changed")
	}
	return &call{opened, k, arguments}, nil
}
