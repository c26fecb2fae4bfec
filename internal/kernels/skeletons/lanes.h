/* XORWOW, MRG32k3a or Philox in cuRAND's layout. A thread takes job.run rows of one
 * lane, so a warp's stores are adjacent. The thread that reaches the end of the lane's
 * whole cells saves its state.
 *
 * A lane's STATE gives words by NEXT and jumps by AHEAD. Without those it is Philox. */
PR_KERNEL(THREADS) NAME(pr_lane_job job, SAMPLER sampler, ENGINE engine) {
#ifdef NEXT
	enum { UNITS = 1 };
#define PR_CELL_WORDS _Pragma("unroll") for (int i = 0; i < WORDS; i++) w[i] = NEXT(&state);
#else
	enum { UNITS = 4 / VALUES };
#define PR_CELL_WORDS _Pragma("unroll") for (int i = 0; i < UNITS * WORDS; i += 4) { \
		PHILOX_BLOCK b = philox_BlockFromProduct(job.seed, philox_FirstProduct((pr_u32)state), (pr_u32)(state >> 32), lane); \
		w[i] = b.r0, w[i + 1] = b.r1, w[i + 2] = b.r2, w[i + 3] = b.r3, state++; \
	}
#endif
#define PR_NEXT_CELL { \
		pr_u32 w[UNITS * WORDS]; \
		PR_CELL_WORDS \
		_Pragma("unroll") for (int u = 0; u < UNITS; u++) CONVERT(values.at + u * VALUES, w + u * WORDS); \
	}
	enum { CELL = UNITS * VALUES, ALIGNMENT = CELL * sizeof(VALUE) < 16 ? CELL * sizeof(VALUE) : 16 };
	typedef struct PR_ALIGN(ALIGNMENT) { VALUE at[CELL]; } cell;

	pr_u32 lanes = (pr_u32)job.lanes, row_blocks = ((pr_u32)job.columns + THREADS - 1) / THREADS;
	pr_u32 column = PR_BLOCK % row_blocks * THREADS + PR_THREAD, run = (pr_u32)job.run;
	pr_u64 row = (pr_u64)(PR_BLOCK / row_blocks) * run, whole = job.whole_rows + (column < job.longer);
	if (column >= job.columns || row > whole) return;
	pr_u32 lane = column + (pr_u32)job.first_lane, left = whole - row < run ? (pr_u32)(whole - row) : run;
	int is_last = left < run;
	if (lane >= lanes) lane -= lanes;
#ifdef NEXT
	STATE state = AHEAD(&engine, ((const STATE *)job.states)[lane], (pr_u32)(row * WORDS / 128));
#else
	STATE state = ((const STATE *)job.states)[lane] + row * (UNITS * WORDS / 4);
#endif

	cell values;
	pr_u64 at = (row * lanes + column) * CELL, origin = job.out - job.skip * sizeof(VALUE);
	for (;;) {
		if (at >= job.skip && origin % ALIGNMENT == 0) {
			cell *out = (cell *)(origin + at * sizeof(VALUE));
			at += (pr_u64)left * lanes * CELL;
#pragma unroll (WORDS * UNITS < 4 ? 4 / (WORDS * UNITS) : 1)
			for (; left > 0; left--, out += lanes) {
				PR_NEXT_CELL
				*out = values;
			}
		}
		/* The first and the last cell, and any off alignment, go value by value. */
		if (left == 0 && is_last) ((STATE *)job.next_states)[lane] = state;
		if (left == 0 && (!is_last || at >= job.end)) return;
		PR_NEXT_CELL
#pragma unroll
		for (int i = 0; i < CELL; i++)
			if (at + i >= job.skip && at + i < job.end) *(VALUE *)(origin + (at + i) * sizeof(VALUE)) = values.at[i];
		if (left-- == 0) return;
		at += lanes * CELL;
	}
#undef PR_NEXT_CELL
#undef PR_CELL_WORDS
}
