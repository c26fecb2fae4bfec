/* Runs job.end threads of an engine's function THREAD, which writes to a SLICE. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_job job, ENGINE engine) {
	pr_u32 i = PR_BLOCK * THREADS + PR_THREAD;
	SLICE out = {0};
	*(pr_u64 *)&out.at = job.slots;
	if (i < job.end) THREAD(&engine, i, out);
}
