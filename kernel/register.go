package kernel

import (
	"embed"
	"reflect"

	"github.com/parand-go/parand/internal/job/kernelrun"
)

// RegisterSource is for generated code. It tells launchers what device files a package was built
// from, so that they can refuse device code that is out of date.
func RegisterSource(path string, files embed.FS) { kernelrun.RegisterSource(path, files) }

// RegisterTable is for generated code. It lets launchers see whether the program
// has changed a package variable of which device code has a copy.
func RegisterTable[T any](name string, variable *T) {
	kernelrun.RegisterTable(name, reflect.ValueOf(variable).Elem())
}
