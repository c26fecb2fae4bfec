/* What a user's kernel needs besides the prelude. A host compiler takes it too, for
 * tests that run the threads one after the other. */

#ifdef __OPENCL_VERSION__
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#ifdef __OPENCL_VERSION__
#define PR_COPY __builtin_memcpy
#else
#define PR_COPY memcpy
#endif
#define PR_DEFINE_PLAIN(operation, type, result) \
	PR_FUNC type pr_plain_##operation##_##type(void *p, type x) { \
		type old, next; \
		PR_COPY(&old, p, sizeof old); \
		next = result; \
		PR_COPY(p, &next, sizeof next); \
		return old; \
	}
#define PR_DEFINE_ORDERED(type) PR_DEFINE_PLAIN(min, type, x < old ? x : old) PR_DEFINE_PLAIN(max, type, x > old ? x : old)
#define PR_DEFINE_UNSIGNED(type) \
	PR_DEFINE_ORDERED(type) PR_DEFINE_PLAIN(add, type, old + x) \
	PR_DEFINE_PLAIN(and_, type, old & x) PR_DEFINE_PLAIN(or_, type, old | x) PR_DEFINE_PLAIN(xor_, type, old ^ x)
PR_DEFINE_ORDERED(pr_i32)
PR_DEFINE_ORDERED(pr_i64)
PR_DEFINE_UNSIGNED(pr_u32)
PR_DEFINE_UNSIGNED(pr_u64)
PR_DEFINE_PLAIN(fetch_add, pr_u64, old + x)

/* With fetch_add these return what *p was. */
#define PR_PLAIN(operation, type, p, x) pr_plain_##operation##_##type(p, (type)(x))
#ifdef PR_GPU
#define PR_ATOMIC(operation, type, p, x) pr_atomic_##operation((type *)(p), (type)(x))
/* combine.h has pr_atomic_add. */
#define pr_atomic_fetch_add atomicAdd
#define pr_atomic_min atomicMin
#define pr_atomic_max atomicMax
#define pr_atomic_and_ atomicAnd
#define pr_atomic_or_ atomicOr
#define pr_atomic_xor_ atomicXor
#elif defined(__OPENCL_VERSION__)
#define PR_ATOMIC(operation, type, p, x) pr_atomic_##operation((volatile type __global *)(p), (type)(x))
#define pr_atomic_add atom_add
#define pr_atomic_fetch_add atom_add
#define pr_atomic_min atom_min
#define pr_atomic_max atom_max
#define pr_atomic_and_ atom_and
#define pr_atomic_or_ atom_or
#define pr_atomic_xor_ atom_xor
#else
#define PR_ATOMIC PR_PLAIN
#endif

/* grid in package gpu. */
typedef struct {
	pr_u64 seed, first, threads;
	pr_u64 PR_GLOBAL *report;
	const void PR_GLOBAL *tables[4];
	pr_u64 rounds;
} pr_grid;

PR_FUNC pr_context pr_begin(const pr_grid *grid, void PR_GLOBAL *constants) {
	pr_context c = {{0, 0, 0, 0}, 0, {grid->tables[0], grid->tables[1], grid->tables[2], grid->tables[3]}, constants};
	return c;
}

/* pr_report fills a report of package gpu. A trap would ruin the CUDA context. */
PR_FUNC void pr_report(pr_u64 PR_GLOBAL *report, pr_u64 thread, const pr_context *c) {
	if (thread > *(volatile pr_u64 PR_GLOBAL *)report >> 32) return;
	pr_u64 words[5] = {c->error.sites, c->error.value0, c->error.value1, c->error.value2, c->line};
#pragma unroll
	for (int i = 0; i < 9; i++) PR_ATOMIC(min, pr_u64, report + i, thread << 32 | (pr_u32)(words[i / 2] >> i % 2 * 32));
}
