/* Fuses a recurrent engine with a sampler. Each thread gets its STATE from START,
 * and makes job.run values in a row, a multiple of 32, with words from RUN_NEXT, perhaps after
 * RUN has made that a RUN_STATE. Those
 * lie far apart in memory, so a warp swaps them to store 128 adjacent bytes at once. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_job job, SAMPLER sampler, ENGINE engine) {
	pr_u32 thread = PR_BLOCK * THREADS + PR_THREAD, lane = thread % PR_WARP, run = (pr_u32)job.run;
	pr_u64 start = (pr_u64)(thread - lane) * run;
	if (start >= job.end) return;
	VALUE PR_GLOBAL *out = (VALUE PR_GLOBAL *)job.slots + start;
	pr_u32 count = (pr_u32)(job.end - start < PR_WARP * run ? job.end - start : PR_WARP * run);
#ifdef RUN
	STATE first = START(&engine, thread);
	RUN_STATE state = RUN(&first);
#else
	STATE state = START(&engine, thread);
#endif

	enum { COLUMNS = 128 / sizeof(VALUE), ROWS_AT_ONCE = PR_WARP / COLUMNS };
#ifdef PR_GPU
	__shared__ VALUE shared[THREADS][COLUMNS + 1];
	VALUE(*rows)[COLUMNS + 1] = shared + (PR_THREAD - lane);
	VALUE *own = rows[lane];
#else
	VALUE own[COLUMNS];
#endif
#pragma unroll 1
	for (pr_u32 done = 0; done < run; done += COLUMNS) {
		/* Four words a turn: with sixteen steps of MRG32k3a, NVRTC 12.0 never finishes. */
#pragma unroll (4 / WORDS)
		for (int i = 0; i < COLUMNS; i++) {
			pr_u32 w[WORDS];
#pragma unroll
			for (int j = 0; j < WORDS; j++) w[j] = RUN_NEXT(&state);
			own[i] = PR_SAMPLE(WORDS, &sampler, w);
		}
#ifdef PR_GPU
		__syncwarp();
		pr_u32 row = lane / COLUMNS, column = lane % COLUMNS, at = row * run + done + column;
		if (count == PR_WARP * run) {
			VALUE PR_GLOBAL *to = out + at;
#pragma unroll
			for (int r = 0; r < PR_WARP; r += ROWS_AT_ONCE, to += ROWS_AT_ONCE * run) *to = rows[row + r][column];
		} else {
#pragma unroll 1
			for (; row < PR_WARP && at < count; row += ROWS_AT_ONCE, at += ROWS_AT_ONCE * run) out[at] = rows[row][column];
		}
		__syncwarp();
#else
		for (pr_u32 i = 0; i < COLUMNS && lane * run + done + i < count; i++) out[lane * run + done + i] = own[i];
#endif
	}
}
