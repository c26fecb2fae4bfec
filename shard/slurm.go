package shard

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// proc is a variable for tests.
var proc = os.DirFS("/proc")

// isSubmitters reports that a launcher's variables describe the process that submitted this Slurm job.
// sbatch passes its whole environment on, and no variable says for certain that a batch script is no step.
func isSubmitters(l launcher) bool {
	inherited := batchEnvironment()
	has := func(name string) bool { return slices.Contains(inherited, name+"="+os.Getenv(name)) }
	if has(l.rank) && has(l.count) {
		return true
	}
	return (l.rank == "SLURM_PROCID" || l.rank == "PMI_RANK" && os.Getenv("PMI_JOBID") != "") && stepIsElsewhere()
}

var parentLine = regexp.MustCompile(`(?m)^PPid:\s*(\d+)`)

// batchEnvironment returns what the batch script started with, or nil if this is a step or /proc does not tell.
func batchEnvironment() []string {
	read := func(pid, file string) string {
		text, _ := fs.ReadFile(proc, fmt.Sprint(pid, "/", file))
		return string(text)
	}
	task := os.Getenv("SLURM_TASK_PID")
	parent := parentLine.FindStringSubmatch(read(task, "status"))
	if parent == nil || !strings.Contains(read(parent[1], "cmdline"), ".batch]") {
		return nil
	}
	return strings.Split(read(task, "environ"), "\x00")
}

// stepIsElsewhere needs only variables. Slurm makes a batch script the only task on its node, which a
// step with several tasks on its first node contradicts.
func stepIsElsewhere() bool {
	var onFirstNode int
	_, _ = fmt.Sscanf(os.Getenv("SLURM_STEP_TASKS_PER_NODE"), "%d", &onFirstNode) // such as 4(x2),3
	return os.Getenv("SLURM_GTIDS") == "0" && onFirstNode > 1
}
