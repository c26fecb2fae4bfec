package main

import (
	"math"

	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/engine"
	"github.com/parand-go/parand/kernel"
	"github.com/parand-go/parand/qmc"
	"github.com/parand-go/parand/sample"
)

// given has each kind of thing that the library builds on the host and device code reads.
type given struct {
	ints        *dist.Int[int64]
	uniform     *dist.Uniform[float32]
	normal32    *dist.Normal[float32]
	normal      *dist.Normal[float64]
	logNormal   *dist.LogNormal[float32]
	exponential *dist.Exponential[float32]
	cauchy      *dist.Cauchy[float64]
	gamma       *dist.Gamma[float64]
	beta        *dist.Beta[float64]
	poisson     *dist.Poisson[int64]
	binomial    *dist.Binomial[int64]
	zipf        *dist.Zipf[int64]
	discrete    *dist.Discrete[int64]
	normals     *dist.MultivariateNormal[float64]
	permutation *sample.Permutation
	sobol       *qmc.Sobol
	bridge      *qmc.Bridge
	xorwow      engine.XORWOW
}

type row [18]float64

//parand:kernel
func draw(t *kernel.Thread, g *given, rows []row, moments *kernel.Moments) {
	e, xorwow := &t.Rand, g.xorwow
	var point, path [2]float64
	dist.DrawVector(e, point[:], g.normals)
	for dim := range path {
		g.bridge.Step(path[:], dim, qmc.At(g.sobol, t.Index, dim, g.normal))
	}
	rows[t.Index] = row{
		float64(dist.Draw(e, g.ints)), float64(dist.Draw(e, g.uniform)), float64(dist.Draw(e, g.normal32)), dist.Draw(e, g.normal),
		float64(dist.Draw(e, g.logNormal)), float64(dist.Draw(e, g.exponential)), dist.Draw(e, g.cauchy), dist.Draw(e, g.gamma), dist.Draw(e, g.beta),
		float64(dist.Draw(e, g.poisson)), float64(dist.Draw(e, g.binomial)), float64(dist.Draw(e, g.zipf)), float64(dist.Draw(e, g.discrete)),
		float64(qmc.At(g.sobol, t.Index, 0, g.poisson)), float64(g.permutation.At(t.Index)), float64(xorwow.Uint32()), point[1], path[1],
	}
	moments.Add(math.Abs(point[0]))
}
