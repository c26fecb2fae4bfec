package compile

import (
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"os"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/compiler/translate"
)

// fixes are the problems that Job.Fix mends.
type fixes struct {
	fusions map[string][]*translate.Fusion // by file
	calls   map[string][]*translate.Inexact
	moves   []*move
}

// CanFix reports whether Job.Fix mends any of the problems that Run returned.
func CanFix(problems error) bool {
	f := fixesFor(problems)
	return len(f.fusions)+len(f.calls)+len(f.moves) > 0
}

func fixesFor(problems error) fixes {
	f := fixes{fusions: map[string][]*translate.Fusion{}, calls: map[string][]*translate.Inexact{}}
	for _, problem := range leaves(problems) {
		if p, ok := errors.AsType[*translate.Fusion](problem); ok && len(p.Edits) > 0 && isEditable(p.Package) {
			f.fusions[p.Position.Filename] = append(f.fusions[p.Position.Filename], p)
		} else if p, ok := errors.AsType[*translate.Inexact](problem); ok && canCallPmath(p) && isEditable(p.Package) {
			f.calls[p.Position.Filename] = append(f.calls[p.Position.Filename], p)
		} else if m, ok := errors.AsType[*move](problem); ok && isEditable(m.pkg) {
			f.moves = append(f.moves, m)
		}
	}
	return f
}

// fix changes each file at most once, since that outdates the positions in it. The next run finds what is left.
func fix(problems error, tell func(change string)) error {
	f := fixesFor(problems)
	changed := map[string]bool{}
	for _, path := range slices.Concat(sortedKeys(f.calls), sortedKeys(f.fusions)) {
		if changed[path] {
			continue
		}
		if err := f.edit(path, tell); err != nil {
			return err
		}
		changed[path] = true
	}
	for _, m := range f.moves {
		if from := pathOf(m.pkg, m.file); !changed[from] && !changed[m.to] {
			if err := m.apply(); err != nil {
				return err
			}
			changed[from], changed[m.to] = true, true
			tell(fmt.Sprintf("%s: moved %s to %s", from, listNames(m.pieces), m.to))
		}
	}
	return nil
}

func (f fixes) edit(path string, tell func(change string)) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var edits []translate.Edit
	var changes []string
	if calls := f.calls[path]; calls != nil {
		edits, changes = pmathEdits(calls, text), append(changes, fmt.Sprintf("changed %d of its calls from math to pmath", len(calls)))
	}
	if fusions := f.fusions[path]; fusions != nil {
		changes = append(changes, fmt.Sprintf("converted %d of its products", len(fusions)))
		for _, fusion := range fusions {
			edits = append(edits, fusion.Edits...)
		}
	}
	if text, err = edited(text, edits); err == nil {
		err = writeIfChanged(path, text)
	}
	if err == nil {
		tell(path + ": " + strings.Join(changes, ", and "))
	}
	return err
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
