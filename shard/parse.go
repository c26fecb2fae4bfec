package shard

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// launchers name their variables. MPI comes first, since it may run inside either of the others.
// Slurm sets SLURM_PROCID and SLURM_NTASKS in a batch script too, which is one process; only srun
// sets the count of a step. An array has no count here, since that changes when one task is run again.
var launchers = []struct{ name, rank, count string }{
	{"Open MPI", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
	{"MPICH", "PMI_RANK", "PMI_SIZE"},
	{"srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
	{"a Slurm array", "SLURM_ARRAY_TASK_ID", ""},
	{"a Kubernetes indexed Job", "JOB_COMPLETION_INDEX", ""},
}

// Parse reads "K/N", "auto" or "auto/N". With "auto" the environment gives K, and N too under
// Open MPI, MPICH and srun. A Slurm array, numbered from 0, and a Kubernetes indexed Job need "auto/N".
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
	for i, l := range launchers {
		index, count := os.Getenv(l.rank), os.Getenv(l.count)
		switch {
		case index == "" || l.count != "" && count == "":
		case count == "1" && hasOuter(i): // one process in each task of an array or Job
		case l.count == "" && !isGiven:
			return "", "", fmt.Errorf("%s does not say how many workers there are; write auto/N", l.name)
		case l.count == "":
			return index, given, nil
		case isGiven && given != count:
			return "", "", fmt.Errorf("%s has %s workers", l.name, count)
		default:
			return index, count, nil
		}
	}
	return "", "", errors.New("found no rank from Open MPI, MPICH, Slurm or Kubernetes; write K/N")
}

func hasOuter(inner int) bool {
	for _, l := range launchers[inner+1:] {
		if l.count == "" && os.Getenv(l.rank) != "" {
			return true
		}
	}
	return false
}
