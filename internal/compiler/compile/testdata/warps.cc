// Runs combine.h on a model of a GPU's warps, whose threads interleave and diverge at random. It
// prints how many additions reached device memory and how many were made, or fails if a total is wrong.
#include <cstdio>
#include <cstring>
#include <random>
#include <ucontext.h>

typedef unsigned pr_u32;
typedef unsigned long long pr_u64;
struct uint4 { pr_u32 x, y, z, w; };

const int threads = 70;
struct { ucontext_t context; char stack[1 << 16]; pr_u32 group, barriers; bool asks, done; } lanes[threads];
ucontext_t scheduler;
int self, reached, made;
std::mt19937_64 chance(1);
struct Memory { pr_u32 narrow[30]; pr_u64 wide[30], limbs[30][6]; } got, want;

void yield() { swapcontext(&lanes[self].context, &scheduler); }
#define EACH_LANE(mask) for (int lane = 0, i = self / 32 * 32; lane < 32 && i < threads; lane++, i++) if ((mask) >> lane & 1)

// The threads that happen to be here together form a group.
pr_u32 __activemask() {
	lanes[self].asks = true;
	for (int n = chance() % 40; n > 0 && lanes[self].asks; n--) yield();
	if (lanes[self].asks) {
		pr_u32 group = 0;
		EACH_LANE(~0U) group |= pr_u32(lanes[i].asks) << lane;
		EACH_LANE(group) lanes[i].asks = false, lanes[i].group = group;
	}
	return lanes[self].group;
}

// A group's threads leave their offers where they stay valid until all have read them.
pr_u64 offers[threads][2][32];
pr_u32 offered[threads][2];
pr_u64 *exchange(pr_u32 mask, pr_u64 x, int step) {
	EACH_LANE(mask) offers[i][step][self % 32] = x, offered[i][step] |= 1U << self % 32;
	while (offered[self][step] != mask) yield();
	offered[self][step] = 0;
	return offers[self][step];
}
pr_u64 __shfl_sync(pr_u32 mask, pr_u64 x, int from) { return exchange(mask, x, 0)[from]; }
pr_u32 __ballot_sync(pr_u32 mask, bool vote) {
	pr_u64 *votes = exchange(mask, vote, 1);
	pr_u32 ballot = 0;
	EACH_LANE(mask) ballot |= votes[lane] << lane;
	return ballot;
}
void __syncthreads() {
	lanes[self].barriers++;
	for (auto &other : lanes) while (other.barriers < lanes[self].barriers) yield();
}

bool __isShared(void *p) { return p < &got || p >= &got + 1; }
template <class T, class X> T atomicAdd(T *p, X x) { yield(); reached += !__isShared(p); return (*p += x) - x; }
pr_u64 atomicCAS(pr_u64 *p, pr_u64 old, pr_u64 x) { yield(); pr_u64 was = *p; if (was == old) *p = x; yield(); return was; }
#define PR_GPU
#define PR_FUNC static
#define PR_THREAD pr_u32(self)
#define PR_BLOCK_THREADS threads
#define PR_RED(space, type, constraint, p, x) atomicAdd(p, x)
#define __shared__
#define __align__(n) __attribute__((aligned(n)))
#define __ffs __builtin_ffs
#define __popc __builtin_popcount
#define __cvta_generic_to_shared
#define __cvta_shared_to_generic
#define make_uint4(...) uint4{__VA_ARGS__}
#include "../combine.h"

void addLimbs(pr_u64 *limbs, int left, const pr_u64 *digits, bool subtract) {
	unsigned __int128 carry = subtract;
	for (int i = 0; i < left; i++, carry >>= 64) limbs[i] = carry += (unsigned __int128)limbs[i] + ((i < 3 ? digits[i] : 0) ^ -pr_u64(subtract));
}

int addresses;
pr_u64 edgy() { return chance() % 2 ? chance() : -(chance() % 2); }
void work() {
	pr_start_combining();
	for (int n = 0; n < 100; n++, made += 3) {
		int at = chance() % addresses, first = addresses > 1 ? chance() % 6 : 0;
		pr_u64 x = edgy(), digits[3] = {edgy(), edgy(), edgy() >> (addresses > 1 ? 0 : 22)}; // whose top may overflow a slot
		bool subtract = chance() % 2;
		want.narrow[at] += x, want.wide[at] += x, addLimbs(want.limbs[at] + first, 6 - first, digits, subtract);
		pr_atomic_add(&got.narrow[at], pr_u32(x));
		pr_atomic_add(&got.wide[at], x);
		if (!pr_combine_digits(got.limbs[at] + first, 6 - first, digits, subtract))
			for (int i = 0; i < 3; i++) pr_carry(got.limbs[at] + first, 6 - first, 2 * i, digits[i], subtract);
	}
	pr_end_combining();
	lanes[self].done = true;
}

int main() {
	for (int n : {30, 4, 2, 1}) {
		addresses = n, reached = made = 0;
		for (auto &lane : lanes) {
			getcontext(&lane.context);
			lane.context.uc_stack = {lane.stack, 0, sizeof lane.stack}, lane.context.uc_link = &scheduler, lane.done = false;
			makecontext(&lane.context, work, 0);
		}
		for (int left = threads; left > 0;) {
			if (self = chance() % threads; !lanes[self].done) swapcontext(&scheduler, &lanes[self].context), left -= lanes[self].done;
		}
		if (memcmp(&got, &want, sizeof got)) return printf("with %d addresses the totals are wrong\n", n), 1;
	}
	printf("%d %d\n", reached, made);
}
