package nvrtc

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestBuiltinsAreFoundBesideTheLibrary(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "CUDA [12]")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"nvrtc64_120_0.dll", "nvrtc-builtins64_120.dll", "nvrtc-builtins_static.lib", "libnvrtc-builtins.so.12.0"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := builtinsBeside(filepath.Join(dir, "nvrtc64_120_0.dll")), []string{filepath.Join(dir, "nvrtc-builtins64_120.dll")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUsersKernelsRefuseAnOldVersion(t *testing.T) {
	old := os.Getenv("PARAND_FILL_NVRTC")
	if old == "" && os.Getenv("CI") == "" {
		t.Skip("needs NVRTC 12.0 in PARAND_FILL_NVRTC")
	}
	t.Setenv("PARAND_NVRTC", old)
	if _, err := OpenForUsers(); !errors.Is(err, ErrNotInstalled) || !strings.Contains(err.Error(), "12.0 can give wrong results") {
		t.Errorf("error %v", err)
	}
	t.Setenv("PARAND_NVRTC", "no-such-library")
	if _, err := OpenForUsers(); err == nil || errors.Is(err, ErrNotInstalled) {
		t.Errorf("a wrong path has error %v, want one that stops the command", err)
	}
}
