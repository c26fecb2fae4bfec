/* MT19937 in cuRAND's layout. Eight threads have a lane, so that a warp stores 32
 * adjacent values, and each warp keeps its four lanes in shared memory. A state is the
 * untempered words of the epoch that holds the next value. job.run is that value's row. */
PR_KERNEL(THREADS) NAME(pr_lane_job job, SAMPLER sampler, engines_mtTwist twist) {
	enum { SIZE = 624, MIDDLE = 397, ROW = 8 * 8192, EPOCH = SIZE * 8192 };
	pr_u32 thread = PR_BLOCK * THREADS + PR_THREAD;
	pr_u64 first = job.run * ROW + job.first_lane * 8 + job.skip, end = first + job.end - job.skip;
	VALUE *out = (VALUE *)(job.out - first * sizeof(VALUE));
#ifdef PR_GPU
	enum { STRIDE = SIZE + 8 }; /* gives each thread a bank of its own */
	__shared__ pr_u32 shared[THREADS / 8 * STRIDE];
	pr_u32 id = PR_THREAD % PR_WARP, *rows = shared + PR_THREAD / PR_WARP * 4 * STRIDE, *own = rows + id / 8 * STRIDE;
	pr_u32 *states = (pr_u32 *)job.states + thread / PR_WARP * 4 * SIZE;
	if (end < EPOCH && end - first < ROW - PR_WARP && (thread - id + PR_WARP - 1 - first) % ROW >= end - first + PR_WARP - 1) return;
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
		pr_u32 w = engines_mtTwist_Temper(twist, word, 0); \
		VALUE value; \
		CONVERT(&value, &w); \
		if (whole || at + (row) * ROW < count) to[(row) * ROW] = value; \
	}
#define PR_EMIT_EPOCH(whole) PR_EACH_OF_LANE(t) { \
		pr_u32 at = thread / 8 * 8 + t - from; \
		VALUE *to = out + start + (thread / 8 * 8 + t); \
		PR_EMIT(0, own[56 * (0xa9765320U >> 4 * t & 15) + t], whole) \
		_Pragma("unroll 1") for (pr_u32 run = 0; run < 11; run++, at += 7 * ROW, to += 7 * ROW) { \
			const pr_u32 *words = own + 56 * run + (pr_u32)(PR_U64(0x87665433211) >> 4 * run & 15) + 7 * t; \
			pr_u32 seven[7]; \
			_Pragma("unroll") for (int i = 0; i < 7; i++) seven[i] = words[i]; \
			_Pragma("unroll") for (int i = 0; i < 7; i++) PR_EMIT(1 + i, seven[i], whole) \
		} \
	}
	for (pr_u64 start = 0;; start += EPOCH) {
		pr_u32 from = start == 0 ? (pr_u32)first : 0, count = (end - start < EPOCH ? (pr_u32)(end - start) : EPOCH) - from;
		if (count == EPOCH) { /* without branches, a thread's values overlap in time */
			PR_EMIT_EPOCH(1)
		} else {
			PR_EMIT_EPOCH(0)
		}
		if (end - start < EPOCH) break;
#ifdef PR_GPU
		/* 224 words at once depend on none of each other. */
#pragma unroll 1
		for (pr_u32 *x = rows; x < rows + 4 * STRIDE; x += STRIDE) {
#pragma unroll
			for (pr_u32 part = 0; part < SIZE; part += 7 * PR_WARP) {
				pr_u32 next[7];
				__syncwarp();
#pragma unroll
				for (pr_u32 i = 0, k = part; i < 7; i++, k += PR_WARP) {
#define PR_WRAPPED(n) x[(n) + PR_WARP <= SIZE ? (n) + id : (n) >= SIZE || (n) + id >= SIZE ? (n) + id - SIZE : (n) + id]
					if (k < SIZE) next[i] = engines_mtTwist_Next(twist, PR_WRAPPED(k), PR_WRAPPED(k + 1), PR_WRAPPED(k + MIDDLE));
#undef PR_WRAPPED
				}
				__syncwarp();
#pragma unroll
				for (pr_u32 i = 0, k = part; i < 7; i++, k += PR_WARP)
					if (k + PR_WARP <= SIZE || k + id < SIZE) x[k + id] = next[i];
			}
		}
		__syncwarp();
#else
		for (pr_u32 k = 0; k < SIZE; k++) own[k] = engines_mtTwist_Next(twist, own[k], own[(k + 1) % SIZE], own[(k + MIDDLE) % SIZE]);
#endif
	}
#ifdef PR_GPU
	if (end < EPOCH) return;
#pragma unroll 6
	for (pr_u32 k = id; k < 4 * SIZE; k += PR_WARP) states[k] = rows[k + k / SIZE * (STRIDE - SIZE)];
#endif
#undef PR_EMIT
#undef PR_EMIT_EPOCH
#undef PR_EACH_OF_LANE
}
