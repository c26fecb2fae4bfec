package ptx

import (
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
	fences := 0
	for i, statement := range statements {
		if in := parse(statement); in.mergesWrongly(signedOrder) {
			statements[i] += fmt.Sprintf(" { .reg .b%[1]d %%zero; ld.const.b%[1]d %%zero, [pr_zero]; xor.b%[1]d %[2]s, %[2]s, %%zero; }", in.width(), in.operands[0])
			fences++
		}
	}
	if fences == 0 {
		return ptx
	}
	return declare(strings.Join(statements, ""), ".align 4 .b8 pr_zero[4]")
}

// An instruction such as "max.s32 %r1, %r2, %r3" writes its first operand. Its last suffix is its type.
type instruction struct {
	operation          string
	suffixes, operands []string
}

// parse takes the text up to a semicolon, and returns the zero instruction for a declaration.
func parse(statement string) instruction {
	fields := strings.FieldsFunc(statement[strings.LastIndexByte(statement, '\n')+1:], func(r rune) bool {
		return r <= ' ' || r == ',' || r == ';' || r == '{' || r == '}'
	})
	for len(fields) > 0 && (fields[0][0] == '@' || strings.HasSuffix(fields[0], ":")) { // a guard or a label
		fields = fields[1:]
	}
	if len(fields) < 2 {
		return instruction{}
	}
	parts := strings.Split(fields[0], ".")
	return instruction{parts[0], parts[1:], fields[1:]}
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
