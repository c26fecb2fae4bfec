/* Additions to the same few lines of device memory wait for each other across the whole GPU. So on
 * CUDA a block sums them in its shared memory first, and adds the totals when it ends. */

/* Each block takes several rounds of threads, which share that cost. */
#define PR_EACH_ROUND(i, grid) \
	PR_ROLLED for (pr_u32 left = grid.rounds, i = PR_BLOCK * left * PR_BLOCK_THREADS + PR_THREAD; left > 0; left--, i += PR_BLOCK_THREADS)

#ifdef PR_GPU
#define PR_ROLLED _Pragma("unroll 1")
#define PR_SHARD PR_BLOCK

/* A slot stands for one address. Its total is up to six words long. Lanes have columns of their own, so that few wait. */
enum { pr_slots = 16, pr_words = 6, pr_columns = 16 };
__shared__ __align__(16) pr_u32 pr_totals[pr_slots][pr_words][pr_columns];
__shared__ pr_u64 pr_keys[pr_slots];
__shared__ pr_u32 pr_limbs_left[pr_slots];

/* A key is an address plus one of these. */
enum { pr_of_32_bits = 1, pr_negative = 2 };

/* pr_slot_of returns the slot of a key, or -1. It gives a new key a slot only when two threads of a warp add to it. No
 * thread may read what another writes, so then none can tell that the additions come later. */
PR_FUNC int pr_slot_of(pr_u64 key, int limbs_left) {
	pr_u32 slot = (pr_u32)key * 0x9e3779b1U >> 28;
	pr_u64 found = *(volatile pr_u64 *)&pr_keys[slot];
#pragma unroll 1
	for (int tries = 3; found != key; found = *(volatile pr_u64 *)&pr_keys[slot]) {
		if (found == 0) {
			pr_u32 here = __activemask();
			int first = __ffs(here) - 1;
			if (__popc(__ballot_sync(here, key == __shfl_sync(here, key, first))) < 2) return -1;
			if (PR_THREAD % 32 == first && atomicCAS(&pr_keys[slot], 0ULL, key) == 0) pr_limbs_left[slot] = limbs_left;
		} else if (tries-- == 0) {
			return -1;
		} else {
			slot = (slot + 1) % pr_slots;
		}
	}
	return slot;
}

/* pr_carry adds or subtracts x, shifted by so many words, as addShifted in package kernel does. */
PR_FUNC void pr_carry(pr_u64 *limbs, int limbs_left, int words, pr_u64 x, bool subtract) {
	pr_u64 low = words % 2 ? x << 32 : x, high = words % 2 ? x >> 32 : 0;
#pragma unroll 1
	for (int i = words / 2; (low | high) && i < limbs_left; i++) {
		pr_u64 delta = subtract ? -low : low;
		if (low) high += (atomicAdd(limbs + i, delta) + delta < delta) != subtract;
		low = high, high = 0;
	}
}

/* combine in package kernel. */
PR_FUNC bool pr_combine_digits(pr_u64 *limb, int limbs_left, const pr_u64 *digits, bool subtract) {
	if (!(digits[0] | digits[1] | digits[2])) return true;
	int slot = pr_slot_of((pr_u64)limb | (subtract ? pr_negative : 0), limbs_left);
	if (slot < 0) return false;
	pr_u32 carry = 0, *column = &pr_totals[slot][0][PR_THREAD % pr_columns];
#pragma unroll
	for (int word = 0; word < pr_words; word++) {
		if (word == 4 && !carry && !digits[2]) return true;
		pr_u64 x = (pr_u64)(pr_u32)(digits[word / 2] >> word % 2 * 32) + carry;
		carry = (pr_u32)((x + atomicAdd(column + word * pr_columns, (pr_u32)x)) >> 32);
	}
	pr_carry(limb, limbs_left, pr_words, carry, subtract);
	return true;
}

