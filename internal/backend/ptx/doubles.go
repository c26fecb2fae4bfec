package ptx

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	doubleArithmetic = regexp.MustCompile(`(?m)^\t(fma|mul|add|sub|mov)\S*\.f64 .*;$`)
	doubleLiteral    = regexp.MustCompile(`\b0d[0-9A-F]{16}\b`)
)

// PoolDoubles moves the float64 literals whose low 32 bits are not zero to constant memory. An H100
// takes two instructions to make each where it is used, and one to load it.
func PoolDoubles(ptx string) string {
	var pool []string
	ptx = doubleArithmetic.ReplaceAllStringFunc(ptx, func(line string) string {
		var loads string
		line = doubleLiteral.ReplaceAllStringFunc(line, func(literal string) string {
			if strings.HasSuffix(literal, "00000000") {
				return literal
			}
			bits, register := "0x"+literal[2:], fmt.Sprintf("%%pooled%d", len(loads))
			if !slices.Contains(pool, bits) {
				pool = append(pool, bits)
			}
			loads += fmt.Sprintf(".reg .f64 %s; ld.const.f64 %[1]s, [pr_doubles+%d]; ", register, 8*slices.Index(pool, bits))
			return register
		})
		if loads == "" {
			return line
		}
		return "{ " + loads + line + " }"
	})
	if pool == nil {
		return ptx
	}
	return declare(ptx, fmt.Sprintf(".align 8 .b64 pr_doubles[%d] = {%s}", len(pool), strings.Join(pool, ", ")))
}
