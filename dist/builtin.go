package dist

import (
	"fmt"
	"strings"

	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/core/hidden"
)

// builtin is the part that all distributions of this package share. D is the one
// that embeds it.
//
// Each has one or more samplers: structs of numbers and tables with a method
// sample, which takes a uint32, a uint64 or two of those. That method is the
// definition of the values. GPU kernels are translated from it, and the vector
// routines must equal it.
//
// One that needs no table of its own has a method init, which checks the parameters
// and sets the samplers. That runs in kernels and in the C header too.
type builtin[D any] struct {
	infoPart
	words int
	call  *call
}

type (
	info     = distinfo.Info
	infoPart = hidden.Part[info]
)

// Words returns how many words make one value.
func (b *builtin[D]) Words() int { return b.words }

// String returns the name and the parameters, as the command line spells them.
func (b *builtin[D]) String() string {
	if b.call == nil {
		return fmt.Sprintf("%T without parameters", *new(D))
	}
	return fmt.Sprintf(b.call.format, b.call.parameters...)
}

func (b *builtin[D]) complete(h info, words int, c *call) {
	b.infoPart, b.words, b.call = hidden.New(h), words, c
}

// A call is formatted only when it is printed, which keeps constructors cheap.
type call struct {
	format     string
	parameters []any
}

// unfinished is a distribution whose samplers are set.
type unfinished interface {
	Words() int
	wordsToDraw() int
	// traits picks the sampler for the parameters, and says what else other packages may count on.
	traits() info
	complete(h info, words int, c *call)
}

// finish ends every constructor. Unless there is an error, it completes d, which prints as the format says.
func finish[D unfinished](d D, err error, format string, parameters ...any) (none D, _ error) {
	if err != nil {
		return none, err
	}
	h := d.traits()
	h.Owner = d
	if l, ok := any(d).(interface{ preparer() distinfo.Preparer }); ok {
		h.Inverse = l.preparer()
	}
	d.complete(h, d.wordsToDraw(), &call{format, parameters})
	return d, nil
}

// listed spells a parameter that is a list. It cuts a long one short, since constructors keep none.
func listed[T Number](list []T) string {
	const most = 16
	var items []string
	for _, x := range list[:min(len(list), most)] {
		items = append(items, fmt.Sprint(x))
	}
	if len(list) > most {
		items = append(items, fmt.Sprintf("…(%d in all)", len(list)))
	}
	return strings.Join(items, ",")
}
