/* Fills elements that each have their own parameters, of the C types A and B. A block takes RUN slots.
 * Unless UNROLLED, the sampler is so long that the kernel keeps one copy of it. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_each_job job, SAMPLER family, pr_operands operands, pr_tables tables) {
	if (*(const pr_u64 PR_GLOBAL *)operands.failure) return;
	pr_context context = PR_CONTEXT(tables);
	pr_run run = pr_run_of(&job, PR_BLOCK * RUN, RUN, WORDS);
	run.plain = run.plain && pr_is_plain(&job, operands.a) && pr_is_plain(&job, operands.b);
#pragma unroll 1
	for (pr_u32 slot = run.start + PR_THREAD * PR_GROUP; slot < run.end; slot += THREADS * PR_GROUP) {
		pr_u32 at[PR_GROUP] = {slot - (pr_u32)job.first}, w[PR_GROUP * WORDS + 4] = {0};
		pr_u64 a[PR_GROUP], b[PR_GROUP], raw[PR_GROUP] = {0};
		if (run.plain) {
			PR_FOR(load, A)(a, 0, operands.a, at);
			PR_FOR(load, B)(b, 0, operands.b, at);
			pr_plain_words(w, WORDS, &job, &run, slot);
		} else {
			pr_group(at, &job, slot);
			PR_FOR(load, A)(a, PR_GROUP, operands.a, at);
			PR_FOR(load, B)(b, PR_GROUP, operands.b, at);
			pr_group_words(w, WORDS, &job, slot, at);
		}
#if UNROLLED
#pragma unroll
#else
#pragma unroll 1
#endif
		for (int i = 0; i < PR_GROUP; i++) {
			VALUE value = SAMPLE(CONTEXT family, PR_FOR(decode, A)(a[0], operands.a.size), PR_FOR(decode, B)(b[0], operands.b.size), PR_TAKE(WORDS, w));
			/* The arrays move up by one, since indexing them would take them out of registers. */
#pragma unroll
			for (int k = 1; k < PR_GROUP; k++) a[k - 1] = a[k], b[k - 1] = b[k], raw[k - 1] = raw[k];
#pragma unroll
			for (int k = WORDS; k < PR_GROUP * WORDS; k++) w[k - WORDS] = w[k];
			raw[PR_GROUP - 1] = PR_FOR(encode, VALUE)(value, (pr_u32)job.size);
		}
		pr_store_group(&job, &run, slot, raw);
	}
}
