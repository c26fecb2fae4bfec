// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// InPlace reports whether path is a device, a pipe or an open descriptor such as
// /dev/stdout, which are written directly.
func InPlace(path string) bool {
	if _, descriptor := followLinks(path); descriptor {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// Write has write produce the file at path. Unless it is written in place, it
// appears whole or not at all, and on any error an existing file stays as it was.
func Write(path string, write func(io.Writer) error) error {
	if InPlace(path) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return cmp.Or(write(file), file.Close())
	}
	file, _ := followLinks(path)
	err := replace(file, write)
	// Name the user's file, not the temporary one.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("write %s: %w", path, pathErr.Err)
	}
	return err
}

// WriteBytes is Write for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func replace(path string, write func(io.Writer) error) (err error) {
	mode, existed, err := writableMode(path)
	if err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(path), ".parand-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_, _ = file.Close(), os.Remove(temporary) // err is the one worth telling
		}
	}()
	if existed {
		if err := file.Chmod(mode); err != nil { // in spite of the umask
			return err
		}
	}
	if err := write(file); err != nil {
		return err
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// writableMode returns the permissions for a file that replaces path. Renaming
// would get round a write protection, so it tries that first.
func writableMode(path string) (mode fs.FileMode, exists bool, err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return 0o666, false, nil
	} else if err != nil {
		return 0, false, err
	}
	info, err := file.Stat()
	if err := cmp.Or(err, file.Close()); err != nil {
		return 0, false, err
	}
	return info.Mode().Perm(), true, nil
}

var descriptorFolder = regexp.MustCompile(`^(/dev|/proc/.*)/fd$`)

// followLinks returns the file that path leads to, which need not exist, or stops
// at an open descriptor. It resolves folders before anything cleans the path,
// since ".." after a link does not undo it.
func followLinks(path string) (file string, descriptor bool) {
	const maxLinks = 40
	for range maxLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(cmp.Or(dir, "."))
		if err != nil {
			break
		}
		if path = filepath.Join(dir, name); descriptorFolder.MatchString(dir) {
			return path, true
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = dir + string(filepath.Separator) + target
		}
	}
	return path, false
}
