package compile

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/core/wholefile"
)

func (t *target) has(name string) bool {
	_, err := os.Stat(filepath.Join(t.Dir, name))
	return err == nil
}

func (t *target) oldBundle() (*usercode.Bundle, error) {
	old, err := os.ReadFile(filepath.Join(t.Dir, usercode.CodeFile))
	if err != nil {
		return nil, err
	}
	return usercode.Decode(string(old))
}

var (
	embedLine    = regexp.MustCompile(`//go:embed (.*?)\r?\nvar parandSource `)
	embeddedName = regexp.MustCompile(`"[^"]*"|\S+`)
)

// oldEmbedded returns the files that the present GoFile embeds as source.
func (t *target) oldEmbedded() (names []string) {
	old, _ := os.ReadFile(filepath.Join(t.Dir, usercode.GoFile))
	if line := embedLine.FindSubmatch(old); line != nil {
		names = embeddedName.FindAllString(string(line[1]), -1)
	}
	for i, name := range names {
		if unquoted, err := strconv.Unquote(name); err == nil {
			names[i] = unquoted
		}
	}
	return names
}

// files returns the generated files by their paths. Those that the package does not need are nil.
func (t *target) files() (map[string][]byte, error) {
	var code, launchers []byte
	if len(t.kernels) > 0 {
		var err error
		if code, err = t.bundle.Encode(); err != nil {
			return nil, err
		}
		t.bundle.Stamp = usercode.Stamp(string(code))
	}
	if len(t.embedded) > 0 {
		var err error
		if launchers, err = t.goFile(true); err != nil {
			return nil, err
		}
	}
	in := func(name string) string { return filepath.Join(t.Dir, name) }
	return map[string][]byte{in(usercode.CodeFile): code, in(usercode.GoFile): launchers}, nil
}

// Save is the usual Write of a Job.
func Save(path string, content []byte) error {
	if content == nil {
		return os.RemoveAll(path)
	}
	return writeIfChanged(path, content)
}

// writeIfChanged replaces a file whole or not at all.
func writeIfChanged(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return wholefile.WriteBytes(path, content)
}
