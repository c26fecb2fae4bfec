package main

// A joint is a label that all streams of a turn pass together. Values cross it in memory.
type joint struct {
	label string
	masks []*vec // of the branch to it
}

func (s *stream) newJoint() *joint {
	r := s.routine
	if s.joints++; s.joints > len(r.joints) {
		r.joints = append(r.joints, &joint{label: r.label("joint")})
	}
	return r.joints[s.joints-1]
}

// forAll records what only the last stream does, when the others have come as far.
func (s *stream) forAll(emit func(*registers), inputs ...*vec) {
	if !s.isLast {
		emit, inputs = func(*registers) {}, nil
	}
	s.record(emit, inputs...)
}

// land places the label.
func (s *stream) land(j *joint) {
	s.forAll(func(r *registers) {
		for i := len(r.held); i < len(r.holder); i++ {
			r.save(i)
			r.holder[i] = nil
		}
		isa.label(j.label)
	})
}

// branch goes to the label if any lane of any stream has the mask set, or else if none has.
func (s *stream) branch(ifAny bool, mask *vec, j *joint) {
	j.masks = append(j.masks, mask)
	s.forAll(func(r *registers) {
		for i := 0; !ifAny && i < len(r.holder); i++ { // what a loop needs again is saved at its start
			r.save(i)
		}
		all := r.claim(new(vec))
		isa.move(r.load(j.masks[0]), all)
		for _, other := range j.masks[1:] {
			orOp(r.operand(other), all, all)
		}
		isa.jumpOnLanes(ifAny, all, j.label)
	}, j.masks...)
}
