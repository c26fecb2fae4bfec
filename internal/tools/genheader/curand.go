package main

import "go/types"

const conversions = "curand/internal/conversions"

// A curandState has cuRAND's name for a state, and the names in C of the type behind it and of its methods.
type curandState struct {
	Name, Type string
	Methods    map[string]string
}

func (h *header) addCuRANDStates() {
	for _, names := range [][2]string{{"XORWOW", "XORWOW"}, {"MRG32k3a", "MRG32k3a"}, {"Philox4_32_10", "Philox"}} {
		t := h.program.Library(conversions + ".thread" + names[1]).Type().(*types.Named)
		state := curandState{"curandState" + names[0], must(h.unit.AddType(t)), map[string]string{}}
		for method := range t.Methods() {
			state.Methods[method.Name()] = h.method(t, method.Name()).Name
		}
		h.CuRANDStates = append(h.CuRANDStates, state)
	}
}
