package main

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

func partPath(dir string, worker int) string { return filepath.Join(dir, fmt.Sprint("part-", worker)) }

// save writes a worker's totals whole or not at all.
func (t *totals) save(dir string) error {
	file, err := os.CreateTemp(dir, "unfinished-")
	if err != nil {
		return err
	}
	if err := errors.Join(gob.NewEncoder(file).Encode(t), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), partPath(dir, t.Worker))
}

func load(dir string, worker int) (*totals, error) {
	file, err := os.Open(partPath(dir, worker))
	if err != nil {
		return nil, fmt.Errorf("worker %d has not finished: %w", worker, err)
	}
	t := new(totals)
	return t, errors.Join(gob.NewDecoder(file).Decode(t), file.Close())
}

// merge adds up the totals of all workers.
func merge(dir string) (*totals, error) {
	all, err := load(dir, 0)
	for worker := 1; err == nil && worker < all.Workers; worker++ {
		part, err := load(dir, worker)
		if err != nil {
			return nil, err
		}
		if part.Paths != all.Paths || part.Workers != all.Workers {
			return nil, fmt.Errorf("%s is from another run", partPath(dir, worker))
		}
		all.Pseudo.Merge(&part.Pseudo)
		for i := range all.Sobol {
			all.Sobol[i].Merge(&part.Sobol[i])
		}
	}
	return all, err
}
