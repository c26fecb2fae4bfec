package usercode

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"slices"
)

// A Source is the declarations in a package's device files, by name.
type Source map[string]Text

// A Text is one declaration, without its comments and its layout on the page.
type Text struct {
	Digest  string
	file    string
	imports []string // of the file
	tokens  []scanned
}

type scanned struct {
	text         string
	offset, line int
}

// ReadSource reads the device files among files.
func ReadSource(files fs.FS) (Source, error) {
	entries, err := fs.ReadDir(files, ".")
	source := Source{}
	for _, entry := range entries {
		if name := entry.Name(); err == nil && IsDeviceName(name) {
			var text []byte
			if text, err = fs.ReadFile(files, name); err == nil {
				err = source.Add(name, text)
			}
		}
	}
	return source, err
}

// Add adds the declarations of a file, if it is a device file.
func (s Source) Add(name string, text []byte) error {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil || !IsDeviceFile(name, file) {
		return err
	}
	var imports []string
	for _, spec := range file.Imports {
		imports = append(imports, ImportKey(spec))
	}
	tokens := scan(text)
	at := func(pos token.Pos) int { return firstFrom(tokens, fset.File(file.Package).Offset(pos)) }
	within := func(n ast.Node) []scanned { return tokens[at(n.Pos()):at(n.End())] }
	for _, d := range DeclaredIn(file) {
		hashed := []byte(d.kind)
		for _, part := range d.Parts {
			hashed = append(hashed, '\n')
			for _, t := range within(part) {
				hashed = fmt.Appendf(hashed, "%d %s", len(t.text), t.text)
			}
		}
		s[d.Name] = Text{Digest(hashed), name, imports, within(d.Parts[0])}
	}
	return nil
}

// scan leaves out comments, and the separators that come and go with line breaks.
func scan(text []byte) (tokens []scanned) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, text, nil, 0)
	for {
		pos, kind, literal := s.Scan()
		switch last := len(tokens) - 1; kind {
		case token.EOF:
			return tokens
		case token.SEMICOLON:
			literal = ";"
		case token.RPAREN, token.RBRACE:
			if tokens[last].text == ";" || tokens[last].text == "," {
				tokens = tokens[:last]
			}
		}
		tokens = append(tokens, scanned{cmp.Or(literal, kind.String()), file.Offset(pos), file.PositionFor(pos, false).Line})
	}
}

func firstFrom(tokens []scanned, offset int) int {
	i, _ := slices.BinarySearchFunc(tokens, offset, func(t scanned, offset int) int { return cmp.Compare(t.offset, offset) })
	return i
}

// TokenAt returns the Token of a Line, for an offset in the file.
func (t Text) TokenAt(offset int) int { return min(firstFrom(t.tokens, offset), len(t.tokens)-1) }

// Position returns the place of a token as "file.go:17".
func (t Text) Position(token int) string { return fmt.Sprintf("%s:%d", t.file, t.tokens[token].line) }
