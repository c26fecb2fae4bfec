package translate

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A Table is a package variable that never changes, or an array behind one of its slices.
type Table struct {
	Variable          types.Object
	Name, Type, Value string // in C
	Definition        string
}

// table returns a pointer to a package variable.
func (f *function) table(global *ssa.Global) string {
	u, pointer := f.unit, f.typeName(global.Type())
	if u.ShareTables && global.Pkg.Pkg.Path() == Module+"/internal/numeric/tables" {
		if !slices.Contains(u.Shared, global.Name()) {
			u.Shared = append(u.Shared, global.Name())
		}
		f.usesContext = true
		return fmt.Sprintf("((%s)c->tables[%d])", pointer, slices.Index(u.Shared, global.Name()))
	}
	if u.globals[global] == "" {
		value, info := f.initializer(global)
		w := tableWriter{f, global, info}
		u.globals[global] = w.define(pointee(global.Type()), w.value(pointee(global.Type()), value))
	}
	f.usesContext = f.usesContext || u.ShareTables // OpenCL finds every table there
	return fmt.Sprintf("((%s)&PR_TABLE(%s))", pointer, u.globals[global])
}

// initializer returns the expression that a package variable always has, or nil for zero.
func (f *function) initializer(global *ssa.Global) (ast.Expr, *types.Info) {
	program := f.unit.program
	if program.Origin(global.Pkg.Pkg) != Library {
		if change := program.mayChange(global); change != nil {
			f.refuse("package variable %s is not a constant table, since %s may change it; pass it as an argument",
				global.Name(), program.Fset.Position(positionOf(change)))
		}
	}
	value, info := program.Initializer(global.Object())
	if value != nil {
		return value, info
	}
	if isSlice(pointee(global.Type())) { // go:embed may set it
		f.refuse("package variable %s is not set by a literal; pass it as an argument", global.Name())
	}
	return nil, info
}

// Initializer returns the expression that a package variable starts with, or nil for zero.
func (p *Program) Initializer(variable types.Object) (ast.Expr, *types.Info) {
	info := p.Packages[variable.Pkg().Path()].TypesInfo
	for _, initializer := range info.InitOrder {
		if slices.Contains(initializer.Lhs, variable.(*types.Var)) {
			return initializer.Rhs, info
		}
	}
	return nil, info
}

// A tableWriter turns the literal of one package variable into C.
type tableWriter struct {
	*function
	global *ssa.Global
	info   *types.Info
}

func (w tableWriter) define(t types.Type, value string) string {
	table := Table{Variable: w.global.Object(), Name: w.unit.uniqueName(w.global.String()), Type: w.typeName(t), Value: value}
	table.Definition = fmt.Sprintf("PR_DEFINE_TABLE(%s, %s, %s)\n", table.Type, table.Name, value)
	w.unit.Tables = append(w.unit.Tables, table)
	return table.Name
}

// value returns an initializer for e, which is nil for zero.
func (w tableWriter) value(t types.Type, e ast.Expr) string {
	name, known := w.typeName(t), w.info.Types[e]
	composite, _ := ast.Unparen(e).(*ast.CompositeLit)
	switch zero := e == nil || known.IsNil() || isEmpty(t); {
	case zero && (basicInfo(t) != 0 || isPointer(t)):
		return "0"
	case zero:
		return "PR_ZERO"
	case known.Value != nil:
		return literal(known.Value, name)
	case composite == nil || isPointer(t):
		w.refuse("package variable %s is not a constant table, since %s is no constant; pass it as an argument", w.global.Name(), types.ExprString(e))
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		return w.fields(s, composite)
	}
	var elements []string
	for _, element := range Elements(composite, w.info) {
		elements = append(elements, w.value(pointee(t), element))
	}
	n := len(elements)
	if n == 0 { // C has no empty lists
		elements = append(elements, w.value(pointee(t), nil))
	}
	if !isSlice(t) {
		return "{{" + strings.Join(elements, ", ") + "}}"
	}
	array := w.define(types.NewArray(pointee(t), int64(len(elements))), "{{"+strings.Join(elements, ", ")+"}}")
	return fmt.Sprintf("{(%s)&PR_TABLE(%s), %d, %[3]d}", w.typeName(types.NewPointer(pointee(t))), array, n)
}

// Elements returns the elements of an array or slice literal in order, with nil for each index that
// the literal skips.
func Elements(composite *ast.CompositeLit, info *types.Info) (elements []ast.Expr) {
	at := 0
	for _, e := range composite.Elts {
		if keyed, ok := e.(*ast.KeyValueExpr); ok {
			key, _ := constant.Int64Val(constant.ToInt(info.Types[keyed.Key].Value))
			at, e = int(key), keyed.Value
		}
		for len(elements) <= at {
			elements = append(elements, nil)
		}
		elements[at] = e
		at++
	}
	return elements
}

// FieldValues is Elements for a struct literal.
func FieldValues(s *types.Struct, composite *ast.CompositeLit) []ast.Expr {
	given := make([]ast.Expr, s.NumFields())
	for i, e := range composite.Elts {
		if keyed, ok := e.(*ast.KeyValueExpr); ok {
			name := keyed.Key.(*ast.Ident).Name
			i, e = slices.IndexFunc(slices.Collect(s.Fields()), func(field *types.Var) bool { return field.Name() == name }), keyed.Value
		}
		given[i] = e
	}
	return given
}

func (w tableWriter) fields(s *types.Struct, composite *ast.CompositeLit) string {
	given := FieldValues(s, composite)
	var values []string
	for _, m := range w.unit.types.find(s).members {
		if m.field < 0 {
			values = append(values, "{0}")
		} else {
			values = append(values, w.value(s.Field(m.field).Type(), given[m.field]))
		}
	}
	return "{" + strings.Join(values, ", ") + "}"
}
