// Command genlaunchers is parand-compile for a fixture whose device code is too large to keep.
// It leaves the file of code without kernels, and the tests make the code themselves.
package main

import (
	"log"
	"path/filepath"
	"regexp"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/compile"
)

var stamp = regexp.MustCompile(`NewProgram\("\w+"`)

func main() {
	job := compile.Job{Dir: ".", Patterns: []string{"."}, PTX: func(_, _ string) (string, error) { return "", nil }}
	job.Write = func(path string, content []byte) error {
		if content != nil && filepath.Base(path) == usercode.CodeFile {
			content, _ = (&usercode.Bundle{Version: usercode.Version{ABI: usercode.ABI, Revision: usercode.Revision}}).Encode() // which has nothing to fail on
		}
		if stamp.Match(content) { // it would change with every change of the library
			content = stamp.ReplaceAll(content, []byte(`NewProgram(""`))
		}
		return compile.Save(path, content)
	}
	if err := job.Run(); err != nil {
		log.Fatal("genlaunchers: ", err)
	}
}
