/* Calls RUN for each index from job.origin on. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_general_job job, TASK task, anyarray_Set operands) {
#pragma unroll 1
	for (pr_u64 i = job.origin + (pr_u64)PR_BLOCK * THREADS + PR_THREAD; i < job.end; i += job.stride) RUN(task, &operands, (pr_i64)i);
}
