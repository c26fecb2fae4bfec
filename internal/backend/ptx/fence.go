package ptx

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Fence keeps NVIDIA's assembler from merging the instructions that it merges wrongly. The
// assemblers of CUDA 12.9 to 13.2 have three such faults, each with a negated operand:
//
//   - Two min or max operations become one VIMNMX3, which loses the negation: max(a, -b, c).
//   - A signed right shift and an addition become one LEA.HI, which negates wrongly: a + -b>>11.
//   - A 16-bit result and its sign extension become one 32-bit operation, which does not wrap: -int16(-32768).
//
// The assembler folds constants too, so any product or difference may turn out to be a negation.
// Fence therefore ignores the operands. It follows the first instruction of each pair with an
// exclusive or by a zero in memory, whose value the assembler does not know.
//
// The assembler also rounds some sums of two float32 constants wrongly, so Fence hides one of them
// in the same way. And it mends an instruction that NVRTC gets wrong: see [withSign].
func Fence(ptx string) string {
	statements := strings.SplitAfter(ptx, ";")
	signedOrder := map[string]bool{} // predicates that compare signed numbers by size
	for _, statement := range statements {
		if in := parse(statement); in.operation == "setp" && in.is("s16", "s32") && !slices.Contains([]string{"eq", "ne"}, in.suffixes[0]) {
			for predicate := range strings.SplitSeq(in.operands[0], "|") {
				signedOrder[predicate] = true
			}
		}
	}
	fences, known := 0, constants(statements)
	for i, statement := range statements {
		if in := parse(statement); in.mergesWrongly(signedOrder) {
			statements[i] += fmt.Sprintf(" { .reg .b%[1]d %%zero; ld.const.b%[1]d %%zero, [pr_zero]; xor.b%[1]d %[2]s, %[2]s, %%zero; }", in.width(), in.operands[0])
			fences++
		} else if in.addsConstants(known) {
			statements[i] = in.rewritten(statement, "{ .reg .b32 %%hidden; ld.const.b32 %%hidden, [pr_zero]; xor.b32 %%hidden, %%hidden, %s; %s %s, %%hidden, %s; }",
				in.operands[1], in.guard+" "+in.name(), in.operands[0], in.operands[2])
			fences++
		} else if in.operation == "bfe" {
			statements[i] = withSign(statement, in)
		}
	}
	if fences == 0 {
		return strings.Join(statements, "")
	}
	return declare(strings.Join(statements, ""), ".align 4 .b8 pr_zero[4]")
}

// constants returns the registers whose values the assembler may work out, on some path or trip of a loop.
func constants(statements []string) map[string]bool {
	var all []instruction
	for _, statement := range statements {
		if in := parse(statement); len(in.operands) > 1 && !slices.Contains([]string{"ld", "st", "atom"}, in.operation) {
			all = append(all, in)
		}
	}
	known := map[string]bool{}
	for before := -1; before != len(known); {
		before = len(known)
		for _, in := range all {
			if in.readsOnly(known) {
				known[in.operands[0]] = true
			}
		}
	}
	return known
}

// readsOnly does not count predicates, since both ways of a choice may be folded.
func (in instruction) readsOnly(known map[string]bool) bool {
	return !slices.ContainsFunc(in.operands[1:], func(operand string) bool {
		return operand[0] == '%' && !strings.HasPrefix(operand, "%p") && !known[operand]
	})
}

func (in instruction) addsConstants(known map[string]bool) bool {
	return (in.operation == "add" || in.operation == "sub") && in.is("f32") && in.readsOnly(known)
}

// withSign mends x>>63&63 for a signed x. NVRTC makes that an unsigned field which runs past the top
// of x, and so loses the copies of the sign. It has no other reason for such a field.
func withSign(statement string, in instruction) string {
	var bits, start, length int
	if _, err := fmt.Sscanf(in.name()+" "+strings.Join(in.operands[2:], " "), "bfe.u%d %d %d", &bits, &start, &length); err != nil || start+length <= bits {
		return statement
	}
	return in.rewritten(statement, "%[1]s shr.s%[2]d %[3]s, %[4]s, %[5]d; %[1]s and.b%[2]d %[3]s, %[3]s, %[6]d;",
		in.guard, bits, in.operands[0], in.operands[1], start, uint64(1)<<length-1)
}

// An instruction such as "max.s32 %r1, %r2, %r3" writes its first operand. Its last suffix is its type.
type instruction struct {
	guard, operation   string
	suffixes, operands []string
}

// parse takes the text up to a semicolon, and returns the zero instruction for a declaration.
func parse(statement string) instruction {
	fields := strings.FieldsFunc(statement[strings.LastIndexByte(statement, '\n')+1:], func(r rune) bool {
		return r <= ' ' || r == ',' || r == ';' || r == '{' || r == '}'
	})
	var guard string
	for len(fields) > 0 && (fields[0][0] == '@' || strings.HasSuffix(fields[0], ":")) { // a guard or a label
		if fields[0][0] == '@' {
			guard = fields[0]
		}
		fields = fields[1:]
	}
	if len(fields) < 2 {
		return instruction{}
	}
	parts := strings.Split(fields[0], ".")
	return instruction{guard, parts[0], parts[1:], fields[1:]}
}

func (in instruction) name() string {
	return strings.Join(append([]string{in.operation}, in.suffixes...), ".")
}

// rewritten replaces the instruction at the end of its statement.
func (in instruction) rewritten(statement, format string, args ...any) string {
	return statement[:strings.LastIndex(statement, cmp.Or(in.guard, in.name()))] + fmt.Sprintf(format, args...)
}

func (in instruction) is(types ...string) bool {
	return len(in.suffixes) > 0 && slices.Contains(types, in.suffixes[len(in.suffixes)-1])
}

// width returns the bits of the result.
func (in instruction) width() int {
	if in.is("s16", "u16", "b16") {
		return 16
	}
	return 32
}

func (in instruction) mergesWrongly(signedOrder map[string]bool) bool {
	switch in.operation {
	case "min", "max":
		return in.is("s16", "u16", "s16x2", "u16x2", "s32", "u32")
	case "selp": // which the assembler may turn into a min or max
		return in.is("s16", "u16", "b16", "s32", "u32", "b32") && signedOrder[in.operands[len(in.operands)-1]]
	case "shr":
		return in.is("s16", "s32")
	case "neg", "abs", "add", "sub", "mul", "mad", "div":
		return in.is("s16", "u16") && in.suffixes[0] != "wide"
	}
	return false
}
