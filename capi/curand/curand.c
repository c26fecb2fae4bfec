/* libcurand.so.10: the functions of cuRAND's documented host interface, which libparand carries out.
 * Programs compile against NVIDIA's header. Here a generator is a void *, and an enum is an int. */
#include "../private.h"
#include "status.h"

static int with_parameters(pr_curand_call call, void *generator, void *pointer, uint64_t number, double a, double b) {
	int status = parand_private_curand(call, (uintptr_t)generator, (uintptr_t)pointer, number, a, b);
	return status == PARAND_INTERNAL ? INITIALIZATION_FAILED : status;
}

static int plain(pr_curand_call call, void *generator, void *pointer, uint64_t number) { return with_parameters(call, generator, pointer, number, 0, 0); }

int curandCreateGenerator(void **generator, int type) { return plain(PR_CREATE, NULL, generator, (uint32_t)type); }
int curandCreateGeneratorHost(void **generator, int type) { return plain(PR_CREATE_HOST, NULL, generator, (uint32_t)type); }
int curandDestroyGenerator(void *generator) { return plain(PR_DESTROY, generator, NULL, 0); }

int curandSetStream(void *generator, void *stream) { return plain(PR_SET_STREAM, generator, stream, 0); }
int curandSetPseudoRandomGeneratorSeed(void *generator, unsigned long long seed) { return plain(PR_SET_SEED, generator, NULL, seed); }
int curandSetGeneratorOffset(void *generator, unsigned long long offset) { return plain(PR_SET_OFFSET, generator, NULL, offset); }
int curandSetGeneratorOrdering(void *generator, int ordering) { return plain(PR_SET_ORDERING, generator, NULL, (uint32_t)ordering); }
int curandSetQuasiRandomGeneratorDimensions(void *generator, unsigned dims) { return plain(PR_SET_DIMENSIONS, generator, NULL, dims); }
int curandGenerateSeeds(void *generator) { return plain(PR_SEEDS, generator, NULL, 0); }

int curandGenerate(void *generator, unsigned *out, size_t n) { return plain(PR_WORDS_32, generator, out, n); }
int curandGenerateLongLong(void *generator, unsigned long long *out, size_t n) { return plain(PR_WORDS_64, generator, out, n); }
int curandGenerateUniform(void *generator, float *out, size_t n) { return plain(PR_UNIFORM_32, generator, out, n); }
int curandGenerateUniformDouble(void *generator, double *out, size_t n) { return plain(PR_UNIFORM_64, generator, out, n); }

int curandGenerateNormal(void *generator, float *out, size_t n, float mean, float sd) {
	return with_parameters(PR_NORMAL_32, generator, out, n, mean, sd);
}

int curandGenerateNormalDouble(void *generator, double *out, size_t n, double mean, double sd) {
	return with_parameters(PR_NORMAL_64, generator, out, n, mean, sd);
}

int curandGenerateLogNormal(void *generator, float *out, size_t n, float mu, float sigma) {
	return with_parameters(PR_LOG_NORMAL_32, generator, out, n, mu, sigma);
}

int curandGenerateLogNormalDouble(void *generator, double *out, size_t n, double mu, double sigma) {
	return with_parameters(PR_LOG_NORMAL_64, generator, out, n, mu, sigma);
}

int curandGeneratePoisson(void *generator, unsigned *out, size_t n, double lambda) {
	return with_parameters(PR_POISSON, generator, out, n, lambda, 0);
}

/* cuRAND exports this for its own tests. There is only the exact method. */
int curandGeneratePoissonMethod(void *generator, unsigned *out, size_t n, double lambda, int method) {
	(void)method;
	return curandGeneratePoisson(generator, out, n, lambda);
}

int curandCreatePoissonDistribution(double lambda, void **distribution) { return with_parameters(PR_CREATE_POISSON, NULL, distribution, 0, lambda, 0); }
int curandDestroyDistribution(void *distribution) { return plain(PR_DESTROY_POISSON, NULL, distribution, 0); }

int curandGetDirectionVectors32(unsigned (**vectors)[32], int set) { return plain(PR_VECTORS_32, NULL, vectors, (uint32_t)set); }
int curandGetDirectionVectors64(unsigned long long (**vectors)[64], int set) { return plain(PR_VECTORS_64, NULL, vectors, (uint32_t)set); }
int curandGetScrambleConstants32(unsigned **constants) { return plain(PR_CONSTANTS_32, NULL, constants, 0); }
int curandGetScrambleConstants64(unsigned long long **constants) { return plain(PR_CONSTANTS_64, NULL, constants, 0); }

int curandGetVersion(int *version) { return plain(PR_VERSION, NULL, version, 0); }

/* The properties are the major version, the minor version and the patch level. */
int curandGetProperty(int property, int *value) {
	if (property < 0 || property > 2 || !value) return OUT_OF_RANGE;
	int version = 0, status = curandGetVersion(&version);
	*value = (int[]){version / 1000, version % 1000 / 100, version % 100}[property];
	return status;
}
