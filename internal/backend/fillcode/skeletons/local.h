/* What stage.h does, for OpenCL and a table with rows of three chunks. Translated pointers cannot lead to local memory
 * there, so a thread copies the row that ROW names, and gives that to FROM_ROW. The table is the sampler's first field.
 *
 * A block has only 48 KiB. So it stages four copies of the first two chunks, and two threads share each
 * by reading it in opposite orders. Staging more of fewer rows was measured to be slower. */

PR_FUNC void pr_stage(__local pr_u32 *shared, const __global uint4 *table) {
	PR_EACH(i, (ROWS - FIRST_STAGED) * 8) ((__local uint4 *)shared)[i] = table[(FIRST_STAGED + i / 8) * ROW_CHUNKS + i % 2];
	PR_SYNC;
}

PR_FUNC VALUE pr_staged_sample(__local pr_u32 *shared, SAMPLER *sampler, pr_u64 w) {
	union { uint4 chunks[3]; ROW_TYPE whole; } copy;
	uint row = ROW(sampler, w), lane = PR_THREAD % 8;
	const __global uint4 *far = *(const __global uint4 **)sampler + (ulong)row * ROW_CHUNKS;
	int at = max(row, (uint)FIRST_STAGED) - FIRST_STAGED;
	uint4 one = ((const __local uint4 *)shared + lane)[8 * at], other = ((const __local uint4 *)shared + (lane ^ 1))[8 * at];
	copy.chunks[2] = far[2];
	copy.chunks[0] = lane % 2 ? other : one, copy.chunks[1] = lane % 2 ? one : other;
	if (row < FIRST_STAGED) copy.chunks[0] = far[0], copy.chunks[1] = far[1];
	return FROM_ROW(sampler, &copy.whole, w);
}
