/* Sobol points through a sampler. A thread keeps to one dimension and takes 64
 * points, 2^lane_bits apart; from one to the next, two bits of the Gray code change. */

#ifndef PR_SOBOL_COMMON
#define PR_SOBOL_COMMON
/* Job in launch.go, under other names. */
typedef struct {
	pr_u64 out, first, points, middle;
	pr_u64 lane_bits, groups, column;
} pr_sobol_job;
#endif

PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_sobol_job job, SAMPLER sampler, sobol_Tables tables) {
	enum { RUN_BITS = 6 };
	pr_u32 thread = PR_BLOCK * THREADS + PR_THREAD, dims = tables.f_Dims, lane_bits = (pr_u32)job.lane_bits;
	pr_u32 lanes = 1U << lane_bits, groups = (pr_u32)job.groups;
	pr_u32 dim, index = thread / dims; /* of the lane, among all groups */
	if (job.column) {
		dim = thread / (groups * lanes), index = thread % (groups * lanes);
	} else {
		dim = thread % dims;
	}
	if (dim >= dims || index >> lane_bits >= groups) return;

	pr_u32 group_bits = lane_bits + RUN_BITS;
	pr_u64 n = ((job.first >> group_bits) + (index >> lane_bits)) << group_bits | (index & (lanes - 1));
	pr_u64 point = n - job.first; /* wraps for points before the first */
	pr_u64 at = job.column ? dim * job.column + point : point * dims + dim;
	pr_u32 stride = job.column ? lanes : lanes * dims;
	VALUE PR_GLOBAL *out = (VALUE PR_GLOBAL *)(job.out + at * sizeof(VALUE));

	pr_u64 x = sobol_Tables_Coordinate(&tables, dim, n);
	pr_u64 always = lane_bits ? sobol_Tables_Vector(&tables, dim, lane_bits - 1) : 0;
	pr_u64 last = point + ((pr_u64)lanes << RUN_BITS) - lanes;

#define PR_STEP(r) (always ^ sobol_Tables_Vector(&tables, dim, lane_bits + (r)))
#define PR_EMIT(coordinate) { \
		pr_u64 u = (coordinate); \
		pr_u32 w[4] = {0, 0, (pr_u32)u, (pr_u32)(u >> 32)}; \
		*out = PR_SAMPLE(WORDS, &sampler, w + 4 - WORDS); \
	}
#define PR_SCRAMBLE(x) (sobol_OwenKey_Apply(&key, x) & tables.f_Mask)
#define PR_WHOLE_RUN(coordinate) \
	_Pragma("unroll 1") for (pr_u32 r = 4; r <= 1 << RUN_BITS; r += 4) { \
		pr_u64 onward = PR_STEP(pr_trailing_zeros64(r)); \
		_Pragma("unroll") for (int i = 0; i < 4; i++, out += stride) { \
			PR_EMIT(coordinate); \
			x ^= i == 1 ? odd : i == 3 ? onward : even; \
		} \
	}
	sobol_OwenKey key = {0};
	if (tables.f_Owen) key = sobol_Tables_Key(&tables, dim);
	if (point <= last && last < job.points) {
		pr_u64 even = PR_STEP(0), odd = PR_STEP(1);
		if (tables.f_Owen) {
			PR_WHOLE_RUN(PR_SCRAMBLE(x) | job.middle)
		} else {
			x |= job.middle;
			PR_WHOLE_RUN(x)
		}
		return;
	}

#pragma unroll 1
	for (pr_u32 r = 1; r <= 1 << RUN_BITS; r++, out += stride, point += lanes) {
		if (point < job.points) PR_EMIT((tables.f_Owen ? PR_SCRAMBLE(x) : x) | job.middle);
		x ^= PR_STEP(pr_trailing_zeros64(r));
	}
#undef PR_STEP
#undef PR_EMIT
#undef PR_SCRAMBLE
#undef PR_WHOLE_RUN
}
