/* A kernel as it is written for curand_kernel.h. With WITH_PARAND it includes our header in that one's place, and changes nothing else. */
#include <stdio.h>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#elif !defined(__CUDACC__)
#include <cuda_runtime.h>
#define QUALIFIERS static inline /* has cuRAND's header compile for the host */
#endif

#ifdef WITH_PARAND
#define PARAND_CURAND_NAMES
#include "parand.h"
#else
#include <curand_kernel.h>
#endif

enum { THREADS = 64, CALLS = 200, EXACT = 0, SINGLE = 32, DOUBLE = 64 };
struct result { int precision; double value; };

template <class S> __host__ __device__ result extra(S *, int) { return {EXACT, 0}; }

__device__ result extra(curandStateMRG32k3a_t *s, int n) {
	skipahead_subsequence(n, s);
	return {EXACT, (double)curand(s)};
}

__device__ result extra(curandStatePhilox4_32_10_t *s, int n) {
	switch (n % 4) {
	case 0: return {EXACT, (double)curand4(s).w};
	case 1: return {EXACT, curand_uniform4(s).z};
	case 2: return {EXACT, curand_uniform2_double(s).y};
	}
	return {SINGLE, curand_normal4(s).w};
}

template <class S> __device__ void draw(int thread, result *out) {
	unsigned long long mixed = 0x9e3779b97f4a7c15ull * thread;
	S s;
	curand_init(mixed, thread % 3 ? thread : mixed >> 20, thread % 2 ? 0 : mixed >> thread, &s);
	for (int i = 0; i < CALLS; i++, out++) {
		mixed = mixed * 6364136223846793005ull + 1;
		switch ((mixed >> 40) % 12) {
		case 0: *out = {EXACT, curand_uniform(&s)}; break;
		case 1: *out = {EXACT, curand_uniform_double(&s)}; break;
		case 2: *out = {SINGLE, curand_normal(&s)}; break;
		case 3: *out = {DOUBLE, curand_normal_double(&s)}; break;
		case 4: *out = {SINGLE, curand_log_normal(&s, 0.5f, 0.25f)}; break;
		case 5: *out = {DOUBLE, curand_log_normal_double(&s, 0.5, 0.25)}; break;
		case 6: *out = {SINGLE, curand_normal2(&s).y}; break;
		case 7: *out = {DOUBLE, curand_normal2_double(&s).y}; break;
		case 8: *out = extra(&s, i); break;
		default:
			if (i % 7 == 0) skipahead(mixed >> (2 + i % 62), &s);
			if (i % 11 == 0) skipahead_sequence(mixed >> (20 + i % 44), &s);
			*out = {EXACT, (double)curand(&s)};
		}
	}
}

__device__ void draw_all(int thread, result *out) {
	draw<curandState>(thread, out + 3 * thread * CALLS);
	draw<curandStateMRG32k3a>(thread, out + (3 * thread + 1) * CALLS);
	draw<curandStatePhilox4_32_10_t>(thread, out + (3 * thread + 2) * CALLS);
}

#if defined(__CUDACC__) || defined(__HIP__)
__global__ void run(result *out) { draw_all(threadIdx.x, out); }
#endif

int main() {
	static result on_host[3 * THREADS * CALLS];
	result *out = on_host;
#ifdef __CUDACC__
	cudaMallocManaged(&out, sizeof on_host);
	run<<<1, THREADS>>>(out);
	if (cudaDeviceSynchronize()) return 1;
#elif !defined(__HIP__)
	for (int thread = 0; thread < THREADS; thread++) draw_all(thread, out);
#endif
	for (int i = 0; i < 3 * THREADS * CALLS; i++) printf(out[i].precision ? "%d ~%d %.17g\n" : "%d %d %a\n", i, out[i].precision, out[i].value);
}
