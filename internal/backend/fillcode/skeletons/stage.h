/* Comes before the translated code in a staged kernel of philox.h, and is only for CUDA.
 *
 * Eight threads load 16 bytes each at a time, from the cache or from shared memory, and must
 * take turns where their addresses are equal modulo 128. Random rows of a table take 2.6 turns.
 * So a block stages eight copies of each row in shared memory, one for each of the eight.
 *
 *   ROWS, ROW_CHUNKS  the table's rows, and the size of one in 16 bytes, which is odd
 *   FIRST_STAGED      the rows from this one on are staged, since the last are the likeliest */

extern __shared__ uint4 pr_staged[];

static __device__ __forceinline__ void pr_stage(const uint4 *table) {
	for (unsigned i = threadIdx.x; i < (ROWS - FIRST_STAGED) * ROW_CHUNKS; i += blockDim.x) {
		uint4 chunk = table[FIRST_STAGED * ROW_CHUNKS + i];
		unsigned row = i / ROW_CHUNKS;
#pragma unroll
		for (unsigned copy = 0; copy < 8; copy++) pr_staged[(8 * row + (row + copy) % 8) * ROW_CHUNKS + i % ROW_CHUNKS] = chunk;
	}
	__syncthreads();
}

/* The asm hides how the address of a thread's own copy comes about, or the compiler would work it out for each value. */
static __device__ __forceinline__ void *pr_staged_row(void *table, unsigned row) {
	const unsigned bytes = 16 * ROW_CHUNKS;
	if (FIRST_STAGED == 0) {
		unsigned own = (unsigned)__cvta_generic_to_shared(pr_staged) + threadIdx.x % 8 * bytes;
		asm("mad.lo.u32 %0, %1, %2, %0;" : "+r"(own) : "r"(row), "n"(8 * bytes));
		return __cvta_shared_to_generic(own);
	}
	char *own = (char *)pr_staged + threadIdx.x % 8 * bytes - FIRST_STAGED * 8 * bytes;
	asm("" : "+l"(own));
	bool isStaged = row >= FIRST_STAGED;
	return (isStaged ? own : (char *)table) + (unsigned long long)row * (isStaged ? 8 * bytes : bytes);
}

#define PR_ROW(type, table, i) PR_ALIGNED(type, pr_staged_row(table, i))
