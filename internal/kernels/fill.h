/* The skeleton of a fill kernel. It is included once for each kernel, with:
 *
 *   NAME     the entry point
 *   SAMPLER  the sampler's struct, and SAMPLE its function
 *   WORDS    words a value: 1, 2 or 4
 *   VALUE    the type that is stored
 *   PACK     values in one store
 *   PACKS    stores a thread
 *   THREADS  threads in a block
 *   SHIFTED  whether packs start in the middle of a Philox block
 *
 * Slots count values from an aligned address at or before the buffer. Each
 * block of threads fills one tile of slots. */

#ifndef PR_FILL_COMMON
#define PR_FILL_COMMON

/* Job in kernels.go. */
typedef struct {
	pr_u64 slots, first, end;
	pr_u64 seed, stream, origin;
} pr_job;

#ifdef PR_GPU
#define PR_KERNEL(threads) extern "C" __global__ __launch_bounds__(threads) void
#define PR_BLOCK blockIdx.x
#define PR_THREAD threadIdx.x
#endif

#define PR_JOIN(low, high) ((pr_u64)(high) << 32 | (low))
#define PR_SAMPLE1(s, w) SAMPLE(s, (w)[0])
#define PR_SAMPLE2(s, w) SAMPLE(s, PR_JOIN((w)[0], (w)[1]))
#define PR_SAMPLE4(s, w) SAMPLE(s, PR_JOIN((w)[0], (w)[1]), PR_JOIN((w)[2], (w)[3]))
#define PR_PASTE(a, b) a##b
#define PR_SAMPLE(words, s, w) (VALUE) PR_PASTE(PR_SAMPLE, words)(s, w)

/* pr_words computes count words that start skip < 4 words into the given block.
 * Indexing w by skip would move it out of registers, so it shifts instead. */
PR_FUNC void pr_words(pr_u32 *w, int count, int shifted, pr_u32 skip, const pr_job *job, pr_u32 low, pr_u32 high, int carries) {
	int blocks = (count + 3) / 4 + shifted;
#pragma unroll
	for (int b = 0; b < blocks; b++) {
		pr_u64 counter = carries ? PR_JOIN(low, high) + b : PR_JOIN(low + b, high);
		PHILOX_BLOCK block = philox_Block(job->seed, counter, job->stream);
		w[4 * b] = block.r0;
		w[4 * b + 1] = block.r1;
		w[4 * b + 2] = block.r2;
		w[4 * b + 3] = block.r3;
	}
	if (shifted) {
#pragma unroll
		for (int i = 0; i <= count; i++) w[i] = skip & 2 ? w[i + 2] : w[i];
#pragma unroll
		for (int i = 0; i < count; i++) w[i] = skip & 1 ? w[i + 1] : w[i];
	}
}

#endif

PR_KERNEL(THREADS) NAME(pr_job job, SAMPLER sampler) {
	enum { TILE = THREADS * PACKS * PACK, PACK_BLOCKS = PACK * WORDS / 4 };
	typedef struct __attribute__((aligned(PACK * sizeof(VALUE)))) { VALUE at[PACK]; } pack;

	pr_u64 start = (pr_u64)PR_BLOCK * TILE, position = job.origin + start * WORDS;
	pr_u32 low = (pr_u32)(position >> 2), high = (pr_u32)(position >> 34);
	VALUE *tile = (VALUE *)job.slots + start;

	/* A whole tile in which counter word 1 stays the same: the threads share the
	 * part of Philox that depends on it, and need no bounds checks. */
	if (start >= job.first && start + TILE <= job.end && low < 0xffffffffU - TILE * WORDS / 4) {
		pack packs[PACKS];
#pragma unroll
		for (int p = 0; p < PACKS; p++) {
			pr_u32 w[PACK * WORDS + 4];
			pr_words(w, PACK * WORDS, SHIFTED, position & 3, &job, low + (p * THREADS + PR_THREAD) * PACK_BLOCKS, high, 0);
#pragma unroll
			for (int i = 0; i < PACK; i++) packs[p].at[i] = PR_SAMPLE(WORDS, &sampler, w + i * WORDS);
		}
#pragma unroll
		for (int p = 0; p < PACKS; p++) ((pack *)tile)[p * THREADS + PR_THREAD] = packs[p];
		return;
	}

#pragma unroll 1
	for (pr_u32 i = PR_THREAD; i < TILE && start + i < job.end; i += THREADS) {
		if (start + i < job.first) continue;
		pr_u32 w[8];
		pr_u64 own = position + i * WORDS;
		pr_words(w, WORDS, 1, own & 3, &job, (pr_u32)(own >> 2), (pr_u32)(own >> 34), 1);
		tile[i] = PR_SAMPLE(WORDS, &sampler, w);
	}
}

#undef NAME
#undef SAMPLER
#undef SAMPLE
#undef WORDS
#undef VALUE
#undef PACK
#undef PACKS
#undef THREADS
#undef SHIFTED
