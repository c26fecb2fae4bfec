package weights

import (
	"math"
	"strings"
)

// A cell is a weight as the file spells it. Line 0 means that there is none.
type cell struct {
	line int
	text string
}

// A notation gathers how a file writes numbers, to settle what 1.234 and 1,234 mean in it.
type notation struct {
	first          cell
	percent        bool
	decimal        string
	decimalExample cell
	hasThousands   bool // a point or a comma is proven to separate them
	hasSure        bool // some weight other than 0 has only one reading
	doubts         [2]doubt
}

// A doubt lists the weights with the same doubtful mark.
type doubt struct {
	first   cell
	indices []int32
}

const marks = ".,"

func (s *notation) note(c cell, n number, index int) error {
	if s.first.line == 0 && n.value != 0 {
		s.first, s.percent = c, n.percent
	}
	if n.value != 0 && n.percent != s.percent {
		return errorAt(c.line, "of %s here and %s on line %d only one is a percentage; write all weights with %% or all without", quote(c.text), quote(s.first.text), s.first.line)
	}
	if s.decimal == "" {
		s.decimal, s.decimalExample = n.decimal, c
	}
	if n.decimal != "" && n.decimal != s.decimal {
		return errorAt(c.line, "%s has another decimal mark than %s on line %d; use the same throughout", quote(c.text), quote(s.decimalExample.text), s.decimalExample.line)
	}
	s.hasThousands = s.hasThousands || n.thousands == "." || n.thousands == ","
	if n.doubtful == "" {
		s.hasSure = s.hasSure || n.value != 0
		return nil
	}
	d := &s.doubts[strings.Index(marks, n.doubtful)]
	if d.indices = append(d.indices, int32(index)); d.first.line == 0 {
		d.first = c
	}
	return nil
}

// settle gives the weights their final values.
func (s *notation) settle(weights []float64) error {
	for i, d := range s.doubts {
		switch mark := marks[i : i+1]; {
		case d.indices == nil || mark == s.decimal:
		case s.hasThousands:
			for _, index := range d.indices {
				weights[index] = math.Round(1000 * weights[index])
			}
		case s.hasSure || s.doubts[1-i].indices != nil: // otherwise both readings give the same odds
			whole, fraction, _ := strings.Cut(strings.TrimRight(d.first.text, " %"), mark)
			if s.decimal != "" {
				mark = s.decimal
			}
			return errorAt(d.first.line, "%s may have a decimal mark or a separator of thousands; write %s%s%s0 or, here and below, %[2]s%[4]s", quote(d.first.text), whole, mark, fraction)
		}
	}
	if s.percent {
		for i := range weights {
			weights[i] /= 100
		}
	}
	return nil
}
