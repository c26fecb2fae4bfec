/* MT19937 in cuRAND's layout. Eight threads have a lane, so that a warp stores 32
 * adjacent values, and each warp keeps its four lanes in shared memory. A state is the
 * untempered words of the epoch that holds the next value. job.run is that value's row. */

#ifdef PR_GPU
/* pr_twist_rows has a warp replace up to 224 words of four states. Those depend on none of
 * each other. first is a constant, so few indices need a test for the end of the state. */
PR_FUNC void pr_twist_rows(prng_mtTwist twist, pr_u32 *rows, pr_u32 stride, pr_u32 first) {
	pr_u32 id = PR_THREAD % PR_WARP;
#define PR_WRAPPED(n) x[(n) + PR_WARP <= 624 ? (n) + id : (n) >= 624 || (n) + id >= 624 ? (n) + id - 624 : (n) + id]
#pragma unroll 2
	for (pr_u32 row = 0; row < 4; row++) {
		pr_u32 next[7], *x = rows + row * stride;
#pragma unroll
		for (pr_u32 i = 0, k = first; i < 7; i++, k += PR_WARP)
			if (k < 624) next[i] = prng_mtTwist_Next(twist, PR_WRAPPED(k), PR_WRAPPED(k + 1), PR_WRAPPED(k + 397));
		__syncwarp();
#pragma unroll
		for (pr_u32 i = 0, k = first; i < 7; i++, k += PR_WARP)
			if (k + PR_WARP <= 624 || k + id < 624) x[k + id] = next[i];
	}
}
#endif

PR_KERNEL(THREADS) NAME(pr_lane_job job, SAMPLER sampler, prng_mtTwist twist) {
	enum { SIZE = 624, MIDDLE = 397, THIRD = 7 * PR_WARP, ROW = 8 * 8192, EPOCH = SIZE * 8192 };
	pr_u32 thread = PR_BLOCK * THREADS + PR_THREAD;
	pr_u64 first = job.run * ROW + job.first_lane * 8 + job.skip, end = first + job.end - job.skip;
	VALUE *out = (VALUE *)(job.out - first * sizeof(VALUE));
#ifdef PR_GPU
	enum { STRIDE = SIZE + 8 }; /* gives each thread a bank of its own */
	__shared__ pr_u32 shared[THREADS / 8 * STRIDE];
	pr_u32 id = PR_THREAD % PR_WARP, *rows = shared + PR_THREAD / PR_WARP * 4 * STRIDE, *own = rows + id / 8 * STRIDE;
	pr_u32 *states = (pr_u32 *)job.states + thread / PR_WARP * 4 * SIZE;
	if (end < EPOCH && (PR_BLOCK * THREADS + THREADS - 1 - first) % ROW >= end - first + THREADS - 1) return;
#pragma unroll 6
	for (pr_u32 k = id; k < 4 * SIZE; k += PR_WARP) rows[k + k / SIZE * (STRIDE - SIZE)] = states[k];
	__syncwarp();
#define PR_EACH_OF_LANE(t) for (pr_u32 t = thread % 8, once = 1; once; once = 0)
#else
	if (thread % 8 != 0) return; /* the first does all */
	pr_u32 *own = (pr_u32 *)job.states + thread / 8 * SIZE;
#define PR_EACH_OF_LANE(t) for (pr_u32 t = 0; t < 8; t++)
#endif

	/* The first row has the outputs 0, 113, 170, 283, 340, 397, 510 and 567. The others have
	 * the 11 runs of 56 between those, seven rows each. */
#define PR_EMIT(row, word, whole) { \
		pr_u32 w = prng_mtTwist_Temper(twist, word, 0); \
		VALUE value; \
		CONVERT(&value, &w); \
		if (whole || at + (row) * ROW < count) to[(row) * ROW] = value; \
	}
#define PR_EMIT_RUNS(whole) _Pragma("unroll 1") for (pr_u32 run = 4 * third; run < 4 * third + 4 && run < 11; run++) { \
		const pr_u32 *words = own + 56 * run + (pr_u32)(PR_U64(0x87665433211) >> 4 * run & 15) + 7 * t; \
		pr_u32 seven[7]; \
		_Pragma("unroll") for (int i = 0; i < 7; i++) seven[i] = words[i]; \
		PR_SYNC; /* memory is faster when the block's stores come together */ \
		_Pragma("unroll") for (int i = 0; i < 7; i++) PR_EMIT(1 + i, seven[i], whole) \
		at += 7 * ROW, to += 7 * ROW; \
	}
	/* A third of the state is replaced as soon as it has been stored, which keeps memory busy. */
	for (pr_u64 start = 0; start <= end; start += EPOCH) {
		pr_u32 from = start == 0 ? (pr_u32)first : 0, count = (end - start < EPOCH ? (pr_u32)(end - start) : EPOCH) - from;
#pragma unroll 1
		for (pr_u32 third = 0; third < 3; third++) {
			PR_EACH_OF_LANE(t) {
				pr_u32 at = 28 * ROW * third + thread / 8 * 8 + t;
				VALUE *to = out + start + at;
				at -= from;
				if (third == 0) PR_EMIT(0, own[56 * (0xa9765320U >> 4 * t & 15) + t], 0)
				if (count == EPOCH) { /* without branches, a thread's values overlap in time */
					PR_EMIT_RUNS(1)
				} else {
					PR_EMIT_RUNS(0)
				}
			}
			if (end - start < EPOCH) continue;
#ifdef PR_GPU
			__syncwarp();
			if (third == 0) pr_twist_rows(twist, rows, STRIDE, 0);
			if (third == 1) pr_twist_rows(twist, rows, STRIDE, THIRD);
			if (third == 2) pr_twist_rows(twist, rows, STRIDE, 2 * THIRD);
			__syncwarp();
#else
			for (pr_u32 k = third * THIRD; k < (third + 1) * THIRD && k < SIZE; k++)
				own[k] = prng_mtTwist_Next(twist, own[k], own[(k + 1) % SIZE], own[(k + MIDDLE) % SIZE]);
#endif
		}
	}
#ifdef PR_GPU
	if (end < EPOCH) return;
#pragma unroll 6
	for (pr_u32 k = id; k < 4 * SIZE; k += PR_WARP) states[k] = rows[k + k / SIZE * (STRIDE - SIZE)];
#endif
#undef PR_EMIT
#undef PR_EMIT_RUNS
#undef PR_EACH_OF_LANE
}
