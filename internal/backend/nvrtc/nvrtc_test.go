package nvrtc

import (
	"os"
	"path/filepath"
	"slices"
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
