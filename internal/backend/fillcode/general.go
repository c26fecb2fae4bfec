package fillcode

// An Output is n values or points in device memory.
type Output struct{ Address, N, Size, Dims uint64 }

func (f *Fill) strided(skeleton string, n uint64, job Job) Launch {
	const plentyOfBlocks = 1 << 16
	id := f.id(skeleton)
	blocks := min(ceilDiv(n, id.Threads()), plentyOfBlocks)
	job.run = blocks * id.Threads()
	return Launch{ID: id, Blocks: blocks, Job: job}
}

// General does the job of Philox for a sampler that is not tuned, or the job of Map for stored words.
func (f *Fill) General(out Output, w Words) Launch {
	return f.strided("general", out.N, Job{out.Address, out.Size, out.N, 0, w.Seed, w.Stream, w.Position, [5]uint64{w.Stored, out.Dims}})
}

// Quantiles does the job of Sobol for a sampler that is not tuned.
func (f *Fill) Quantiles(out Output, first, half, column uint64) Launch {
	n := out.N * out.Dims
	return f.strided("quantiles", n, Job{slots: out.Address, first: out.Size, end: n, seed: first, stream: half, origin: out.N, more: [5]uint64{column}})
}

// Task runs the indices from start up to end.
func (f *Fill) Task(start, end uint64) Launch {
	return f.strided("task", end-start, Job{end: end, origin: start})
}
