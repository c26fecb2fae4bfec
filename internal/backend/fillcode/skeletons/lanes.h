/* XORWOW, MRG32k3a or Philox in cuRAND's layout. A thread takes job.run rows of one
 * lane, so a warp's stores are adjacent. The thread that reaches the end of the lane's
 * whole cells saves its state.
 *
 * A lane's STATE gives words by NEXT and jumps by AHEAD. Without those it is Philox, whose
 * cell of 32 bytes has a thread for each half, since stores with gaps are slow. */
PR_KERNEL(THREADS) NAME(pr_lane_job job, SAMPLER sampler, ENGINE engine) {
#ifdef NEXT
	enum { UNITS = 1, PARTS = 1, UNROLL = 4 / WORDS };
#define PR_WORDS _Pragma("unroll") for (int i = 0; i < WORDS; i++) w[i] = NEXT(&state);
#else
	enum { UNITS = 4 / WORDS, PARTS = sizeof(VALUE) / 4, UNROLL = 2 };
#define PR_WORDS \
	PHILOX_BLOCK b = philox_BlockFromProduct(job.seed, philox_FirstProduct((pr_u32)state), (pr_u32)(state >> 32), lane); \
	w[0] = b.r0, w[1] = b.r1, w[2] = b.r2, w[3] = b.r3, state += PARTS;
#endif
#define PR_NEXT_PART { \
		pr_u32 w[UNITS * WORDS]; \
		PR_WORDS \
		_Pragma("unroll") for (int u = 0; u < UNITS; u++) CONVERT(values.at + u * VALUES, w + u * WORDS); \
	}
	enum { PART = UNITS * VALUES, CELL = PARTS * PART };
	typedef struct PR_ALIGN(PART * sizeof(VALUE)) { VALUE at[PART]; } pack;

	pr_u32 lanes = (pr_u32)job.lanes, row_blocks = ((pr_u32)job.columns * PARTS + THREADS - 1) / THREADS, run = (pr_u32)job.run;
	pr_u32 column = (PR_BLOCK % row_blocks * THREADS + PR_THREAD) / PARTS, part = PR_THREAD % PARTS;
	pr_u64 row = (pr_u64)(PR_BLOCK / row_blocks) * run, whole = job.whole_rows + (column < job.longer);
	if (column >= job.columns || row > whole) return;
	pr_u32 lane = column + (pr_u32)job.first_lane, left = whole - row < run ? (pr_u32)(whole - row) : run;
	int is_last = left < run;
	if (lane >= lanes) lane -= lanes;
#ifdef NEXT
	STATE state = AHEAD(&engine, ((const STATE *)job.states)[lane], (pr_u32)(row * WORDS / 128));
#define PR_SAVED state
#else
	STATE state = ((const STATE *)job.states)[lane] + row * PARTS + part;
#define PR_SAVED state - part
#ifdef PR_GPU
	if (PARTS > 1) __syncwarp(3U << (PR_THREAD & 30)); /* both have read it before one writes */
#endif
#endif

	pack values;
	pr_u64 at = (row * lanes + column) * CELL + part * PART;
	VALUE *origin = (VALUE *)job.out - job.skip;
	for (;;) {
		if (at >= job.skip && (pr_u64)origin % sizeof(pack) == 0) {
			pack *out = (pack *)(origin + at);
			at += (pr_u64)left * lanes * CELL;
#pragma unroll UNROLL
			for (; left > 0; left--, out += lanes * PARTS) {
				PR_NEXT_PART
				*out = values;
			}
		}
		/* The first and the last cell, and any off alignment, go value by value. */
		if (left == 0 && is_last && part == PARTS - 1) ((STATE *)job.next_states)[lane] = PR_SAVED;
		if (left == 0 && (!is_last || at >= job.end)) return;
		PR_NEXT_PART
#pragma unroll
		for (int i = 0; i < PART; i++)
			if (at + i >= job.skip && at + i < job.end) origin[at + i] = values.at[i];
		if (left-- == 0) return;
		at += lanes * CELL;
	}
#undef PR_NEXT_PART
#undef PR_WORDS
#undef PR_SAVED
}
