/* Uses all of the header, as C, C++, CUDA, HIP or OpenCL C, and prints what it draws. */
#include "parand.h"

#if defined(__CUDACC__) || defined(__HIPCC__)
#define ON_GPU
#define DEVICE __device__
#elif defined(__OPENCL_VERSION__)
#define DEVICE static __attribute__((always_inline))
#else
#define DEVICE static
#endif

#ifdef __OPENCL_VERSION__
#define GLOBAL __global
#define LOCAL __local
typedef ulong u64;
typedef long i64;
#else
#define GLOBAL
#define LOCAL
typedef unsigned long long u64;
typedef long long i64;
#endif

enum { THREADS = 300, ROOM = 640, DIMS = 40, SETS = 3, ROUNDS = 5, KINDS = 8, RESULTS = 48 };

typedef struct {
	parand_normal_f64 normal;
	parand_zipf zipf;
	parand_sobol sobol[3][DIMS];
	parand_mtgp32_params params[SETS];
	parand_mtgp32 twisters[SETS];
	u64 out[THREADS][ROOM];
	u64 twisted[SETS][ROUNDS][4][THREADS];
	u64 elementary[THREADS][KINDS][RESULTS];
} shared;

DEVICE u64 bits(double x) { union { double x; u64 b; } both = {x}; return both.b; }

DEVICE double from_bits(u64 b) { union { u64 b; double x; } both = {b}; return both.x; }

DEVICE u64 result_bits(double x) { return x != x ? 1 : bits(x); }

/* As in expected_test.go. */
DEVICE double argument(int kind, unsigned i, u64 random) {
	if (kind == 0) return (i - 150.0) / 2;
	if (kind == 1) return from_bits((u64)(i + 1900) << 52 ^ random >> 63 << 63);
	if (kind == 2) return from_bits(random);
	if (kind == 3) return from_bits(random >> 12);
	return (double)((i64)random >> 11) / (double)((u64)1 << (52 - 3 * (kind - 4)));
}

DEVICE void call_elementary(GLOBAL shared *s, unsigned i) {
	parand_philox e;
	parand_init(&e, 11, i, 0);
	for (int kind = 0; kind < KINDS; kind++) {
		GLOBAL u64 *out = s->elementary[i][kind];
		double x[3];
		for (int k = 0; k < 3; k++) x[k] = argument(kind, i, parand_u64(&e));
#include "elementary.h"
	}
}

#define ENGINE(type) { \
		type e; \
		*out++ = parand_init(&e, 7, i, i % 9) != 0; \
		*out++ = parand_u32(&e); \
		parand_skip(&e, (u64)i << 20); \
		*out++ = parand_u64(&e); \
		*out++ = bits(parand_draw(&e, &normal)); \
	}

#define DRAW(type, to_bits, ...) { \
		type d; \
		*out++ = type##_init(&d, __VA_ARGS__) != 0; \
		*out++ = to_bits(parand_draw(&e, &d)); \
		for (int k = 0; k < 3; k++) *out++ = to_bits(parand_sobol_at(&sobol[k], i, &d)); \
	}

#define ONLY_DRAW(type, to_bits, ...) { \
		type d; \
		*out++ = type##_init(&d, __VA_ARGS__) != 0; \
		*out++ = to_bits(parand_draw(&e, &d)); \
	}

DEVICE void one_thread(GLOBAL shared *s, unsigned i) {
	GLOBAL u64 *out = s->out[i];
	parand_normal_f64 normal = s->normal;
	parand_sobol sobol[3] = {s->sobol[0][i % DIMS], s->sobol[1][i % DIMS], s->sobol[2][i % DIMS]};
	ENGINE(parand_philox) ENGINE(parand_threefry2x32) ENGINE(parand_threefry4x32) ENGINE(parand_threefry2x64)
	ENGINE(parand_threefry4x64) ENGINE(parand_xorwow) ENGINE(parand_mrg32k3a) ENGINE(parand_mrg31k3p)
	ENGINE(parand_lfsr113) ENGINE(parand_xorshift64star) ENGINE(parand_tiled_xoshiro)

	parand_philox e;
	parand_init(&e, 42, 0, 0);
	u64 seed = parand_launch_seed(&e);
	parand_init(&e, seed, i, 0);
	DRAW(parand_poisson, (u64), i * i * i / 64.0)

	parand_zipf zipf;
	*out++ = parand_zipf_init(&zipf, (i64)1 << i % 60, i / 128.0, i % 3) != 0;
	*out++ = parand_draw(&e, &zipf);
	zipf = s->zipf;
	*out++ = parand_draw(&e, &zipf);
	parand_poisson poisson;
	i64 four[4];
	parand_poisson_init(&poisson, i);
	parand_poisson4(&e, &poisson, four);
	for (int k = 0; k < 4; k++) *out++ = four[k];
	*out++ = parand_sobol_bits(&sobol[2], (u64)i << 40);
#include "declared.h"
	call_elementary(s, i);
}

