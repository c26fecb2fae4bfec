/* What a user's kernel needs besides the prelude. A host compiler takes it too, for
 * tests that run the threads one after the other. */

#ifdef __OPENCL_VERSION__
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define PR_SHARD ((PR_BLOCK * PR_BLOCK_THREADS + PR_THREAD) / 32)

/* pool in package kernel. It needs a whole warp, and gives up after a few limbs. */
PR_FUNC void pr_pool(pr_u64 PR_GLOBAL *limb, pr_u64 *digits) {
#ifdef PR_GPU
	if (__activemask() != ~0U) return;
	pr_u32 waiting = __ballot_sync(~0U, (digits[0] | digits[1] | digits[2]) != 0);
#pragma unroll 1
	for (int round = 0; round < 4 && waiting; round++) {
		int leader = __ffs(waiting) - 1;
		bool joins = (pr_u64)limb == __shfl_sync(~0U, (pr_u64)limb, leader);
		pr_u64 a = joins ? digits[0] : 0, b = joins ? digits[1] : 0, c = joins ? digits[2] : 0;
#pragma unroll
		for (int gap = 16; gap > 0; gap /= 2) {
			pr_u64 x = __shfl_xor_sync(~0U, a, gap), y = __shfl_xor_sync(~0U, b, gap), z = __shfl_xor_sync(~0U, c, gap);
			asm("add.cc.u64 %0, %0, %3; addc.cc.u64 %1, %1, %4; addc.u64 %2, %2, %5;" : "+l"(a), "+l"(b), "+l"(c) : "l"(x), "l"(y), "l"(z));
		}
		bool leads = PR_THREAD % 32 == leader;
		if (joins) digits[0] = leads ? a : 0, digits[1] = leads ? b : 0, digits[2] = leads ? c : 0;
		waiting &= ~__ballot_sync(~0U, joins);
	}
#endif
}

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
/* Given atomicAdd, the compiler merges these branches into one slower instruction for any memory. */
#define PR_RED(space, type, constraint, p, x) \
	asm volatile("red." #space ".add." #type " [%0], %1;" : : "l"(__cvta_generic_to_##space(p)), constraint(x) : "memory")
PR_FUNC void pr_atomic_add(pr_u32 *p, pr_u32 x) {
	if (__isShared(p)) PR_RED(shared, u32, "r", p, x);
	else PR_RED(global, u32, "r", p, x);
}
PR_FUNC void pr_atomic_add(pr_u64 *p, pr_u64 x) {
	if (!__isShared(p)) {
		PR_RED(global, u64, "l", p, x);
		return;
	}
	/* Shared memory adds 64 bits only by trial and error. No sum there is read before all are done. */
	pr_u32 *halves = (pr_u32 *)__cvta_shared_to_generic(__cvta_generic_to_shared(p)), low = (pr_u32)x;
	pr_u32 high = (pr_u32)(x >> 32) + (atomicAdd(halves, low) > ~low);
	if (high) PR_RED(shared, u32, "r", halves + 1, high);
}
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

/* Additions to the same few lines of device memory wait for each other across the whole GPU. So
 * PR_GATHER points a short slice at a block's shared memory, if no other argument overlaps it, and
 * PR_DELIVER adds that to the buffer. */
#ifdef PR_GPU
#define PR_APART(a, b) ((char *)(a.at + a.cap) <= (char *)b.at || (char *)(b.at + b.cap) <= (char *)a.at)
#define PR_GATHER(a, type, apart) \
	__shared__ type a##_sums[4096 / sizeof(type)]; \
	type *a##_buffer = (type *)a.at; \
	bool a##_gathered = a.cap <= 4096 / sizeof(type) && apart; \
	if (a##_gathered) { \
		for (pr_u32 n = PR_THREAD; n < (pr_u32)a.cap; n += PR_BLOCK_THREADS) a##_sums[n] = 0; \
		a.at = (decltype(a.at))a##_sums; \
		__syncthreads(); \
	}
#define PR_DELIVER(a) \
	if (a##_gathered) { \
		__syncthreads(); \
		for (pr_u32 n = PR_THREAD; n < (pr_u32)a.cap; n += PR_BLOCK_THREADS) \
			if (a##_sums[n]) atomicAdd(a##_buffer + n, a##_sums[n]); \
	}
#else
#define PR_GATHER(a, type, apart)
#define PR_DELIVER(a)
#endif

/* grid in package gpu. */
typedef struct {
	pr_u64 seed, first, threads;
	pr_u64 PR_GLOBAL *report;
	const void PR_GLOBAL *tables[4];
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
