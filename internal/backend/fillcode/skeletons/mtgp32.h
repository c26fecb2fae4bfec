/* MTGP32 in cuRAND's layout. A block of threads has one lane, whose state is in a ring,
 * and makes a cell of 256 words at once. */
PR_KERNEL(THREADS) NAME(pr_lane_job job, SAMPLER sampler, prng_MTGPLanes engine) {
	enum { SIZE = 351 };
	PR_SHARED pr_u32 ring[1024], recursion[16], tempering[16];
	pr_u32 lanes = (pr_u32)job.lanes, lane = (PR_BLOCK + (pr_u32)job.first_lane) % lanes, *state = (pr_u32 *)job.states + lane * SIZE;
	prng_MTGPSet set = engine.f_Sets.at[lane];
	PR_EACH(k, SIZE) ring[k] = state[k];
	PR_EACH(k, 16) recursion[k] = prng_lookUp(&set.f_Recursion, k), tempering[k] = prng_lookUp(&set.f_Tempering, k);
	PR_SYNC;

	/* made is a constant in each copy of a step, so that its addresses are worked out once. */
#define PR_AT(i) ring[(made + k + (i)) & 1023]
#define PR_STEP(kept) { \
		PR_EACH_OF_BLOCK(k) { \
			pr_u32 mixed = prng_MTGPSet_mixed(&set, PR_AT(0), PR_AT(1), PR_AT(set.f_Pos)); \
			pr_u32 w = PR_AT(SIZE) = mixed ^ recursion[mixed & 15]; \
			w ^= tempering[prng_folded(PR_AT(set.f_Pos - 1)) & 15]; \
			VALUE value; \
			CONVERT(&value, &w); \
			if (kept) out[at + k] = value; \
		} \
		at += lanes * THREADS; \
		PR_SYNC; \
	}
	VALUE *out = (VALUE *)(job.out - job.skip * sizeof(VALUE));
	pr_u64 at = PR_BLOCK * THREADS, whole = job.whole_rows + (PR_BLOCK < job.longer);
	for (pr_u64 row = 0; at < job.end;) {
		if (row % 4 == 0 && at >= job.skip) {
			for (; whole - row >= 4; row += 4) {
#pragma unroll
				for (pr_u32 made = 0; made < 1024; made += THREADS) PR_STEP(1)
			}
			if (at >= job.end) break;
		}
		pr_u32 made = (pr_u32)row++ * THREADS;
		PR_STEP(at + k >= job.skip && at + k < job.end)
	}
	PR_EACH(k, SIZE) state[k] = ring[((pr_u32)whole * THREADS + k) & 1023];
#undef PR_STEP
#undef PR_AT
}
