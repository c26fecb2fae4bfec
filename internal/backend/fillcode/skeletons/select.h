/* The two passes of a weighted choice. Each works out the key of every weight, RUN in a block. The first
 * tallies the keys by their exponents and finds bad weights. The second collects the keys up to an exponent. */

/* Selection in each.go, and sampling.Tally. */
typedef struct { pr_u64 first_index, keys, indices, room, last_octave; } pr_selection;
typedef struct { pr_u64 failure, collected, octaves[OCTAVES]; } pr_tally;

PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_each_job job, pr_operand weights, pr_selection selection) {
#ifdef __OPENCL_VERSION__
	__local pr_u32 *octaves = pr_shared;
#else
	PR_SHARED pr_u32 octaves[OCTAVES];
#endif
	pr_tally PR_GLOBAL *tally = (pr_tally PR_GLOBAL *)job.slots;
	PR_EACH(k, OCTAVES) octaves[k] = 0;
	PR_SYNC;
	pr_u32 start = PR_BLOCK * RUN, end = start + RUN < (pr_u32)job.end ? start + RUN : (pr_u32)job.end;
	PR_EACH_OF_BLOCK(thread) {
		pr_u32 lowest_bad = ~0U;
#pragma unroll 1
		for (pr_u32 slot = start + thread * PR_GROUP; slot < end; slot += THREADS * PR_GROUP) {
			pr_u32 at[PR_GROUP], w[2 * PR_GROUP + 4];
			pr_u64 raw[PR_GROUP];
			pr_group(at, &job, slot);
			pr_load_floats(raw, PR_GROUP, weights, at);
			pr_group_words(w, 2, &job, slot, at);
#pragma unroll
			for (int i = 0; i < PR_GROUP; i++) {
				double weight = pr_decode_double(raw[i], weights.size);
				pr_u64 key = sampling_Time(dist_standardExponential(PR_JOIN(w[2 * i], w[2 * i + 1])), weight);
				if (slot + i >= end) continue;
				if (!sampling_IsWeight(weight) && lowest_bad == ~0U) lowest_bad = slot + i;
				if (!selection.room) {
					PR_COUNT_SHARED(&octaves[key >> 52]);
				} else if (key >> 52 <= selection.last_octave) {
					pr_u64 place = PR_ADD(&tally->collected, PR_U64(1));
					if (place >= selection.room) continue; /* only if the weights have changed meanwhile */
					((pr_u64 PR_GLOBAL *)selection.keys)[place] = key;
					((pr_u64 PR_GLOBAL *)selection.indices)[place] = selection.first_index + slot + i;
				}
			}
		}
		if (lowest_bad != ~0U) {
			PR_RAISE(&tally->failure, ~(selection.first_index + lowest_bad));
		}
	}
	PR_SYNC;
	PR_EACH(k, OCTAVES) if (octaves[k]) PR_ADD(&tally->octaves[k], (pr_u64)octaves[k]);
}
