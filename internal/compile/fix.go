package compile

import (
	"cmp"
	"errors"
	"go/format"
	"maps"
	"os"
	"slices"

	"github.com/parand-go/parand/internal/translate"
)

// fix applies the edits among problems, and reports whether there were any.
func fix(problems error, fixed func(file string, products int)) (bool, error) {
	edits, products := map[string][]translate.Edit{}, map[string]int{}
	for _, problem := range leaves(problems) {
		if fusion, ok := errors.AsType[*translate.Fusion](problem); ok && len(fusion.Edits) > 0 && !isVersioned(fusion.Package) {
			edits[fusion.Position.Filename] = append(edits[fusion.Position.Filename], fusion.Edits...)
			products[fusion.Position.Filename]++
		}
	}
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		text, err := os.ReadFile(path)
		if err != nil {
			return false, err
		}
		formatted, _ := format.Source(text)
		wasFormatted := slices.Equal(formatted, text)

		// From the end, so that offsets stay good.
		slices.SortStableFunc(edits[path], func(a, b translate.Edit) int { return cmp.Compare(b.Start, a.Start) })
		for _, edit := range edits[path] {
			text = slices.Replace(text, edit.Start, edit.End, []byte(edit.Text)...)
		}
		if formatted, err = format.Source(text); err != nil {
			return false, err
		} else if wasFormatted {
			text = formatted
		}
		if err := writeIfChanged(path, text); err != nil {
			return false, err
		}
		fixed(path, products[path])
	}
	return len(edits) > 0, nil
}
