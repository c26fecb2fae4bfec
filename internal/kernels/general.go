package kernels

// An Output is n values or points in device memory.
type Output struct{ Address, N, Size, Dims uint64 }

func (f *Fill) strided(skeleton string, job Job) Launch {
	const plentyOfBlocks = 1 << 16
	id := f.id(skeleton)
	blocks := min(ceilDiv(job.end, id.Threads()), plentyOfBlocks)
	job.run = blocks * id.Threads()
	return Launch{ID: id, Blocks: blocks, Job: job}
}

// General is Philox for a sampler that is not tuned. If words is not 0, it is Map.
func (f *Fill) General(out Output, seed, stream, position, words uint64) Launch {
	return f.strided("general", Job{out.Address, out.Size, out.N, 0, seed, stream, position, [5]uint64{words, out.Dims}})
}

// Quantiles is Sobol for a sampler that is not tuned.
func (f *Fill) Quantiles(out Output, first, half uint64, byDimension bool) Launch {
	job := Job{slots: out.Address, first: out.Size, end: out.N * out.Dims, seed: first, stream: half, origin: out.N}
	if byDimension {
		job.more[0] = 1
	}
	return f.strided("quantiles", job)
}

// Task runs n indices. If failure is not 0, it is the address of a zero that becomes the
// complement of the lowest index that fails.
func (f *Fill) Task(n, failure uint64) Launch { return f.strided("task", Job{slots: failure, end: n}) }
