// Package nvrtc binds NVIDIA's run-time compiler, which turns CUDA C into PTX.
package nvrtc

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unsafe"

	"github.com/parand-go/parand/internal/backend/dynlib"
)

// A Compiler is the loaded library.
type Compiler struct {
	version, create, compile, destroy dynlib.Func
	logSize, log, ptxSize, ptx        dynlib.Func
	errorString                       func(result int32) string
}

// libraryNames returns what the library may be called, and the folder where conda puts it.
func libraryNames(goos string) (names []string, folder string) {
	if goos == "windows" {
		return []string{"nvrtc64_120_0.dll", "nvrtc64_130_0.dll"}, `DIR\Library\bin\`
	}
	return []string{"libnvrtc.so.12", "libnvrtc.so.13"}, "DIR/lib/"
}

// Open loads the library that PARAND_NVRTC names, or else the system's.
func Open() (*Compiler, error) {
	names, folder := libraryNames(runtime.GOOS)
	installed := folder + names[0]
	if path := os.Getenv("PARAND_NVRTC"); path != "" {
		names = []string{path}
		for _, builtins := range builtinsBeside(path) {
			_, _ = dynlib.Open(builtins) // if it is missing, compiling says so
		}
	}
	library, err := dynlib.Open(names...)
	if err != nil {
		return nil, fmt.Errorf("NVRTC is missing (%w); install it with \"micromamba create -p DIR -c conda-forge cuda-nvrtc=12.9\" "+
			"and set PARAND_NVRTC to %s", err, installed)
	}
	c := new(Compiler)
	var errorString dynlib.Func
	if err := library.Bind(map[string]*dynlib.Func{
		"nvrtcVersion": &c.version, "nvrtcGetErrorString": &errorString,
		"nvrtcCreateProgram": &c.create, "nvrtcCompileProgram": &c.compile, "nvrtcDestroyProgram": &c.destroy,
		"nvrtcGetProgramLogSize": &c.logSize, "nvrtcGetProgramLog": &c.log,
		"nvrtcGetPTXSize": &c.ptxSize, "nvrtcGetPTX": &c.ptx,
	}); err != nil {
		return nil, err
	}
	dynlib.Register(&c.errorString, errorString)
	return c, nil
}

// builtinsBeside returns the DLLs that hold NVRTC's headers. NVRTC asks for its own by the bare
// name, which Windows finds only on the PATH or among the libraries that are already loaded.
func builtinsBeside(nvrtc string) (paths []string) {
	dir := filepath.Dir(nvrtc)
	names, _ := fs.Glob(os.DirFS(dir), "nvrtc-builtins*.dll") // the pattern is well formed
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// Version returns the library's version, such as "12.0".
func (c *Compiler) Version() string {
	var major, minor int32
	c.version.Call(uintptr(unsafe.Pointer(&major)), uintptr(unsafe.Pointer(&minor)))
	return fmt.Sprintf("%d.%d", major, minor)
}

// options ask for IEEE arithmetic exactly as written, and for PTX that runs on
// the oldest GPUs that the compiler knows: Maxwell, or from CUDA 13 Turing.
func (c *Compiler) options() []string {
	architecture := "compute_75"
	if strings.HasPrefix(c.Version(), "12.") {
		architecture = "compute_50"
	}
	return []string{
		"--gpu-architecture=" + architecture, "--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true",
		"--disable-warnings", // translated code has many unused names
	}
}

// Compile returns the PTX for source. name appears in error messages.
func (c *Compiler) Compile(name, source string) (string, error) {
	defer dynlib.GuardSignals()()
	var program uintptr
	if result := c.create.Call(uintptr(unsafe.Pointer(&program)), uintptr(unsafe.Pointer(dynlib.CString(source))),
		uintptr(unsafe.Pointer(dynlib.CString(name))), 0, 0, 0); result != 0 {
		return "", fmt.Errorf("NVRTC: %s: %s", name, c.errorString(result))
	}
	defer func() { c.destroy.Call(uintptr(unsafe.Pointer(&program))) }()

	var pinner runtime.Pinner
	defer pinner.Unpin()
	options := c.options()
	pointers := make([]*byte, len(options))
	for i, option := range options {
		pointers[i] = dynlib.CString(option)
		pinner.Pin(pointers[i])
	}
	if result := c.compile.Call(program, uintptr(len(pointers)), uintptr(unsafe.Pointer(&pointers[0]))); result != 0 {
		log, _ := c.text(program, c.logSize, c.log)
		return "", fmt.Errorf("NVRTC: %s: %s\n%s", name, c.errorString(result), log)
	}
	return c.text(program, c.ptxSize, c.ptx)
}

func (c *Compiler) text(program uintptr, size, get dynlib.Func) (string, error) {
	var n uintptr
	result := size.Call(program, uintptr(unsafe.Pointer(&n)))
	buffer := make([]byte, n+1)
	if result == 0 {
		result = get.Call(program, uintptr(unsafe.Pointer(&buffer[0])))
	}
	if result != 0 {
		return "", fmt.Errorf("NVRTC: %s", c.errorString(result))
	}
	return dynlib.GoString(&buffer[0]), nil
}
