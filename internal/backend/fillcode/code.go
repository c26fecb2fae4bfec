package fillcode

import (
	"compress/gzip"
	"embed"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/parand-go/parand/internal/backend/driver"
)

//go:embed ptx skeletons translated.h
var files embed.FS

// sharedWords returns the memory that a kernel's threads share, which OpenCL's entry point declares.
func sharedWords(id ID) int {
	if id.Local {
		return LocalBytes / 4
	}
	return map[string]int{"twister": 2048 + 34 + 624, "select": Octaves}[id.Skeleton]
}

// Code returns a kernel as drivers take it.
func Code(id ID) *driver.Code {
	code := &driver.Code{
		Entry: id.Name(), KeepCache: id.Skeleton == "segments",
		PTX: func() (string, error) { return PTX(id) }, C: func() (driver.Source, error) { return sourceOf(id) },
	}
	if id.Staged {
		code.MaxSharedBytes = StageBytes
	}
	return code
}

// PTX returns the compiled code of a kernel.
func PTX(id ID) (string, error) {
	file, err := files.Open("ptx/" + id.Name() + ".ptx.gz")
	if err != nil {
		return "", err
	}
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return "", err
	}
	ptx, err := io.ReadAll(unzipped)
	return string(ptx), err
}

// portable holds all but the kernels of package curand, which are only for CUDA.
var portable = sync.OnceValues(func() (shared string, all *collector) {
	all = &collector{files: files}
	return all.collect(Fills, Engines, nil), all
})

func sourceOf(id ID) (driver.Source, error) {
	shared, all := portable()
	i := slices.IndexFunc(all.sources, func(s Source) bool { return s.ID == id })
	if i < 0 {
		return driver.Source{}, fmt.Errorf("kernel %s is only for CUDA", id.Name())
	}
	return driver.Source{Text: shared + all.sources[i].Text, Parameters: all.sources[i].Parameters, SharedWords: sharedWords(id)}, all.err
}
