// Package nvrtc binds NVIDIA's run-time compiler, which turns CUDA C into PTX.
package nvrtc

import (
	"errors"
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

// ErrNotInstalled reports that there is no NVRTC for users' kernels.
var ErrNotInstalled = errors.New("NVRTC 12.9 or later is not installed")

// HowToInstall completes a message about a missing NVRTC.
func HowToInstall() string {
	names, folder := libraryNames(runtime.GOOS)
	return `run "micromamba create -p DIR -c conda-forge cuda-nvrtc=12.9" and set PARAND_NVRTC to ` + folder + names[0]
}

// OpenForUsers loads the library that PARAND_NVRTC names, or else the system's. It refuses versions before
// 12.9: those that were tried gave a wrong result for a valid kernel, and no rewrite is known to prevent it.
func OpenForUsers() (*Compiler, error) {
	if path := os.Getenv("PARAND_NVRTC"); path != "" {
		c, err := Open(path)
		if err != nil {
			return nil, fmt.Errorf("PARAND_NVRTC: %w; %s", err, HowToInstall())
		}
		return c.unlessTooOld()
	}
	names, _ := libraryNames(runtime.GOOS)
	missing := fmt.Errorf("%w; %s", ErrNotInstalled, HowToInstall())
	for _, name := range names {
		if c, err := Open(name); err == nil {
			if c, missing = c.unlessTooOld(); missing == nil {
				return c, nil
			}
		}
	}
	return nil, missing
}

func (c *Compiler) unlessTooOld() (*Compiler, error) {
	if major, minor := c.numbers(); 100*major+minor < 1209 {
		return nil, fmt.Errorf("%w, and %s can give wrong results; %s", ErrNotInstalled, c.Version(), HowToInstall())
	}
	return c, nil
}

// Open loads a library of any version.
func Open(path string) (*Compiler, error) {
	for _, builtins := range builtinsBeside(path) {
		_, _ = dynlib.Open(builtins) // if it is missing, compiling says so
	}
	library, err := dynlib.Open(path)
	if err != nil {
		return nil, err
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
	if nvrtc == filepath.Base(nvrtc) { // the system searches for both
		return nil
	}
	names, _ := fs.Glob(os.DirFS(dir), "nvrtc-builtins*.dll") // the pattern is well formed
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

func (c *Compiler) numbers() (major, minor int32) {
	c.version.Call(uintptr(unsafe.Pointer(&major)), uintptr(unsafe.Pointer(&minor)))
	return major, minor
}

// Version returns the library's version, such as "12.0".
func (c *Compiler) Version() string {
	major, minor := c.numbers()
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
