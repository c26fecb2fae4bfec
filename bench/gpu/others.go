package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/bench/internal/python"
	"github.com/parand-go/parand/bench/internal/report"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/gpu"
)

// Each call is queued behind other work, as ours are. The allocator keeps what a call returns.
var torchSetUp = fmt.Sprintf(`
import torch
version, n = torch.__version__, %d
out, shapes = torch.empty(n, device="cuda"), torch.full((n,), 2.5, device="cuda")
means = 100 * torch.rand(n, device="cuda")
def seconds(f):
    start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    out.zero_()
    start.record()
    f()
    end.record()
    end.synchronize()
    return start.elapsed_time(end) / 1e3
`, outputBytes/4)

var otherRows = []struct {
	call, torch string
	likePoisson bool // it runs the code of our Poisson, which is then its peer
}{
	{call: "f32 exponential", torch: "out.exponential_()"}, {call: "f32 gamma shape=2.5", torch: "torch._standard_gamma(shapes)"},
	{call: "u32 binomial n=1000 p=0.3", likePoisson: true}, {call: "u32 discrete weights=" + report.Thousand, likePoisson: true},
	{call: "f32 cauchy", torch: "out.cauchy_()"}, {call: "f64 exponential"}, {call: "f64 gamma shape=2.5"}, {call: "f64 gamma shape=0.3"},
	{call: "f64 beta a=2 b=5"}, {call: "f64 t df=5"}, {call: "f64 ncchisquare df=5 nc=3"}, {call: "f64 weibull shape=1.5"},
	{call: "f64 truncnormal low=5.5 high=1e6"}, {call: "f64 vonmises kappa=4"}, {call: "f16 uniform"}, {call: "f16 normal"},
	{call: "u8 bernoulli p=0.3"}, {call: "u32 geometric p=0.5"}, {call: "u32 negbinomial n=5 p=0.01"}, {call: "i64 zeta s=2"},
	{call: "i64 zipf n=1e6 s=0.99 key=1"}, {call: "f32 sphere dims=3"}, {call: "f32 dirichlet alpha=2,2,2,2"},
	{call: "u32 multinomial n=1000 weights=1,1,1,1"},
}

// others measures what cuRAND does not have.
func (b *bench) others() {
	if !b.filter.MatchString("others") {
		return
	}
	torch, err := python.Start(*interpreter, torchSetUp)
	title := "PyTorch is skipped: " + fmt.Sprint(err)
	if err == nil {
		title = "PyTorch is " + torch.Version
	}
	table, poisson := report.Table{{"Fill", "parand", "Peer", "Its rate", "Ratio"}}, b.ourRate(report.Build("u32 poisson lambda=100"), 0, 0)
	add := func(name string, ours float64, expression string, likePoisson bool) {
		var peer string
		var theirs, ratio float64
		if expression != "" && torch != nil {
			times := make([]time.Duration, 10)
			var err error
			for i := 0; i < len(times) && err == nil; i++ {
				times[i], err = torch.Time(expression)
			}
			if slices.Sort(times[1:]); err == nil {
				peer, theirs = "PyTorch", outputBytes/4/float64(times[5])
			} else {
				fmt.Printf("%s is skipped: %v\n", expression, err)
			}
		} else if likePoisson {
			peer, theirs = "our Poisson", poisson
		}
		if theirs > 0 {
			ratio = ours / theirs
		}
		table.Add(name, report.Number(ours), peer, report.Number(theirs), report.Number(ratio))
	}
	for _, row := range otherRows {
		add(row.call, b.ourRate(report.Build(row.call), 0, 0), row.torch, row.likePoisson)
	}

	const n = outputBytes / 4
	g, means, xs, ks := parand.New(1), report.Must(gpu.Alloc[float32](b.device, n)), report.Must(gpu.Alloc[float32](b.device, n)), report.Must(gpu.Alloc[uint32](b.device, n))
	report.Check(gpu.Fill(g, means, report.Must(dist.NewUniform[float32](0, 100))))
	add("`FillNormal`", b.rate(n, func() error { return gpu.FillNormal(g, xs, means, means) }), "torch.normal(means, means)", false)
	add("`FillPoisson`, means to 100", b.rate(n, func() error { return gpu.FillPoisson(g, ks, means) }), "torch.poisson(means)", false)
	add("`Choose`, all", b.rate(n, func() error { return gpu.Choose(g, ks, n) }), "torch.randperm(n, device='cuda', dtype=torch.int32)", false)
	add("`Shuffle`", b.rate(n, func() error { return gpu.Shuffle(g, ks) }), "", false)
	add("`ChooseWeighted` 1,000, for each weight", b.rate(n, func() error { return gpu.ChooseWeighted(g, ks.Slice(0, 1000), means) }), "", false)
	report.Check(errors.Join(means.Close(), xs.Close(), ks.Close()))
	table.Print("10^9 values a second into 1 GiB, of what cuRAND does not have. " + title + ".")
}
