/* Calls RUN for each index from job.origin on. Where that fails, the greatest complement of an index is left at job.slots. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_general_job job, TASK task, anyarray_Set operands, pr_tables tables) {
	pr_context context = PR_CONTEXT(tables);
#pragma unroll 1
	for (pr_u64 i = job.origin + (pr_u64)PR_BLOCK * THREADS + PR_THREAD; i < job.end; i += job.stride) {
		if (!RUN(CONTEXT task, &operands, (pr_i64)i) && job.slots) {
			PR_RAISE((pr_u64 PR_GLOBAL *)job.slots, ~i);
			return;
		}
	}
}
