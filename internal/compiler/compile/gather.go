package compile

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/parand-go/parand/internal/compiler/translate"
)

// maxGathered keeps a kernel's shared memory small.
const maxGathered = 4

// gathering returns the C that surrounds a kernel so that each block sums its additions
// to a buffer by itself, where the kernel cannot tell. See PR_GATHER in combine.h.
// buffers has their numbers among the arguments, which follow the thread.
func gathering(program *translate.Program, kernel *types.Func, buffers []int) (before, after string) {
	parameters := kernel.Signature().Params()
	gathered := 0
	for _, i := range buffers {
		element, isNumber := parameters.At(i + 1).Type().Underlying().(*types.Slice).Elem().Underlying().(*types.Basic)
		if !isNumber || gathered == maxGathered || !program.OnlyAddsTo(kernel, i+1) {
			continue
		}
		apart := []string{"1"}
		for _, other := range buffers {
			if other != i {
				apart = append(apart, fmt.Sprintf("PR_APART(a%d, a%d)", i, other))
			}
		}
		before += fmt.Sprintf("\tPR_GATHER(a%d, pr_u%d, %s)\n", i, 8*translate.Sizeof(element), strings.Join(apart, " && "))
		after += fmt.Sprintf("\tPR_DELIVER(a%d)\n", i)
		gathered++
	}
	return before, after
}
