/* A block of threads shares one twister's state, in a ring, and computes as many
 * words at once as do not depend on each other. SIZE, MIDDLE, NEXT and TEMPER are
 * the methods of engines.Twist. Block b first jumps over b·job.run words. With job.origin
 * the words are not tempered. */

#define PR_RING(i) ring[(i) & 2047]

PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_job job, ENGINE engine) {
#ifdef __OPENCL_VERSION__
	__local pr_u32 *ring = pr_shared, *sum = ring + 2048;
#else
	PR_SHARED pr_u32 ring[2048], sum[624];
#endif
	pr_u32 size = SIZE(engine.f_twist), middle = MIDDLE(engine.f_twist);
	pr_u32 width = size - middle < THREADS ? size - middle : THREADS;
	PR_EACH(k, size) ring[k] = engine.f_window.at[k];
	PR_SYNC;

	/* As twister.apply does, for each bit of the block's number. */
	for (pr_u32 bit = 0; PR_BLOCK >> bit != 0; bit++) {
		if ((PR_BLOCK >> bit & 1) == 0) continue;
		const pr_u32 PR_GLOBAL *terms = engine.f_jumps->at[engine.f_shift + bit].at;
		PR_EACH(k, size) sum[k] = 0;
		/* made counts the words past the first window. Terms are taken 512 at a time. */
		for (pr_u32 first = 0, made = 0; first < size; first += 16) {
			for (; made < 32 * (first + 16); made += width) {
				PR_EACH(k, width) {
					pr_u32 n = made + k;
					PR_RING(n + size) = NEXT(engine.f_twist, PR_RING(n), PR_RING(n + 1), PR_RING(n + middle));
				}
				PR_SYNC;
			}
			PR_EACH(k, size) {
				pr_u32 total = sum[k];
				for (pr_u32 word = first; word < first + 16 && word < size; word++) {
					pr_u32 set = terms[word];
#pragma unroll
					for (int i = 0; i < 32; i++)
						if (set >> i & 1) total ^= PR_RING(32 * word + i + k);
				}
				sum[k] = total;
			}
			PR_SYNC;
		}
		PR_EACH(k, size) ring[k] = sum[k];
		PR_SYNC;
	}

	pr_u32 PR_GLOBAL *out = (pr_u32 PR_GLOBAL *)job.slots + PR_BLOCK * job.run;
	for (pr_u32 made = 0; made < job.run; made += width) {
		PR_EACH(k, width) {
			pr_u32 n = made + k;
			pr_u32 word = NEXT(engine.f_twist, PR_RING(n), PR_RING(n + 1), PR_RING(n + middle));
			PR_RING(n + size) = word;
			if (n < job.run) out[n] = job.origin ? word : TEMPER(engine.f_twist, word, PR_RING(n + middle - 1));
		}
		PR_SYNC;
	}
}
