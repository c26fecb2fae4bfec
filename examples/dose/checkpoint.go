package main

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// save replaces the file whole or not at all, so that a kill cannot spoil it.
func (r *run) save(path string) error {
	file, err := os.Create(path + ".unfinished")
	if err != nil {
		return err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(r), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// resume loads the checkpoint, if there is one.
func (r *run) resume(path string) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var saved run
	if err := errors.Join(gob.NewDecoder(file).Decode(&saved), file.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if saved.Medium != r.Medium || saved.Left.End != r.Left.End {
		return fmt.Errorf("%s is from a run with other flags", path)
	}
	*r = saved
	return nil
}
