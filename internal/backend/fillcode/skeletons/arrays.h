/* What the skeletons that read arrays share. A thread takes a group of adjacent elements, whose
 * words are whole Philox blocks. Sizes are known only at run time, so each function here
 * branches once for a whole group, and the group's loads are in flight together. */

#define PR_GROUP 4
#define PR_GROUP_OF(type) struct PR_ALIGN(sizeof(type) == 8 ? 16 : PR_GROUP * sizeof(type)) { type at[PR_GROUP]; }

/* The slots of a block of threads. Nearly every run is plain: it lies inside the job, and its words are
 * whole Philox blocks whose counters are high and, from low on, do not wrap. */
typedef struct { pr_u32 start, end, low, high, plain; } pr_run;

PR_FUNC pr_run pr_run_of(const pr_each_job *job, pr_u32 start, pr_u32 length, int words) {
	pr_u64 position = job->origin + (pr_u64)start * words;
	pr_run run = {start, start + length < (pr_u32)job->end ? start + length : (pr_u32)job->end, (pr_u32)(position >> 2), (pr_u32)(position >> 34), 0};
	run.plain = start >= job->first && run.end - start == length && !job->stored && !(position & 3) && ~run.low >= length;
	return run;
}

/* pr_group gives the indices for the slots from slot on. Those outside the job repeat its first element. */
PR_FUNC void pr_group(pr_u32 *at, const pr_each_job *job, pr_u32 slot) {
	pr_u32 first = (pr_u32)job->first, n = (pr_u32)job->end - first;
#pragma unroll
	for (int i = 0; i < PR_GROUP; i++) at[i] = slot + i - first < n ? slot + i - first : 0;
}

/* pr_is_plain reports whether an operand has one element for all, or one load gets it for a group. */
PR_FUNC int pr_is_plain(const pr_each_job *job, pr_operand from) {
	return !from.each || (from.address - job->first * from.size) % 16 == 0;
}

/* A count of 0 stands for the group of a plain operand from at[0] on. */
#define PR_LOAD(type) { \
		const type PR_GLOBAL *all = (const type PR_GLOBAL *)from.address; \
		typedef PR_GROUP_OF(type) group; \
		if (count) { \
			_Pragma("unroll") for (int i = 0; i < count; i++) raw[i] = all[at[i] & from.each]; \
		} else if (from.each) { \
			group whole = *(const group PR_GLOBAL *)(all + at[0]); \
			raw[0] = whole.at[0], raw[1] = whole.at[1], raw[2] = whole.at[2], raw[3] = whole.at[3]; \
		} else { \
			raw[0] = raw[1] = raw[2] = raw[3] = *all; \
		} \
	}

PR_FUNC void pr_load_floats(pr_u64 *raw, int count, pr_operand from, const pr_u32 *at) {
	if (from.size == 4) PR_LOAD(pr_u32) else PR_LOAD(pr_u64)
}

PR_FUNC void pr_load_integers(pr_u64 *raw, int count, pr_operand from, const pr_u32 *at) {
	if (from.size == 1) PR_LOAD(pr_u8) else if (from.size == 2) PR_LOAD(pr_u16) else pr_load_floats(raw, count, from, at);
}

/* These turn the bits in memory into the C type of that name, and back. */
#define pr_load_float pr_load_floats
#define pr_load_double pr_load_floats
#define pr_load_pr_u64 pr_load_integers
#define pr_decode_float(raw, size) pr_f32_from_bits((pr_u32)(raw))
#define pr_decode_double(raw, size) ((size) == 4 ? (double)pr_decode_float(raw, 4) : pr_f64_from_bits(raw))
#define pr_decode_pr_u64(raw, size) (raw)
#define pr_encode_float(x, size) pr_f32_bits(x)
#define pr_encode_double(x, size) ((size) == 4 ? pr_f32_bits((float)(x)) : pr_f64_bits(x))
#define pr_encode_pr_u64(x, size) (x)
#define PR_FOR(action, type) PR_PASTE(pr_##action##_, type)

PR_FUNC void pr_plain_words(pr_u32 *w, int words, const pr_each_job *job, const pr_run *run, pr_u32 slot) {
#pragma unroll
	for (int b = 0; b < words; b++) pr_block_of(w + 4 * b, job->seed, job->stream, run->low + (slot - run->start) / PR_GROUP * words, b, run->high);
}

/* pr_group_words gives each element of any group its words. w must have room for four more. */
PR_FUNC void pr_group_words(pr_u32 *w, int words, const pr_each_job *job, pr_u32 slot, const pr_u32 *at) {
	if (job->stored) {
#pragma unroll
		for (int k = 0; k < PR_GROUP * words; k++) w[k] = ((const pr_u32 PR_GLOBAL *)job->stored)[at[k / words] * words + k % words];
		return;
	}
	pr_u64 own = job->origin + (pr_u64)slot * words;
#pragma unroll
	for (int k = 0; k < PR_GROUP * words; k += 4) pr_block_at(w + k, job->seed, job->stream, (own + k) >> 2);
	if (job->origin & 3) {
		pr_block_at(w + PR_GROUP * words, job->seed, job->stream, (own + PR_GROUP * words) >> 2);
		pr_skip(w, PR_GROUP * words, job->origin & 3);
	}
}

#define PR_STORE_GROUP(type) { \
		typedef PR_GROUP_OF(type) group; \
		group whole = {{(type)raw[0], (type)raw[1], (type)raw[2], (type)raw[3]}}; \
		*(group PR_GLOBAL *)((type PR_GLOBAL *)job->slots + slot) = whole; \
	}

PR_FUNC void pr_store_group(const pr_each_job *job, const pr_run *run, pr_u32 slot, const pr_u64 *raw) {
	pr_u32 first = (pr_u32)job->first, end = (pr_u32)job->end, size = (pr_u32)job->size;
	if (!run->plain && (slot < first || slot + PR_GROUP > end)) {
#pragma unroll
		for (int i = 0; i < PR_GROUP; i++)
			if (slot + i >= first && slot + i < end) pr_store_integer(job->slots, size, slot + i, raw[i]);
	} else if (size == 4) PR_STORE_GROUP(pr_u32)
	else if (size == 1) PR_STORE_GROUP(pr_u8)
	else if (size == 8) PR_STORE_GROUP(pr_u64)
	else PR_STORE_GROUP(pr_u16)
}
