package kernel

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"runtime"
	"strings"
)

// explain describes a panic, while the thread's calls are still on the stack.
func explain(value any, thread uint64) *Error {
	e := &Error{Thread: thread}
	switch value := value.(type) {
	case nil:
		e.Err = errors.New("runtime.Goexit was called")
	case error:
		e.Err = value
	default:
		e.Err = fmt.Errorf("%v", value)
	}

	notUsers := regexp.MustCompile(`^(runtime|math|math/bits|slices|cmp|sync|internal/.*|github.com/parand-go/parand/(dist|engine|gpu|kernel|pmath|qmc|sample|internal/[\w/]+))\.`)
	closure := regexp.MustCompile(`\.func\d+`)
	var calls [256]uintptr
	frames := runtime.CallersFrames(calls[:runtime.Callers(1, calls[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); notUsers.MatchString(frame.Function) {
			continue
		}
		if e.Line == "" {
			e.Line = fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
		// The kernel is the outermost function that has a name.
		if _, name, _ := strings.Cut(path.Base(frame.Function), "."); e.Kernel == "" || !closure.MatchString(name) {
			e.Kernel = name
		}
	}
	return e
}
