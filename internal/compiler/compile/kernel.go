package compile

import (
	_ "embed"
	"errors"
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/parand-go/parand/internal/backend/usercode"
	"github.com/parand-go/parand/internal/compiler/translate"
)

//go:embed runtime.h
var runtimeC string

//go:embed combine.h
var combineC string

// entry takes its name, further parameters, what comes before the threads' work, what sets i, the type
// of a thread, the function that starts one, the kernel, its arguments, and what comes after.
const entry = `
PR_KERNEL(256) %s(PR_HIDDEN pr_grid grid%s) {
%s	%s
	if (i < grid.threads) {
		pr_context c = pr_begin(&grid, PR_CONSTANTS);
		%s t;
		%s(&t, grid.seed, grid.first + i);
		%s(%s);
		if (c.error.sites) pr_report(grid.report, i, &c);
	}
%s}
`

// maxArgumentBytes is CUDA's 4096, less a pr_grid and room for alignment.
const maxArgumentBytes = 3584

// translate sets the bundle, but for its PTX, and notes what its kernels use.
func (t *target) translate(program *translate.Program, used *usage) error {
	pkg := program.Packages[t.PkgPath]
	t.bundle.Version = usercode.Version{ABI: usercode.ABI, Revision: usercode.Revision}
	var problems []error
	for i, declared := range t.kernels {
		unit := program.NewUnit()
		k, err := translateKernel(program, unit, pkg.Types.Scope().Lookup(declared.Name.Name), i)
		if err == nil {
			t.recordTables(&k, program, pkg, unit.Variables())
		}
		err = errors.Join(err, used.record(&k, program, pkg, unit))
		t.bundle.Kernels, problems = append(t.bundle.Kernels, k), append(problems, err)
	}
	return errors.Join(problems...)
}

var notIdentifier = regexp.MustCompile(`\W`)

func translateKernel(program *translate.Program, unit *translate.Unit, declared types.Object, number int) (k usercode.Kernel, err error) {
	function, _ := declared.(*types.Func)
	if function == nil {
		return k, errors.New("a kernel needs a name by which it can be called")
	}
	thread := types.NewPointer(program.Library("kernel.Thread").Type())
	parameters := slices.Collect(function.Signature().Params().Variables())
	if len(parameters) == 0 || !types.Identical(parameters[0].Type(), thread) {
		return k, fmt.Errorf("%s: a kernel's first parameter must be a *kernel.Thread", program.Fset.Position(function.Pos()))
	}

	unit.Prefix, unit.ShareTables = "go_", true
	start, err := unit.AddMethod(thread, "start")
	if err != nil {
		return k, err
	}
	body, err := unit.AddKernel(function)
	if err = errors.Join(err, checkParameters(program, function, parameters[1:])); err != nil {
		return k, err
	}
	k = usercode.Kernel{
		Name: function.Name(), Entry: fmt.Sprintf("kernel%d_%s", number, notIdentifier.ReplaceAllString(function.Name(), "_")),
		StackBytes: start.StackBytes() + body.StackBytes(), Fields: unit.Fields(), Shared: unit.Shared, Sites: unit.Sites,
	}
	declarations, arguments := "", []string{"&t"}
	if body.Context {
		arguments = []string{"&c", "&t"}
	}
	var buffers []int
	for i, parameter := range parameters[1:] {
		t := parameter.Type()
		if _, isBuffer := t.(*types.Slice); isBuffer { // a slice type with a name is copied
			buffers = append(buffers, i)
		}
		k.Parameters = append(k.Parameters, usercode.Parameter{Name: parameter.Name(), CType: body.Parameters[i+1], Layout: layoutOf(&k, t)})
		declarations, arguments = declarations+fmt.Sprintf(", %s a%d", body.Parameters[i+1], i), append(arguments, fmt.Sprint("a", i))
	}
	before, after := gathering(program, function, buffers)
	threads := "pr_u32 i = PR_BLOCK * PR_BLOCK_THREADS + PR_THREAD;"
	if k.TakesRounds = unit.Adds; unit.Adds {
		before, threads, after = "\tPR_START_COMBINING\n"+before, "PR_EACH_ROUND(i, grid)", after+"\tPR_END_COMBINING\n"
	}
	k.C = translate.Prelude + runtimeC + combineC + unit.C() +
		fmt.Sprintf(entry, k.Entry, declarations, before, threads, start.Parameters[0], start.Name, body.Name, strings.Join(arguments, ", "), after)
	return k, nil
}

func checkParameters(program *translate.Program, kernel *types.Func, parameters []*types.Var) error {
	var problems []error
	var bytes int64
	for _, parameter := range parameters {
		bytes += translate.Sizeof(parameter.Type())
		if slice, isBuffer := parameter.Type().(*types.Slice); isBuffer && !translate.IsPlain(slice.Elem()) {
			problems = append(problems, fmt.Errorf("%s: a buffer cannot hold a %s; to have the slice copied, put it in a struct",
				program.Fset.Position(parameter.Pos()), types.TypeString(slice.Elem(), (*types.Package).Name)))
		}
	}
	if bytes > maxArgumentBytes {
		problems = append(problems, fmt.Errorf("%s: the arguments take %d bytes, and a GPU passes %d; take a pointer to the large ones",
			program.Fset.Position(kernel.Pos()), bytes, maxArgumentBytes))
	}
	return errors.Join(problems...)
}
