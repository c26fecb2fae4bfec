/* Checks on a card what only a card can show of libcurand: calls are asynchronous and in order, and kernels can use its tables. */
#include <curand.h>
#include <curand_kernel.h>

#include "check.h"

enum { N = 1 << 20 };

__global__ void clear_after(volatile int *go, float *out) {
	while (!*go) {}
	out[0] = -1;
}

__global__ void count(curandDiscreteDistribution_t d, unsigned long long *sums) {
	curandStatePhilox4_32_10_t s;
	curand_init(1, blockIdx.x * blockDim.x + threadIdx.x, 0, &s);
	unsigned long long k = curand_discrete(&s, d);
	atomicAdd(&sums[0], k), atomicAdd(&sums[1], k * k);
}

int main() {
	curandGenerator_t g;
	cudaStream_t own;
	cudaGraph_t graph;
	float *out, first;
	int *go;
	CHECK(!curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT) && !cudaMalloc(&out, N * sizeof *out) && !cudaMallocHost(&go, sizeof *go));
	CHECK(!cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
	print_loaded("libcurand");
	for (cudaStream_t stream : {own, cudaStreamPerThread, (cudaStream_t)0}) {
		CHECK(!curandSetStream(g, stream) && !curandGenerateUniform(g, out, N) && !cudaDeviceSynchronize());
		*go = 0;
		clear_after<<<1, 1, 0, stream>>>(go, out);
		CHECK(!curandGenerateUniform(g, out, N)); /* would never return if it waited */
		*(volatile int *)go = 1;
		CHECK(!cudaMemcpyAsync(&first, out, sizeof first, cudaMemcpyDefault, stream) && !cudaStreamSynchronize(stream) && first > 0);
	}
	CHECK(!curandSetStream(g, own) && !cudaStreamBeginCapture(own, cudaStreamCaptureModeGlobal));
	CHECK(curandGenerateUniform(g, out, N) == CURAND_STATUS_LAUNCH_FAILURE && !cudaStreamEndCapture(own, &graph));

	curandDiscreteDistribution_t d;
	unsigned long long *sums;
	CHECK(!curandCreatePoissonDistribution(50, &d) && !cudaMallocManaged(&sums, 16) && !cudaMemset(sums, 0, 16));
	count<<<N / 256, 256>>>(d, sums);
	CHECK(!cudaDeviceSynchronize() && !curandDestroyDistribution(d));
	double mean = (double)sums[0] / N, variance = (double)sums[1] / N - mean * mean;
	CHECK(fabs(mean - 50) < 0.035 && fabs(variance - 50) < 0.35); /* 5 standard errors */

	CHECK(!cudaDeviceReset() && !curandDestroyGenerator(g) && !cudaMalloc(&out, N * sizeof *out));
	CHECK(!curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT) && !curandGenerateUniform(g, out, N) && !cudaDeviceSynchronize());
	return 0;
}