/* Given atomicAdd, the compiler merges these branches into one slower instruction for any memory. */
#ifndef PR_RED
#define PR_RED(space, type, constraint, p, x) \
	asm volatile("red." #space ".add." #type " [%0], %1;" : : "l"(__cvta_generic_to_##space(p)), constraint(x) : "memory")
#endif

PR_FUNC void pr_atomic_add(pr_u32 *p, pr_u32 x) {
	if (!__isShared(p)) {
		int slot = pr_slot_of((pr_u64)p + pr_of_32_bits, 1);
		if (slot < 0) {
			PR_RED(global, u32, "r", p, x);
			return;
		}
		p = &pr_totals[slot][0][PR_THREAD % pr_columns];
	}
	PR_RED(shared, u32, "r", p, x);
}

PR_FUNC void pr_atomic_add(pr_u64 *p, pr_u64 x) {
	pr_u32 *low = (pr_u32 *)p, *high = low + 1;
	if (!__isShared(p)) {
		int slot = pr_slot_of((pr_u64)p, 1);
		if (slot < 0) {
			PR_RED(global, u64, "l", p, x);
			return;
		}
		low = &pr_totals[slot][0][PR_THREAD % pr_columns], high = low + pr_columns;
	}
	/* Shared memory adds 64 bits only by trial and error. No sum there is read before all are done. */
	pr_u32 above = (pr_u32)(x >> 32) + (atomicAdd((pr_u32 *)__cvta_shared_to_generic(__cvta_generic_to_shared(low)), (pr_u32)x) > ~(pr_u32)x);
	if (above) PR_RED(shared, u32, "r", high, above);
}

PR_FUNC void pr_start_combining() {
#pragma unroll 1
	for (pr_u32 n = PR_THREAD; n < sizeof pr_totals / 16; n += PR_BLOCK_THREADS) ((uint4 *)pr_totals)[n] = make_uint4(0, 0, 0, 0);
#pragma unroll 1
	for (pr_u32 n = PR_THREAD; n < pr_slots; n += PR_BLOCK_THREADS) pr_keys[n] = 0;
	__syncthreads();
}

PR_FUNC void pr_end_combining() {
	__syncthreads();
#pragma unroll 1
	for (pr_u32 n = PR_THREAD; n < pr_slots * pr_words; n += PR_BLOCK_THREADS) {
		pr_u32 slot = n / pr_words, word = n % pr_words;
		pr_u64 key = pr_keys[slot], total = 0;
		if (key == 0) continue;
		for (pr_u32 column = 0; column < pr_columns; column++) total += pr_totals[slot][word][(column + n) % pr_columns];
		if (!(key & pr_of_32_bits)) pr_carry((pr_u64 *)(key & ~3ULL), pr_limbs_left[slot], word, total, key & pr_negative);
		else if (total) atomicAdd((pr_u32 *)(key & ~3ULL), (pr_u32)total);
	}
}
#define PR_START_COMBINING pr_start_combining();
#define PR_END_COMBINING pr_end_combining();

/* A histogram has more addresses than there are slots. PR_GATHER points a short slice at a block's shared
 * memory, if no other argument overlaps it, and PR_DELIVER adds that to the buffer. */
#define PR_APART(a, b) ((char *)(a.at + a.cap) <= (char *)b.at || (char *)(b.at + b.cap) <= (char *)a.at)
#define PR_GATHER(a, type, apart) \
	__shared__ type a##_sums[4096 / sizeof(type)]; \
	type *a##_buffer = (type *)a.at; \
	bool a##_gathered = a.cap <= 4096 / sizeof(type) && apart; \
	if (a##_gathered) { \
		for (pr_u32 n = PR_THREAD; n < (pr_u32)a.cap; n += PR_BLOCK_THREADS) a##_sums[n] = 0; \
		a.at = (decltype(a.at))a##_sums; \
		__syncthreads(); \
	}
#define PR_DELIVER(a) \
	if (a##_gathered) { \
		__syncthreads(); \
		for (pr_u32 n = PR_THREAD; n < (pr_u32)a.cap; n += PR_BLOCK_THREADS) \
			if (a##_sums[n]) atomicAdd(a##_buffer + n, a##_sums[n]); \
	}
#else
#define PR_ROLLED
#define PR_SHARD ((PR_BLOCK * PR_BLOCK_THREADS + PR_THREAD) / 32)
#define pr_combine_digits(limb, limbs_left, digits, subtract) 0
#define PR_START_COMBINING
#define PR_END_COMBINING
#define PR_GATHER(a, type, apart)
#define PR_DELIVER(a)
#endif
