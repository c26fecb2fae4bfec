package compile

import (
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"os"
	"slices"

	"github.com/parand-go/parand/internal/compiler/translate"
)

// CanFix reports whether Job.Fix mends any of the problems that Run returned.
func CanFix(problems error) bool {
	fusions, moves := fixesFor(problems)
	return len(fusions)+len(moves) > 0
}

// fixesFor returns the products to convert, by file, and the declarations to move.
func fixesFor(problems error) (fusions map[string][]*translate.Fusion, moves []*move) {
	fusions = map[string][]*translate.Fusion{}
	for _, problem := range leaves(problems) {
		if f, ok := errors.AsType[*translate.Fusion](problem); ok && len(f.Edits) > 0 && isEditable(f.Package) {
			fusions[f.Position.Filename] = append(fusions[f.Position.Filename], f)
		} else if m, ok := errors.AsType[*move](problem); ok && isEditable(m.pkg) {
			moves = append(moves, m)
		}
	}
	return fusions, moves
}

// fix changes each file at most once, since that outdates the positions in it. The next run finds what is left.
func fix(problems error, fixed func(change string)) error {
	fusions, moves := fixesFor(problems)
	changed := map[string]bool{}
	for _, path := range sortedKeys(fusions) {
		if err := convert(path, fusions[path]); err != nil {
			return err
		}
		changed[path] = true
		fixed(fmt.Sprintf("%s: converted %d of its products", path, len(fusions[path])))
	}
	for _, m := range moves {
		if from := pathOf(m.pkg, m.file); !changed[from] && !changed[m.to] {
			if err := m.apply(); err != nil {
				return err
			}
			changed[from], changed[m.to] = true, true
			fixed(fmt.Sprintf("%s: moved %s to %s", from, listNames(m.pieces), m.to))
		}
	}
	return nil
}

func convert(path string, fusions []*translate.Fusion) error {
	var edits []translate.Edit
	for _, f := range fusions {
		edits = append(edits, f.Edits...)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if text, err = edited(text, edits); err != nil {
		return err
	}
	return writeIfChanged(path, text)
}

// edited formats the result only if the text was formatted.
func edited(text []byte, edits []translate.Edit) ([]byte, error) {
	formatted, _ := format.Source(text)
	wasFormatted := slices.Equal(formatted, text)

	// From the end, so that offsets stay good.
	slices.SortStableFunc(edits, func(a, b translate.Edit) int { return cmp.Compare(b.Start, a.Start) })
	for _, edit := range edits {
		text = slices.Concat(text[:edit.Start], []byte(edit.Text), text[edit.End:])
	}
	formatted, err := format.Source(text)
	if wasFormatted {
		return formatted, err
	}
	return text, err
}
