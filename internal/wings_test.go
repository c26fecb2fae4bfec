package internal_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// wings lists the folders from the lowest. Code in one may import only those before it. CONTRIBUTING.md has their jobs.
var wings = []string{
	"internal/core", "internal/numeric", "internal/sequence", "internal/job", "internal/backend", "internal/compiler",
	"curand/internal", "internal/catalog", "internal/conformance", "internal/cli", "internal/testing", "internal/tools",
}

func height(path string) int {
	return slices.IndexFunc(wings, func(wing string) bool { return strings.HasPrefix(path+"/", "github.com/parand-go/parand/"+wing+"/") })
}

func TestEveryFolderIsAWing(t *testing.T) {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains(wings, "internal/"+entry.Name()) {
			t.Errorf("internal/%s belongs in one of %v", entry.Name(), wings)
		}
	}
}

// A wing may import a public package, but must not reach a higher wing through it.
func TestWingsImportOnlyDownwards(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}, "./...", "../curand/internal/...")
	if err != nil || len(all) < len(wings) {
		t.Fatal(len(all), err)
	}
	for _, pkg := range all {
		for reached := range packages.Postorder([]*packages.Package{pkg}) {
			if height(reached.PkgPath) > height(pkg.PkgPath) {
				t.Errorf("%s depends on %s, in a higher wing", pkg.PkgPath, reached.PkgPath)
			}
		}
	}
}
