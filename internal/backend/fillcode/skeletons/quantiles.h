/* general.h for Sobol points. Each value works out its own coordinate. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_quantiles_job job, SAMPLER sampler, sobol_Tables sobol, pr_tables tables) {
	pr_context context = PR_CONTEXT(tables);
#pragma unroll 1
	for (pr_u64 i = (pr_u64)PR_BLOCK * THREADS + PR_THREAD; i < job.end; i += job.stride) {
		pr_u64 row = job.column ? job.points : sobol.f_Dims, outer = i / row, inner = i - outer * row;
		pr_u64 u = sobol_Tables_Scrambled(&sobol, (pr_u32)(job.column ? outer : inner), job.first + (job.column ? inner : outer));
		STORE(job.slots, job.size, job.column ? outer * job.column + inner : i, SAMPLE(CONTEXT &sampler, u | job.middle));
	}
}
