/* Asks TAKES about the parameters of each.h, RUN in a block. Indices count from job.origin. It goes backwards:
 * whatever wrote the parameters has left their end in the cache, and each.h then finds their start there. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_each_job job, SAMPLER family, pr_operands operands, pr_tables tables) {
	enum { COUNT = RUN / THREADS };
	pr_context context = PR_CONTEXT(tables);
	pr_u32 at[COUNT], last = (pr_u32)job.end - 1, lowest = ~0U;
	pr_u64 a[COUNT], b[COUNT];
#pragma unroll
	for (int i = 0; i < COUNT; i++) {
		at[i] = (last / RUN - PR_BLOCK) * RUN + i * THREADS + PR_THREAD;
		at[i] = at[i] < last ? at[i] : last;
	}
	PR_FOR(load, A)(a, COUNT, operands.a, at);
	PR_FOR(load, B)(b, COUNT, operands.b, at);
#pragma unroll
	for (int i = COUNT - 1; i >= 0; i--)
		if (!TAKES(family, PR_FOR(decode, A)(a[i], operands.a.size), PR_FOR(decode, B)(b[i], operands.b.size))) lowest = at[i];
	if (lowest != ~0U) {
		PR_RAISE((pr_u64 PR_GLOBAL *)operands.failure, ~(job.origin + lowest));
	}
}
