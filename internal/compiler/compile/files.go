package compile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/cli/output"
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
	return usercode.Decode(bytes.NewReader(old))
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

// write brings the generated files up to date, and removes those that the package no longer needs.
func (t *target) write() error {
	code, launchers := filepath.Join(t.Dir, usercode.CodeFile), filepath.Join(t.Dir, usercode.GoFile)
	if len(t.embedded) == 0 {
		return errors.Join(os.RemoveAll(code), os.RemoveAll(launchers))
	}
	if err := t.writeCode(code); err != nil {
		return err
	}
	text, err := t.goFile(true)
	if err != nil {
		return err
	}
	return writeIfChanged(launchers, text)
}

// writeCode sets the stamp. It leaves an up-to-date file alone, since Go releases
// compress differently.
func (t *target) writeCode(path string) error {
	if len(t.kernels) == 0 {
		return os.RemoveAll(path)
	}
	code, err := t.bundle.Encode()
	if err != nil {
		return err
	}
	decoded, err := usercode.Decode(bytes.NewReader(code))
	if err != nil {
		return err
	}
	t.bundle.Stamp = decoded.Stamp
	if before, err := t.oldBundle(); err == nil && before.Stamp == decoded.Stamp {
		return nil
	}
	return writeIfChanged(path, code)
}

// writeIfChanged replaces a file whole or not at all.
func writeIfChanged(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	return output.ToFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