/* On a GPU the threads of a block share each loop over i. */
DEVICE void one_block(GLOBAL shared *s, LOCAL parand_mtgp32 *e, unsigned set, unsigned first, unsigned step) {
	parand_zipf zipf = s->zipf;
	parand_poisson poisson;
	parand_poisson_init(&poisson, 30);
	parand_mtgp32_copy(e, &s->twisters[set]);
	parand_mtgp32_set_params(e, &s->params[set]);
	for (int round = 0; round < ROUNDS; round++) {
		for (unsigned i = first; i < THREADS; i += step) s->twisted[set][round][0][i] = parand_u32(e);
		for (unsigned i = first; i < THREADS; i += step) s->twisted[set][round][1][i] = bits(parand_mtgp32_f12(e));
		parand_mtgp32_copy(&s->twisters[set], e);
#ifdef __OPENCL_VERSION__
		parand_u32(e); /* which the next copy must undo */
		parand_mtgp32_copy(e, &s->twisters[set]);
		s->twisted[set][round][2][first] = parand_draw(e, &zipf);
#else
		for (unsigned i = first; i < THREADS; i += step) s->twisted[set][round][2][i] = parand_draw(&s->twisters[set], &zipf);
		parand_mtgp32_copy(e, &s->twisters[set]);
#endif
		for (unsigned i = first; i < THREADS; i += step) {
			i64 four[4];
			parand_poisson4(e, &poisson, four);
			s->twisted[set][round][3][i] = four[0] << 48 | four[1] << 32 | four[2] << 16 | four[3];
		}
	}
}

#ifdef ON_GPU
extern "C" __global__ void __launch_bounds__(THREADS) run(shared *s) {
	__shared__ parand_mtgp32 e;
	if (blockIdx.x == 0) one_thread(s, threadIdx.x);
	one_block(s, &e, blockIdx.x, threadIdx.x, blockDim.x);
}
#endif

#ifdef __OPENCL_VERSION__
__kernel void threads(__global shared *s) { one_thread(s, get_global_id(0)); }

__kernel void blocks(__global shared *s) {
	__local parand_mtgp32 e;
	one_block(s, &e, get_group_id(0), get_local_id(0), THREADS);
}
#elif !defined(__CUDACC_RTC__)
#include <stdio.h>
#ifdef WITH_OPENCL
#include "opencl.h"
#endif

static shared s;

static void print(const u64 *values, size_t bytes) {
	for (size_t i = 0; i < bytes / 8; i++) printf("%llx\n", values[i]);
}

int main(void) {
	parand_xorshift64star dead;
	puts(parand_init(&dead, 0, 0, 0));
	puts(parand_zipf_init(&s.zipf, 10, -1, 0));
	puts(parand_mtgp32_make_params(s.params, 513));
	if (parand_normal_f64_init(&s.normal, 2, 3) || parand_zipf_init(&s.zipf, 10000000000, 0.99, 0) ||
		parand_sobol_make(s.sobol[0], DIMS, 32, PARAND_SOBOL_NONE, 0, 0) || parand_sobol_make(s.sobol[1], DIMS, 32, PARAND_SOBOL_OWEN, 5, 6) ||
		parand_sobol_make(s.sobol[2], DIMS, 64, PARAND_SOBOL_LMS, 5, 6) ||
		parand_mtgp32_make_params(s.params, SETS) || parand_mtgp32_make_states(s.twisters, s.params, SETS, 9)) return 1;
#if defined(__HIPCC__)
	shared *copy;
	if (hipMalloc(&copy, sizeof s) || hipMemcpy(copy, &s, sizeof s, hipMemcpyHostToDevice)) return 2;
	run<<<SETS, THREADS>>>(copy);
	if (hipMemcpy(&s, copy, sizeof s, hipMemcpyDeviceToHost)) return 3;
#elif defined(ON_GPU)
	shared *copy;
	if (cudaMalloc(&copy, sizeof s) || cudaMemcpy(copy, &s, sizeof s, cudaMemcpyHostToDevice)) return 2;
	run<<<SETS, THREADS>>>(copy);
	if (cudaGetLastError() || cudaMemcpy(&s, copy, sizeof s, cudaMemcpyDeviceToHost)) return 3;
#elif defined(WITH_OPENCL)
	run_on_opencl(&s, sizeof s);
#else
	static parand_mtgp32 e;
	for (unsigned i = 0; i < THREADS; i++) one_thread(&s, i);
	for (unsigned set = 0; set < SETS; set++) one_block(&s, &e, set, 0, 1);
#endif
	print((const u64 *)s.out, sizeof s.out);
	print((const u64 *)s.twisted, sizeof s.twisted);
	print((const u64 *)s.elementary, sizeof s.elementary);
	return 0;
}
#endif
