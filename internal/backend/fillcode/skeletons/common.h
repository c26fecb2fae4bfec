/* What the skeletons share. Each other file here is included once for each kernel,
 * after the macros that all.go defines for it:
 *
 *   NAME     the entry point
 *   THREADS  threads in a block
 *   SAMPLER  the sampler's struct, SAMPLE its function and WORDS its words: 1, 2 or 4
 *   CONTEXT  the first argument of SAMPLE and a comma, if it needs one
 *   VALUE    the type that is stored
 *   ENGINE   the struct that describes an engine's work
 *   CONVERT  for cuRAND's layouts: stores the VALUES values that WORDS words give
 *
 * A host compiler, which runs a block's threads one after the other, takes them too, and
 * OpenCL takes all but those for cuRAND. */

/* Job in launch.go. */
typedef struct {
	pr_u64 slots, first, end, run;
	pr_u64 seed, stream, origin;
} pr_job;

/* What LaneJob.Plan makes of it. Columns count lanes from first_lane; each has
 * whole_rows whole cells, and those before longer one more. */
typedef struct {
	char PR_GLOBAL *out;
	pr_u64 skip, end, run, seed;
	void PR_GLOBAL *states, *next_states;
	pr_u64 first_lane, lanes, columns, whole_rows, longer;
} pr_lane_job;

/* The same for general.h, task.h and quantiles.h, whose threads take every stride-th value. */
typedef struct {
	pr_u64 slots, size, end, stride;
	pr_u64 seed, stream, origin, stored, dims;
} pr_general_job;

typedef struct {
	pr_u64 slots, size, end, stride;
	pr_u64 first, middle, points, column;
} pr_quantiles_job;

/* The same for each.h, check.h and select.h, which work on the slots from first up to end. */
typedef struct {
	pr_u64 slots, size, first, end;
	pr_u64 seed, stream, origin, stored;
} pr_each_job;

/* Operands in each.go. */
typedef struct { pr_u64 address; pr_u32 size, each; } pr_operand;
typedef struct { pr_operand a, b; pr_u64 failure; } pr_operands;

/* All in package tables. */
typedef struct { const void PR_GLOBAL *Normal32, *Normal64, *Exponential32; } pr_tables;

#define PR_WARP 32

/* For threads that share memory. On a host the first does all their work. A function that needs
 * what a kernel gets as PR_HIDDEN has those parameters too, and its callers write PR_PASS. */
#if defined(PR_GPU)
#define PR_RAISE atomicMax
#define PR_ADD atomicAdd
#define PR_COUNT_SHARED(p) atomicAdd(p, 1U)
#define PR_SHARED __shared__
#define PR_SYNC __syncthreads()
#define PR_PASS
#elif defined(__OPENCL_VERSION__)
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#define PR_RAISE atom_max
#define PR_ADD atom_add
#define PR_COUNT_SHARED atomic_inc
#define PR_SYNC barrier(CLK_LOCAL_MEM_FENCE)
#define PR_PASS pr_shared, pr_constants_at,
#else
#define PR_RAISE(p, x) (*(p) = *(p) > (x) ? *(p) : (x))
#define PR_ADD(p, x) __atomic_fetch_add(p, x, __ATOMIC_RELAXED)
#define PR_COUNT_SHARED(p) (++*(p))
#define PR_SHARED if (PR_THREAD != 0) return;
#define PR_SYNC
#define PR_PASS
#endif
#if defined(PR_GPU) || defined(__OPENCL_VERSION__)
#define PR_EACH(i, n) for (pr_u32 i = PR_THREAD; i < (n); i += THREADS)
#define PR_EACH_OF_BLOCK(i) for (pr_u32 i = PR_THREAD, once = 1; once; once = 0)
#else
#define PR_EACH(i, n) for (pr_u32 i = 0; i < (n); i++)
#define PR_EACH_OF_BLOCK(i) PR_EACH(i, THREADS)
#endif

#define PR_JOIN(low, high) ((pr_u64)(high) << 32 | (low))
#define PR_TAKE1(w) (w)[0]
#define PR_TAKE2(w) PR_JOIN((w)[0], (w)[1])
#define PR_TAKE4(w) PR_JOIN((w)[0], (w)[1]), PR_JOIN((w)[2], (w)[3])
#define PR_PASTE(a, b) a##b
#define PR_TAKE(words, w) PR_PASTE(PR_TAKE, words)(w)
#define PR_SAMPLE(words, s, w) (VALUE) SAMPLE(CONTEXT s, PR_TAKE(words, w))

/* pr_skip drops skip < 4 words from the front of w, leaving count. Indexing w by
 * skip would move it out of registers. */
PR_FUNC void pr_skip(pr_u32 *w, int count, pr_u32 skip) {
#pragma unroll
	for (int i = 0; i <= count; i++) w[i] = skip & 2 ? w[i + 2] : w[i];
#pragma unroll
	for (int i = 0; i < count; i++) w[i] = skip & 1 ? w[i + 1] : w[i];
}

/* pr_block_of computes the block with counter words low+step, which must not wrap, and high. */
PR_FUNC void pr_block_of(pr_u32 *w, pr_u64 seed, pr_u64 stream, pr_u32 low, pr_u32 step, pr_u32 high) {
	pr_u64 product = philox_FirstProduct(low) + philox_FirstProduct(step);
	PHILOX_BLOCK block = philox_BlockFromProduct(seed, product, high, stream);
	w[0] = block.r0, w[1] = block.r1, w[2] = block.r2, w[3] = block.r3;
}

PR_FUNC void pr_block_at(pr_u32 *w, pr_u64 seed, pr_u64 stream, pr_u64 number) {
	pr_block_of(w, seed, stream, (pr_u32)number, 0, (pr_u32)(number >> 32));
}

#ifndef PR_NO_DOUBLE
PR_FUNC void pr_store_float(pr_u64 slots, pr_u64 size, pr_u64 i, double x) {
	if (size == 8) ((double PR_GLOBAL *)slots)[i] = x;
	else ((float PR_GLOBAL *)slots)[i] = (float)x;
}
#endif

PR_FUNC void pr_store_integer(pr_u64 slots, pr_u64 size, pr_u64 i, pr_u64 x) {
	if (size == 8) ((pr_u64 PR_GLOBAL *)slots)[i] = x;
	else if (size == 4) ((pr_u32 PR_GLOBAL *)slots)[i] = (pr_u32)x;
	else if (size == 2) ((pr_u16 PR_GLOBAL *)slots)[i] = (pr_u16)x;
	else ((pr_u8 PR_GLOBAL *)slots)[i] = (pr_u8)x;
}
