package driver

import (
	"iter"
	"strings"
)

// A declaration is a type, a table or a function of translated Go.
type declaration struct {
	text    string
	reached bool
}

// Reached splits a kernel's C around its translated part. It drops the translated declarations that
// the rest of the C does not use, directly or indirectly.
func Reached(c string) (before string, declarations []string, after string, found bool) {
	before, rest, _ := strings.Cut(c, StartOfGo)
	translated, after, found := strings.Cut(rest, EndOfGo)
	if !found {
		return "", nil, "", false
	}
	all, byName := declarationsIn(translated)
	for pending := []string{after}; len(pending) > 0; pending = pending[1:] {
		for name := range Identifiers(pending[0]) {
			if d := byName[name]; d != nil && !d.reached {
				d.reached, pending = true, append(pending, d.text)
			}
		}
	}
	for _, d := range all {
		if d.reached {
			declarations = append(declarations, d.text)
		}
	}
	return before, declarations, after, true
}

func declarationsIn(translated string) (all []*declaration, byName map[string]*declaration) {
	byName = map[string]*declaration{}
	for translated != "" {
		line, _, _ := strings.Cut(translated, "\n")
		end, head := len(line)+1, ""
		switch {
		case strings.HasPrefix(line, "PR_FUNC"):
			end = strings.Index(translated, "\n}\n") + 3
			head, _, _ = strings.Cut(line, "(")
		case strings.HasPrefix(line, "PR_DEFINE_TABLE"):
			head = strings.SplitN(line, ",", 3)[1]
		case strings.HasPrefix(line, "typedef"):
			head = strings.TrimSuffix(line, ";")
		case line != "": // a check of the type before
			all[len(all)-1].text += line + "\n"
		}
		if head != "" {
			d := &declaration{text: translated[:end]}
			all, byName[head[strings.LastIndexAny(head, " *")+1:]] = append(all, d), d
		}
		translated = translated[end:]
	}
	return all, byName
}

// Identifiers returns the names and numbers in C.
func Identifiers(c string) iter.Seq[string] {
	return strings.FieldsFuncSeq(c, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}
