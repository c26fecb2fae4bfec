/* Makes random calls of cuRAND, wrong ones among them, and prints each status and output.
 * usage: calls TYPE SEED GENERATORS [device]. It builds as C, and for a device also as CUDA C++. */
#include <curand.h>
#include <stdint.h>

#include "check.h"

static uint64_t state;

static uint64_t below(uint64_t n) {
	state = state * 6364136223846793005u + 1442695040888963407u;
	return (state ^ state >> 29) * 0xbf58476d1ce4e5b9u / (UINT64_MAX / n + (n > 1));
}

#define PICK(array) (array)[below(COUNT(array))]

enum { MOST = 1 << 21 };
static void *out, *values;
static int type, on_device;

static void print_hash(const void *data, size_t size) {
	uint64_t hash = 0;
	for (size_t i = 0; i < size / 4; i++) hash = (hash ^ ((const uint32_t *)data)[i]) * 0x100000001b3u;
	printf(" %llx", (unsigned long long)hash);
}

static void generate(curandGenerator_t g, unsigned dims) {
	static const double means[] = {0, 0.5, -3}, deviations[] = {1, 0.25, 0, -1}, lambdas[] = {0.5, 30, 1999, 3e5, 0, -1, 400001};
	size_t n = below((MOST >> below(22)) + 1);
	if (below(8)) n -= n % (2 * dims);
	double a = PICK(means), b = PICK(deviations), lambda = PICK(lambdas);
	if (type <= CURAND_RNG_PSEUDO_MRG32K3A && lambda == 3e5) lambda = 7; /* after which the two differ */
	int kind = (int)below(9), is_wide = kind % 2;
	curandStatus_t status =
		kind == 0 ? curandGenerate(g, (unsigned *)out, n) :
		kind == 1 ? curandGenerateLongLong(g, (unsigned long long *)out, n) :
		kind == 2 ? curandGenerateUniform(g, (float *)out, n) :
		kind == 3 ? curandGenerateUniformDouble(g, (double *)out, n) :
		kind == 4 ? curandGenerateNormal(g, (float *)out, n, (float)a, (float)b) :
		kind == 5 ? curandGenerateNormalDouble(g, (double *)out, n, a, b) :
		kind == 6 ? curandGenerateLogNormal(g, (float *)out, n, (float)a, (float)b) :
		kind == 7 ? curandGenerateLogNormalDouble(g, (double *)out, n, a, b) :
		curandGeneratePoisson(g, (unsigned *)out, n, lambda);
	printf("generate %d n=%zu a=%g b=%g lambda=%g: %d", kind, n, a, b, lambda, status);
#ifdef __CUDACC__
	CHECK(cudaMemcpy(values, out, 8 * n, cudaMemcpyDefault) == cudaSuccess);
#endif
	/* Poisson and the scrambles have other values. After the ~, numbers agree to rounding. */
	int has_same_values = status == 0 && kind != 8 && type != CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 && type != CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
	if (has_same_values && kind < 4) print_hash(values, n * (is_wide ? 8 : 4));
	if (has_same_values && kind >= 4 && n > 0) {
		printf(" ~%d", is_wide && type != CURAND_RNG_PSEUDO_MTGP32 ? 64 : 32);
		for (size_t i = 0; i < 8; i++) printf(" %.17g", is_wide ? ((double *)values)[i * (n - 1) / 7] : ((float *)values)[i * (n - 1) / 7]);
	}
	puts("");
}

