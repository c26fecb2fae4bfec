package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// InPlace reports whether path is a device, a pipe or this process's standard
// output, which are written directly.
func InPlace(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	stdout, err := os.Stdout.Stat()
	return !info.Mode().IsRegular() || err == nil && os.SameFile(info, stdout)
}

// ToFile has write produce the file at path. Unless it is written in place, it
// appears whole or not at all, and on any error an existing file stays as it was.
func ToFile(path string, write func(io.Writer) error) error {
	if InPlace(path) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return firstError(write(file), file.Close())
	}
	err := replace(followLinks(path), write)
	// Name the user's file, not the temporary one.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("write %s: %w", path, pathErr.Err)
	}
	return err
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
	if err := firstError(file.Sync(), file.Close()); err != nil {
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
	if err := firstError(err, file.Close()); err != nil {
		return 0, false, err
	}
	return info.Mode().Perm(), true, nil
}

// followLinks returns the file that path leads to, which need not exist.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

func firstError(first, second error) error {
	if first != nil {
		return first
	}
	return second
}
