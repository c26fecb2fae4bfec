/* A block of threads shares one twister's state, in a ring, and computes as many
 * words at once as do not depend on each other. SIZE, MIDDLE, NEXT and TEMPER are
 * the methods of prng.Twist. Block b first makes b of the engine's jumps, and then job.run of the
 * job.end words. With job.origin the words are not tempered. */

#define PR_RING(i) ring[(i) & 2047]

PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_job job, ENGINE engine) {
	/* A jump reads 34 words in a row, so the ring's first are repeated after its end. */
#ifdef __OPENCL_VERSION__
	__local pr_u32 *ring = pr_shared, *sum = ring + 2048 + 34;
#else
	PR_SHARED pr_u32 ring[2048 + 34], sum[624];
#endif
	pr_u32 size = SIZE(engine.f_twist), middle = MIDDLE(engine.f_twist);
	pr_u32 width = size - middle < THREADS ? size - middle : THREADS;
	PR_EACH(k, size) ring[k] = engine.f_window.at[k];
	PR_SYNC;

	/* As twister.apply does, for each hexadecimal digit of the block's number. */
	for (pr_u32 place = 0, rest = PR_BLOCK; rest != 0; place++, rest /= 16) {
		if (rest % 16 == 0) continue;
		const pr_u32 PR_GLOBAL *terms = engine.f_jumps.at[15 * place + rest % 16 - 1].at;
		PR_EACH(k, size) sum[k] = 0;
		/* made counts the words past the first window. Terms are taken 512 at a time. */
		for (pr_u32 first = 0, made = 0; first < size; first += 16) {
			for (; made < 32 * (first + 16); made += width) {
				PR_EACH_OF_BLOCK(k) if (k < width) {
					pr_u32 n = made + k;
					PR_RING(n + size) = NEXT(engine.f_twist, PR_RING(n), PR_RING(n + 1), PR_RING(n + middle));
				}
				PR_SYNC;
			}
			PR_EACH(k, 34) ring[2048 + k] = ring[k];
			PR_SYNC;
			/* A thread sums three adjacent words, which share most of their loads. Both sizes divide by 3. */
			PR_EACH_OF_BLOCK(third) if (third < size / 3) {
				pr_u32 k = 3 * third, a = sum[k], b = sum[k + 1], c = sum[k + 2];
				for (pr_u32 word = first; word < first + 16 && word < size; word++) {
					pr_u32 set = terms[word], at = (32 * word + k) & 2047, x = ring[at], y = ring[at + 1];
#pragma unroll
					for (int i = 0; i < 32; i++) {
						pr_u32 z = ring[at + i + 2], mask = (pr_u32)((pr_i32)(set << (31 - i)) >> 31);
						a ^= x & mask, b ^= y & mask, c ^= z & mask;
						x = y, y = z;
					}
				}
				sum[k] = a, sum[k + 1] = b, sum[k + 2] = c;
			}
			PR_SYNC;
		}
		PR_EACH(k, size) ring[k] = sum[k];
		PR_SYNC;
	}

	pr_u64 start = PR_BLOCK * job.run;
	pr_u32 count = (pr_u32)(job.end - start < job.run ? job.end - start : job.run);
	pr_u32 PR_GLOBAL *out = (pr_u32 PR_GLOBAL *)job.slots + start;
	for (pr_u32 made = 0; made < count; made += width) {
		PR_EACH_OF_BLOCK(k) if (k < width) {
			pr_u32 n = made + k;
			pr_u32 word = NEXT(engine.f_twist, PR_RING(n), PR_RING(n + 1), PR_RING(n + middle));
			PR_RING(n + size) = word;
			if (n < count) out[n] = job.origin ? word : TEMPER(engine.f_twist, word, PR_RING(n + middle - 1));
		}
		PR_SYNC;
	}
}
