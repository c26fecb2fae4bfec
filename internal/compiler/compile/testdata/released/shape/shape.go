package shape

var factors = [2]int{5, 7}

type Box struct{ Side int }

func (b Box) Size() int { return b.Side * factors[b.Side%2] }
