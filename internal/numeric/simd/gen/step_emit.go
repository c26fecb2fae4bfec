package main

import (
	"github.com/mmcloughlin/avo/operand"
)

var unaryLowerings = map[string]func(s *stream, a *vec) *vec{
	"sqrt": func(s *stream, a *vec) *vec { return s.doubles().sqrt(a) }, "floor": (*stream).floor64,
	"toFloat": (*stream).int64ToFloat, "toInteger": (*stream).floatToInt64,
	"int32ToFloat": func(s *stream, a *vec) *vec {
		return s.doubles().sub(s.join(s.xor(a, u64(1<<31)), f64(0x1p52)), f64(0x1p52+0x1p31))
	},
}

var binaryLowerings = map[string]func(s *stream, a, b *vec) *vec{
	"add": (*stream).add64, "sub": (*stream).sub64, "mul": (*stream).mul64, "mulWide": (*stream).mulWide,
	"and": (*stream).and, "andNot": (*stream).andNot, "or": (*stream).or, "xor": (*stream).xor,
	"shl": (*stream).shl64By, "shr": (*stream).shr64By, "less": (*stream).less64,
	"equal": applying(equal64Op), "fless": applying(double.lessOp), "fatMost": applying(atMost64Op), "fequal": applying(equalFloat64Op),
	"fadd": func(s *stream, a, b *vec) *vec { return s.doubles().add(a, b) }, "fsub": applying(double.subOp),
	"fmul": func(s *stream, a, b *vec) *vec { return s.doubles().mul(a, b) }, "fdiv": applying(double.divOp),
	// These give b unless a is strictly so. NEON's instructions treat zeros and NaN otherwise.
	"greater": func(s *stream, a, b *vec) *vec {
		if isa == neon {
			return s.pick(s.doubles().less(b, a), a, b)
		}
		return s.binary(double.maxOp, a, b)
	},
	"lesser": func(s *stream, a, b *vec) *vec {
		if isa == neon {
			return s.pick(s.doubles().less(a, b), a, b)
		}
		return s.binary(double.minOp, a, b)
	},
}

func applying(f instruction) func(s *stream, a, b *vec) *vec {
	return func(s *stream, a, b *vec) *vec { return s.binary(f, a, b) }
}

// An emitter turns nodes into the operations of one stream.
type emitter struct {
	*stream
	arrays []array
	values map[*node][]*vec // most have one
	slots  map[*node]operand.Mem
	joints map[*node]*joint
}

func (st *goStep) describe() {
	nodes := st.reached()
	r := newRoutine(stepPrefix+st.name(), st.parameters(), shape{lanes: 4, streams: streamsFor(len(nodes)), held: 3})
	var arrays []array
	for _, a := range st.arrays {
		arrays = append(arrays, r.array(a.name+"s", a.bytes))
	}
	uniforms := map[*node][]*vec{}
	for _, n := range nodes {
		if n.uniform {
			uniforms[n] = []*vec{ahead(r, n, uniforms)}
		}
	}
	r.loop(func(s *stream) *vec {
		e := emitter{s, arrays, map[*node][]*vec{}, map[*node]operand.Mem{}, map[*node]*joint{}}
		for _, n := range nodes {
			if e.values[n] = uniforms[n]; !n.uniform {
				e.values[n] = e.emit(n)
			}
		}
		return nil
	})
}

// streamsFor gives a long step fewer, since they would only spill each other's registers.
func streamsFor(nodes int) int {
	if nodes > 640 {
		return 2
	}
	return 4
}

// ahead computes a uniform node before the loop.
func ahead(r *routine, n *node, uniforms map[*node][]*vec) *vec {
	switch n.op {
	case "constant":
		return u64(n.number)
	case "field":
		r.load("receiver", scratch[1])
		return broadcast(operand.Mem{Base: scratch[1], Disp: int(n.number)}, 8)
	}
	slot := isa.slot()
	r.once(func(s *stream) { s.store((&emitter{stream: s, values: uniforms}).compute(n), slot) })
	return invariant(slot)
}

func (e *emitter) argument(n *node, i int) *vec { return e.values[n.arguments[i]][0] }

func (e *emitter) compute(n *node) *vec {
	switch n.op {
	case "shlBy":
		return e.shl64(e.argument(n, 0), uint8(n.number))
	case "shrBy":
		return e.shr64(e.argument(n, 0), uint8(n.number))
	case "fma":
		return e.doubles().fma(e.argument(n, 0), e.argument(n, 1), e.argument(n, 2))
	case "pick":
		return e.pick(e.argument(n, 0), e.argument(n, 1), e.argument(n, 2))
	case "part":
		return e.values[n.arguments[0]][n.number]
	}
	if lower := unaryLowerings[n.op]; lower != nil {
		return lower(e.stream, e.argument(n, 0))
	}
	return binaryLowerings[n.op](e.stream, e.argument(n, 0), e.argument(n, 1))
}

func (e *emitter) emit(n *node) []*vec {
	switch n.op {
	case "input":
		return []*vec{inMemory(e.arrays[n.number].in(e.stream))}
	case "inputPair":
		first, second := e.pairsAt(e.arrays[n.number].in(e.stream))
		return []*vec{first, second}
	case "output":
		e.store(e.argument(n, 0), e.arrays[n.number].in(e.stream))
	case "doubt":
		e.redoWhere(e.argument(n, 0))
	case "rows":
		return e.lookUp(e.argument(n, 0), int(n.number))
	case "variable":
		e.slots[n] = isa.slot()
	case "carry":
		e.store(e.argument(n, 1), e.slots[n.arguments[0]])
	case "carried":
		return []*vec{e.load(e.slots[n.arguments[0]])}
	case "loop":
		e.joints[n] = e.newJoint()
		e.land(e.joints[n])
	case "repeat":
		e.branch(true, e.argument(n, 1), e.joints[n.arguments[0]])
	case "skip":
		e.joints[n] = e.newJoint()
		e.branch(false, e.argument(n, 0), e.joints[n])
	case "land":
		e.land(e.joints[n.arguments[0]])
	default:
		return []*vec{e.compute(n)}
	}
	return nil
}

func (e *emitter) lookUp(indices *vec, rowBytes int) []*vec {
	slot := isa.slot()
	e.store(indices, slot)
	return e.rows(byIndex(rowBytes), slot)
}
