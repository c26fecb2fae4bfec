/* Fuses Philox with a sampler. It also takes these macros:
 *
 *   PACK     values in one store
 *   PACKS    stores a thread in one tile
 *   SHIFTED  whether packs start in the middle of a Philox block
 *   STAGED   whether stage.h or local.h comes first, on a GPU
 *   GUESS    if defined, gives a GUESSED: a value r0, and in r1 whether that is sure to equal SAMPLE's
 *
 * Slots count values from an aligned address at or before the buffer. Each
 * block of threads fills a run of tiles of slots. */

#ifndef PR_PHILOX_COMMON
#define PR_PHILOX_COMMON

PR_FUNC void pr_block(pr_u32 *w, const pr_job *job, pr_u32 low, pr_u32 step, pr_u32 high) {
	pr_block_of(w, job->seed, job->stream, low, step, high);
}

/* pr_words_at puts count words from any position at the start of the eight in w. */
PR_FUNC void pr_words_at(pr_u32 *w, int count, const pr_job *job, pr_u64 own) {
	pr_block(w, job, (pr_u32)(own >> 2), 0, (pr_u32)(own >> 34));
	pr_block(w + 4, job, (pr_u32)((own + 4) >> 2), 0, (pr_u32)((own + 4) >> 34));
	pr_skip(w, count, own & 3);
}

/* pr_shared_block sets w to the block that a shifted pack shares with the pack
 * before. On a GPU the lane before has just computed it as its last, and the first
 * lane gets what the last lane kept from the pack before. */
PR_FUNC void pr_shared_block(pr_u32 *w, const pr_u32 *last, pr_u32 *kept, const pr_job *job, pr_u32 low, pr_u32 high) {
#ifdef PR_GPU
	pr_u32 lane = PR_THREAD % PR_WARP;
	w[0] = 0; /* always skipped */
#pragma unroll
	for (int i = 1; i < 4; i++) {
		w[i] = __shfl_sync(0xffffffffU, lane == PR_WARP - 1 ? kept[i] : last[i], (lane + PR_WARP - 1) % PR_WARP);
		kept[i] = last[i];
	}
#else
	pr_block(w, job, low, 0, high);
#endif
}

#define PR_NAMED(kernel, suffix) PR_PASTE(kernel, suffix)
#define VALUE_AT PR_NAMED(NAME, _value_at)
#define FILL_SPAN PR_NAMED(NAME, _fill_span)

#endif

/* With GUESS it has two callers, and a copy for each would take the driver long to compile. */
#if defined(GUESS) && defined(__CUDA_ARCH__)
static __device__ __noinline__
#else
PR_FUNC
#endif
VALUE VALUE_AT(PR_HIDDEN pr_job job, SAMPLER sampler, pr_tables tables, pr_u64 position) {
	pr_context context = PR_CONTEXT(tables);
	pr_u32 w[8];
	pr_words_at(w, WORDS, &job, position);
	return PR_SAMPLE(WORDS, &sampler, w);
}

