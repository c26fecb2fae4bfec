package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/backend/nvrtc"
	"github.com/parand-go/parand/internal/backend/ptx"
)

// stampFile has a line for each kernel, so that one is compiled only when its own input changes.
// NVRTC's output is not always the same for the same C.
const stampFile = "ptx.sha256"

// A kernel is all that one PTX file is made from.
type kernel struct {
	fillcode.Source
	shared, recipe string
	isPooled       bool
}

func (k kernel) file() string { return filepath.Join("ptx", k.Name()+".ptx.gz") }

// stamp hashes the C that the kernel reaches, how that is compiled, and the file as it is on disk.
func (k kernel) stamp() string {
	before, reached, after, _ := driver.Reached(k.shared + k.Text)
	file, _ := os.ReadFile(k.file()) // a missing one changes the hash too
	return fmt.Sprintf("%.8x %s\n", sha256.Sum256(append(fmt.Append(nil, k.recipe, k.isPooled, k.Before, before, reached, after), file...)), k.Name())
}

func (k kernel) compile(compiler *nvrtc.Compiler) error {
	code, err := compiler.Compile(k.Name(), k.Before+k.shared+k.Text)
	if err != nil {
		return err
	}
	if k.isPooled {
		code = ptx.PoolDoubles(code)
	}
	code = ptx.ShiftSigns(code)
	if old, err := fillcode.PTX(k.ID); err == nil && old == code { // Go releases compress differently
		return nil
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err = w.Write([]byte(code))
	return errors.Join(err, w.Close(), os.WriteFile(k.file(), zipped.Bytes(), 0o644))
}

func compileChanged(compiler *nvrtc.Compiler, recipe, shared string, sources []fillcode.Source, fills []fillcode.Fill) error {
	old, _ := os.ReadFile(stampFile)
	stale, err := filepath.Glob(filepath.Join("ptx", "*"))
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	stamps := make([]string, len(sources))
	for i, source := range sources {
		isUnpooled := slices.ContainsFunc(fills, func(f fillcode.Fill) bool { return f.Sampler == source.Sampler && f.Unpooled })
		k := kernel{source, shared, recipe, slices.Contains([]string{"philox", "general", "each", "select"}, source.Skeleton) && !isUnpooled}
		stale = slices.DeleteFunc(stale, func(file string) bool { return file == k.file() })
		group.Go(func() (err error) {
			if stamps[i] = k.stamp(); !bytes.Contains(old, []byte(stamps[i])) {
				err = k.compile(compiler)
				stamps[i] = k.stamp()
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, file := range stale {
		err = errors.Join(err, os.Remove(file))
	}
	return errors.Join(err, os.WriteFile(stampFile, []byte(strings.Join(stamps, "")), 0o644))
}
