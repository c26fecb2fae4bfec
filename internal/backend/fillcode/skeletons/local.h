/* What stage.h does, for OpenCL. Translated pointers cannot lead to local memory there, so a thread
 * copies the row that ROW names, and gives that to FROM_ROW. The table is the sampler's first field. */

PR_FUNC void pr_stage(__local pr_u32 *shared, const __global uint4 *table) {
	for (uint i = PR_THREAD; i < (ROWS - FIRST_STAGED) * ROW_CHUNKS * 8; i += THREADS)
		((__local uint4 *)shared)[i] = table[(FIRST_STAGED + i / (8 * ROW_CHUNKS)) * ROW_CHUNKS + i % ROW_CHUNKS];
	PR_SYNC;
}

PR_FUNC VALUE pr_staged_sample(__local pr_u32 *shared, SAMPLER *sampler, pr_u64 w) {
	union { uint4 chunks[ROW_CHUNKS]; ROW_TYPE whole; } copy;
	uint row = ROW(sampler, w);
	if (row >= FIRST_STAGED) {
		const __local uint4 *own = (const __local uint4 *)shared + ((row - FIRST_STAGED) * 8 + PR_THREAD % 8) * ROW_CHUNKS;
#pragma unroll
		for (int i = 0; i < ROW_CHUNKS; i++) copy.chunks[i] = own[i];
	} else {
#pragma unroll
		for (int i = 0; i < ROW_CHUNKS; i++) copy.chunks[i] = (*(const __global uint4 **)sampler)[row * ROW_CHUNKS + i];
	}
	return FROM_ROW(sampler, &copy.whole, w);
}