/* This fills up to a number of slots, from the start of a tile, and returns how many it did. */
PR_FUNC pr_u32 FILL_SPAN(PR_HIDDEN pr_job job, SAMPLER sampler, pr_tables tables, pr_u64 start, pr_u32 to) {
	enum { TILE = THREADS * PACKS * PACK, PACK_BLOCKS = PACK * WORDS / 4 };
	typedef struct __attribute__((aligned(PACK * sizeof(VALUE)))) { VALUE at[PACK]; } pack;

	pr_context context = PR_CONTEXT(tables);
	pr_u64 position = job.origin + start * WORDS;
	pr_u32 low = (pr_u32)(position >> 2), high = (pr_u32)(position >> 34);
	VALUE PR_GLOBAL *slots = (VALUE PR_GLOBAL *)job.slots + start;
	pr_u32 from = start == 0 ? (pr_u32)job.first : 0;

	/* Whole tiles need no bounds checks. As long as counter word 1 stays the same,
	 * they also share the part of Philox that depends on it. */
	pr_u32 before_carry = ~low / (TILE * WORDS / 4);
	pr_u32 whole_from = from ? TILE : 0, whole_to = (to / TILE < before_carry ? to / TILE : before_carry) * TILE;
	if (whole_to < whole_from) whole_to = whole_from;
	if (STAGED && to > whole_to + TILE) to = whole_to + TILE;

	/* A warp's packs in a tile are adjacent. */
	pr_u32 lane = PR_THREAD % PR_WARP, warp = PR_THREAD / PR_WARP * PR_WARP * PACKS;
#pragma unroll 1
	for (pr_u32 tile = whole_from / PACK; tile < whole_to / PACK; tile += TILE / PACK) {
		pack packs[PACKS];
		pr_u32 doubts = 0;
		pr_u32 kept[4], w[PACK * WORDS + 4], block = low + (tile + warp + lane) * PACK_BLOCKS;
		if (SHIFTED) pr_block(kept, &job, low + (tile + warp) * PACK_BLOCKS, 0, high);
#pragma unroll
		for (int p = 0; p < PACKS; p++) {
			pr_u32 step = p * PR_WARP * PACK_BLOCKS;
#pragma unroll
			for (int b = SHIFTED; b < PACK_BLOCKS + SHIFTED; b++) pr_block(w + 4 * b, &job, block, step + b, high);
			if (SHIFTED) {
				pr_shared_block(w, w + PACK * WORDS, kept, &job, block + step, high);
				pr_skip(w, PACK * WORDS, position & 3);
			}
#pragma unroll
			for (int i = 0; i < PACK; i++) {
#ifdef GUESS
				GUESSED guess = GUESS(&sampler, PR_JOIN(w[2 * i], w[2 * i + 1]));
				packs[p].at[i] = (VALUE)guess.r0;
				if (!guess.r1) doubts |= 1U << (p * PACK + i);
#else
				packs[p].at[i] = PR_SAMPLE(WORDS, &sampler, w + i * WORDS);
#endif
			}
		}
		pack PR_GLOBAL *out = (pack PR_GLOBAL *)slots + (tile + warp + lane);
#pragma unroll
		for (int p = 0; p < PACKS; p++) out[p * PR_WARP] = packs[p];
#pragma unroll 1
		for (; doubts; doubts &= doubts - 1) {
			pr_u32 which = (pr_u32)pr_trailing_zeros64(doubts), at = which % PACK, other = which / PACK * PR_WARP;
			out[other].at[at] = VALUE_AT(PR_PASS job, sampler, tables, position + ((tile + warp + lane + other) * PACK + at) * WORDS);
		}
	}

	/* What lies before and after them goes value by value. */
	pr_u32 whole = whole_to - whole_from;
#pragma unroll 1
	for (pr_u32 n = from + PR_THREAD; n < to - whole; n += THREADS) {
		pr_u32 slot = n < whole_from ? n : n + whole;
		slots[slot] = VALUE_AT(PR_PASS job, sampler, tables, position + slot * WORDS);
	}
	return to;
}

PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_job job, SAMPLER sampler, pr_tables tables) {
#if STAGED && defined(__CUDA_ARCH__)
	pr_stage(*(const uint4 **)&sampler);
#elif STAGED && defined(__OPENCL_VERSION__)
	pr_stage(pr_shared, *(const __global uint4 **)&sampler);
#endif
	pr_u64 start = (pr_u64)PR_BLOCK * (pr_u32)job.run;
	pr_u32 left = (pr_u32)(job.end - start < job.run ? job.end - start : job.run);
	/* Only staged runs are so long that going on after a carry is worth its registers. */
#pragma unroll 1
	do {
		pr_u32 done = FILL_SPAN(PR_PASS job, sampler, tables, start, left);
		start += done, left -= done;
	} while (STAGED && left);
}
