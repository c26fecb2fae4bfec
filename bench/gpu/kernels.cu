// The twins of kernels.go, with cuRAND's Philox. All take the same arguments.
#include <curand_kernel.h>

#define KERNEL(name, type) \
	extern "C" __global__ void __launch_bounds__(256) name(unsigned long long seed, type *out, const double *means, int steps)
#define START \
	unsigned i = blockIdx.x * blockDim.x + threadIdx.x; \
	curandStatePhilox4_32_10_t state; \
	curand_init(seed, i, 0, &state)

// add sums a warp, and then adds atomically. Its result depends on the order of warps.
__device__ void add(double *shards, double x) {
	for (int gap = 16; gap > 0; gap /= 2) x += __shfl_down_sync(~0U, x, gap);
	if (threadIdx.x % 32 == 0) atomicAdd(shards + blockIdx.x % 64 * 16, x);
}

KERNEL(circle, unsigned) {
	START;
	unsigned inside = 0;
	for (int step = 0; step < steps; step++) {
		float x = curand_uniform(&state), y = curand_uniform(&state);
		inside += x * x + y * y < 1;
	}
	out[i] = inside;
}

KERNEL(lookback, float) {
	START;
	float price = 100, lowest = 100;
	for (int step = 0; step < steps; step++) {
		price += price * (0.0002f + 0.01f * curand_normal(&state));
		if (price < lowest) lowest = price;
	}
	out[i] = price - lowest;
}

KERNEL(asian, double) {
	START;
	double level = 0, sum = 0;
	for (int step = 0; step < steps; step++) {
		level += 0.0002 + 0.01 * curand_normal_double(&state);
		sum += exp(level);
	}
	double payoff = fmax(sum / steps - 1, 0.0);
	add(out, payoff);
	add(out + 1024, payoff * payoff);
}

KERNEL(histogram, unsigned) {
	START;
	atomicAdd(out + __umulhi(curand(&state), steps), 1);
}

KERNEL(total, double) {
	START;
	add(out, curand_uniform2_double(&state).x);
}

KERNEL(poisson, unsigned) {
	START;
	unsigned sum = 0;
	for (int step = 0; step < steps; step++) sum += curand_poisson(&state, means[step]);
	out[i] = sum;
}

KERNEL(fields, unsigned long long) {
	unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
	atomicAdd(out, (long long)(i % 5) - 2);
	atomicAdd(out + 1, 1);
}
