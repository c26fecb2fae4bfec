package report

import (
	"fmt"
	"strings"

	"github.com/parand-go/parand/internal/catalog"
)

// Thousand stands for that list of weights in a call.
const Thousand = "1,…,1000"

// Build takes a type, then a call as on the command line.
func Build(call string) catalog.Distribution {
	list := "1"
	for i := 2; i <= 1000; i++ {
		list += fmt.Sprint(",", i)
	}
	fields := strings.Fields(strings.Replace(call, Thousand, list, 1))
	return Must(catalog.Build(fields[1:], fields[0]))
}
