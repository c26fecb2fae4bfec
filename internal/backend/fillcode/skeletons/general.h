/* One kernel of a sampler for every engine, position and size of value. It takes STORE for single
 * values, or the SLICE to which SAMPLE writes a point. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_general_job job, SAMPLER sampler, pr_tables tables) {
	pr_context context = PR_CONTEXT(tables);
#pragma unroll 1
	for (pr_u64 i = (pr_u64)PR_BLOCK * THREADS + PR_THREAD; i < job.end; i += job.stride) {
		pr_u32 w[8] = {0};
		if (job.stored) {
#pragma unroll
			for (int k = 0; k < WORDS; k++) w[k] = ((const pr_u32 PR_GLOBAL *)job.stored)[i * WORDS + k];
		} else {
			pr_u64 own = job.origin + i * WORDS;
			pr_block_at(w, job.seed, job.stream, own >> 2);
			if ((own & 3) + WORDS > 4) pr_block_at(w + 4, job.seed, job.stream, (own >> 2) + 1);
			pr_skip(w, WORDS, own & 3);
		}
#ifdef SLICE
		SLICE point = {(VALUE PR_GLOBAL *)job.slots + i * job.dims, (pr_i64)job.dims, (pr_i64)job.dims};
		SAMPLE(CONTEXT &sampler, point, PR_JOIN(w[0], w[1]), PR_JOIN(w[2], w[3]));
#else
		STORE(job.slots, job.size, i, PR_SAMPLE(WORDS, &sampler, w));
#endif
	}
}
