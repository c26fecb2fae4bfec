/* Maps the words at job.origin to job.end values. */
PR_KERNEL(THREADS) NAME(PR_HIDDEN pr_job job, SAMPLER sampler) {
	pr_u64 start = (pr_u64)PR_BLOCK * job.run;
	const pr_u32 PR_GLOBAL *words = (const pr_u32 PR_GLOBAL *)job.origin + start * WORDS;
	VALUE PR_GLOBAL *out = (VALUE PR_GLOBAL *)job.slots + start;
	pr_u32 count = (pr_u32)(job.end - start < job.run ? job.end - start : job.run);
#pragma unroll 1
	for (pr_u32 i = PR_THREAD; i < count; i += THREADS) out[i] = PR_SAMPLE(WORDS, &sampler, words + i * WORDS);
}
