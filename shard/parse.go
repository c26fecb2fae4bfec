package shard

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A launcher names its variables. An array or Job has no count, since that changes when one task is run again.
type launcher struct{ name, rank, count string }

// launchers has MPI first, since it may run inside any of the others. Slurm sets SLURM_PROCID
// and SLURM_NTASKS in a batch script too, which is one process; only srun sets the count of a step.
var launchers = []launcher{
	{"Open MPI", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
	{"MPICH", "PMI_RANK", "PMI_SIZE"},
	{"srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
	{"a Slurm array", "SLURM_ARRAY_TASK_ID", ""},
	{"a Kubernetes indexed Job", "JOB_COMPLETION_INDEX", ""},
}

// Parse reads "K/N", "auto" or "auto/N". K is the worker's number, from 0, and N is the number of
// workers.
//
// With "auto", both come from the environment of Open MPI, MPICH or srun. A Slurm array, numbered
// from 0, and a Kubernetes indexed Job give only K, and so need "auto/N". It is an error if one
// task of an array or Job has several workers, since K could be the task's number or the worker's
// rank.
func Parse(text string) (Shard, error) {
	index, count, hasCount := strings.Cut(text, "/")
	if index == "auto" {
		var err error
		if index, count, err = fromLauncher(count, hasCount); err != nil {
			return Shard{}, fmt.Errorf("shard: %s: %w", text, err)
		}
		text = index + "/" + count
	}
	k, err1 := strconv.Atoi(index)
	n, err2 := strconv.Atoi(count)
	if err1 != nil || err2 != nil {
		return Shard{}, fmt.Errorf("shard: %q, want K/N, auto or auto/N", text)
	}
	return New(k, n)
}

func fromLauncher(given string, isGiven bool) (index, count string, err error) {
	active := slices.DeleteFunc(slices.Clone(launchers), func(l launcher) bool {
		return os.Getenv(l.rank) == "" || l.count != "" && (os.Getenv(l.count) == "" || isSubmitters(l))
	})
	if len(active) == 0 {
		return "", "", errors.New("found no rank from Open MPI, MPICH, Slurm or Kubernetes; write K/N")
	}
	l := active[0]
	if i := slices.IndexFunc(active, func(l launcher) bool { return l.count == "" }); i > 0 {
		if outer := active[i]; os.Getenv(l.count) != "1" {
			return "", "", fmt.Errorf("%s has %s workers inside one task of %s; write K/N, with K from $%s and $%s",
				l.name, os.Getenv(l.count), outer.name, outer.rank, l.rank)
		}
		l = active[i]
	}
	switch index, count = os.Getenv(l.rank), os.Getenv(l.count); {
	case l.count == "" && !isGiven:
		return "", "", fmt.Errorf("%s does not say how many workers there are; write auto/N", l.name)
	case l.count == "":
		return index, given, nil
	case isGiven && given != count:
		return "", "", fmt.Errorf("%s has %s workers", l.name, count)
	}
	return index, count, nil
}