static void use_generator(void) {
	static const int orderings[] = {100, 101, 102, 103, 201, 7, 104};
	static const unsigned dimensions[] = {0, 1, 2, 7, 300, 20001};
	curandGenerator_t g;
	printf("create: %d\n", (on_device ? curandCreateGenerator : curandCreateGeneratorHost)(&g, (curandRngType_t)type));
	unsigned dims = 1;
	/* cuRAND takes seconds to start these two on the host. */
	int is_slow = !on_device && (type == CURAND_RNG_PSEUDO_MRG32K3A || type == CURAND_RNG_PSEUDO_MT19937);
	if (is_slow) curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_LEGACY);
	int has_leftovers = 0;
	for (int call = 0, calls = is_slow && type == CURAND_RNG_PSEUDO_MT19937 ? 8 : 40; call < calls; call++) {
		unsigned long long number = below(3) ? below(3) : below(UINT64_MAX) >> (2 + below(62));
		int ordering = orderings[below(COUNT(orderings) - on_device)]; /* the dynamic one has no defined values */
		unsigned wanted = PICK(dimensions);
		curandStatus_t status;
		int choice = (int)below(12);
		/* After a restart, cuRAND's MTGP32 on a device first gives what it had left over. Ours does as cuRAND's host generator does. */
		if (has_leftovers && (choice == 0 || choice == 2 || choice == 4)) continue;
		switch (choice) {
		case 0:
			printf("seed %llu: %d\n", number, curandSetPseudoRandomGeneratorSeed(g, number));
			break;
		case 1:
			printf("offset %llu: %d\n", number, curandSetGeneratorOffset(g, number));
			break;
		case 2:
			printf("ordering %d: %d\n", ordering, curandSetGeneratorOrdering(g, (curandOrdering_t)ordering));
			break;
		case 3:
			printf("dimensions %u: %d\n", wanted, status = curandSetQuasiRandomGeneratorDimensions(g, wanted));
			if (status == 0) dims = wanted;
			break;
		case 4:
			printf("seeds: %d\n", curandGenerateSeeds(g));
			break;
		default:
			generate(g, dims);
			has_leftovers = on_device && type == CURAND_RNG_PSEUDO_MTGP32;
		}
	}
	printf("destroy: %d\n", curandDestroyGenerator(g));
}

static void use_no_generator(void) {
	curandGenerator_t g;
	printf("unknown types: %d %d\n", curandCreateGeneratorHost(&g, (curandRngType_t)99), curandCreateGeneratorHost(&g, (curandRngType_t)205));
	printf("null: %d %d %d %d %d %d\n", curandDestroyGenerator(NULL), curandSetStream(NULL, NULL), curandSetGeneratorOffset(NULL, 1),
		curandGenerateSeeds(NULL), curandGenerate(NULL, (unsigned *)out, 1), curandDestroyDistribution(NULL));
	int version = 0, major = 0, minor = 0, unknown = curandGetProperty((libraryPropertyType)3, &minor);
	CHECK(!curandGetVersion(&version) && !curandGetProperty(MAJOR_VERSION, &major) && !curandGetProperty(MINOR_VERSION, &minor));
	printf("version %d %d %d, and %d\n", version / 100, major, minor, unknown);
	for (int set = 100; set <= 105; set++) {
		curandDirectionVectors32_t *narrow;
		curandDirectionVectors64_t *wide;
		printf("set %d: %d %d", set, curandGetDirectionVectors32(&narrow, (curandDirectionVectorSet_t)set), curandGetDirectionVectors64(&wide, (curandDirectionVectorSet_t)set));
		if (set == CURAND_DIRECTION_VECTORS_32_JOEKUO6) print_hash(narrow, 20000 * sizeof *narrow);
		if (set == CURAND_DIRECTION_VECTORS_64_JOEKUO6) print_hash(wide, 20000 * sizeof *wide);
		puts("");
	}
	unsigned *narrow;
	unsigned long long *wide;
	printf("constants: %d %d\n", curandGetScrambleConstants32(&narrow), curandGetScrambleConstants64(&wide));
	printf("for a device: %d\n", curandCreateGenerator(&g, CURAND_RNG_PSEUDO_DEFAULT));
}

int main(int argc, char **argv) {
	type = atoi(argv[1]), state = (uint64_t)atoi(argv[2]) << 32 | (unsigned)type, on_device = argc > 4;
	out = values = malloc(8 * MOST);
#ifdef __CUDACC__
	CHECK(cudaMalloc(&out, 8 * MOST) == cudaSuccess);
#endif
	print_loaded("libcurand");
	if (type == CURAND_RNG_PSEUDO_DEFAULT) use_no_generator();
	for (int i = atoi(argv[3]); i > 0; i--) use_generator();
	return 0;
}
