package opencl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/parand-go/parand/internal/backend/driver"
)

// A source is a kernel's C with only the declarations that it reaches. That is quicker to
// compile, and shows what the kernel needs of a device.
type source struct {
	driver.Source
	entry     string
	needs     Features
	hasTables bool
}

// Any of these names in a declaration shows a need.
var needs = map[string]Features{
	"double": Float64, "float": Subnormals, "pr_div_float": ExactDivision, "pr_sqrt32": ExactDivision,
	"pr_f64_from_bits": Float64, "pr_f32_from_bits": Subnormals,
}

// A float64 has more than twice the digits of a float32, so rounding a quotient or a root twice gives the
// bits that rounding it once does. Without volatile a compiler would go back to its own float32 operations.
const divisionInFloat64 = `
#undef pr_div_float
#undef pr_sqrt32
PR_FUNC float pr_div_float(float a, float b) { volatile double quotient = (double)a / b; return (float)quotient; }
PR_FUNC float pr_sqrt32(float x) { volatile double root = sqrt((double)x); return (float)root; }
`

func newSource(entry string, whole driver.Source, device Features) (*source, error) {
	before, reached, after, found := driver.Reached(whole.Text)
	if !found {
		return nil, errors.New("the kernel's C has no translated part")
	}
	s := &source{Source: whole, entry: entry}
	if whole.IsUsers || strings.Contains(after, "\tPR_RAISE(") { // to report the first failure
		s.needs = Atomics64
	}
	var types, functions strings.Builder
	var tables []string
	for _, declaration := range reached {
		for name := range driver.Identifiers(declaration) {
			s.needs |= needs[name]
		}
		switch table, isTable := strings.CutPrefix(declaration, "PR_DEFINE_TABLE("); {
		case isTable:
			tables = append(tables, strings.TrimSuffix(table, ")\n"))
		case strings.HasPrefix(declaration, "PR_FUNC"):
			functions.WriteString(declaration)
		default:
			types.WriteString(declaration)
		}
	}
	if s.needs&ExactDivision != 0 && device.emulatesDivision() {
		s.needs, before = s.needs&^ExactDivision|Float64, before+divisionInFloat64
	}
	if s.needs&Float64 == 0 {
		before = "#define PR_NO_DOUBLE\n" + before
	}
	s.Text, s.hasTables = before+types.String()+tableKernel(tables)+functions.String()+after, len(tables) > 0
	return s, nil
}

// tableKernel writes constant tables to global memory, which is where translated pointers lead.
// Without a buffer it gives their size. Each table is "type, name, value".
func tableKernel(tables []string) string {
	if len(tables) == 0 {
		return ""
	}
	var fields, stores string
	for _, table := range tables {
		part := strings.SplitN(table, ", ", 3)
		fields += fmt.Sprintf("\t%s %s PR_ALIGN(16);\n", part[0], part[1])
		stores += fmt.Sprintf("\t{ const %s value = %[3]s; PR_TABLE(%[2]s) = value; }\n", part[0], part[1], part[2])
	}
	return fmt.Sprintf(`typedef struct {
%s} pr_constants;
__kernel void pr_set_tables(__global char *to, __global ulong *size) {
	struct { __global void *constants; } context = {to}, *c = &context;
	*size = sizeof(pr_constants);
	if (!to) return;
%s}
`, fields, stores)
}

// A shape is all that the entry point depends on, besides the kernel.
type shape struct{ buffers, threads int }

// wordsByValue is what fits beside 16 buffers into the 1,024 bytes of arguments that every device takes.
const wordsByValue = 104

func (s shape) byValue(words int) bool { return words+s.buffers-buffersAtOnce <= wordsByValue }

// withEntry adds pr_main. That takes the arguments as plain words, since OpenCL refuses
// structs that hold pointers. The first word is the address of the constant tables, and then
// come those that the buffers must have. A sum would miss two that have changed places.
func (s *source) withEntry(shape shape, arguments [][]byte) string {
	var buffers, moved, unpack, values strings.Builder
	for i := range shape.buffers {
		fmt.Fprintf(&buffers, ", __global char *b%d", i)
		fmt.Fprintf(&moved, " | ((ulong)b%d ^ words[%d])", i, 1+i)
	}
	words := 1 + shape.buffers
	for i, argument := range arguments {
		n := wordsIn(argument)
		fmt.Fprintf(&unpack, "\tunion { ulong raw[%d]; %s value; } a%d;\n", max(n, 1), s.Parameters[i], i)
		fmt.Fprintf(&unpack, "#pragma unroll\n\tfor (int i = 0; i < %d; i++) a%d.raw[i] = words[%d + i];\n", n, i, words)
		fmt.Fprintf(&values, ", a%d.value", i)
		words += n
	}
	parameter, view := "__global const ulong *words", ""
	if shape.byValue(words) {
		parameter, view = "pr_words packed", "#define words packed.at\n"
	}
	// Intel's compiler gives each lane of its vectors a copy of the variables, however small
	// fitStack has made the work-group. The hint says that the code needs no vectorising.
	const widestVector = 16
	var hint string
	if shape.threads < widestVector {
		hint = ", vec_type_hint(uint4)"
	}
	return fmt.Sprintf(`%s
typedef struct { ulong at[%d]; } pr_words;
__kernel __attribute__((reqd_work_group_size(%d, 1, 1)%s)) void pr_main(%s, __global uint *moved%s) {
	__local uint shared[%d] __attribute__((aligned(16)));
%s	if (0%s) { *moved = 1; return; }
%s	%s(shared, (__global void *)words[0]%s);
}
`, s.Text, words, shape.threads, hint, parameter, &buffers, max(s.SharedWords, 1), view, &moved, &unpack, s.entry, &values)
}

func wordsIn(argument []byte) int { return (len(argument) + 7) / 8 }
