/* Checks both libraries on a CUDA driver, real or a stand-in, against their own results on the host. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <libparand.h>
#include <math.h>
#include <pthread.h>

#include "check.h"

int cuInit(unsigned), cuCtxCreate_v2(void **, unsigned, int), cuCtxDestroy_v2(void *), cuCtxGetCurrent(void **), cuCtxPushCurrent_v2(void *),
	cuMemAlloc_v2(void **, size_t), cuMemFree_v2(void *), cuMemcpyDtoHAsync_v2(void *, const void *, size_t, void *),
	cuStreamCreate(void **, unsigned), cuStreamDestroy_v2(void *), cuStreamSynchronize(void *);
int curandCreateGenerator(void **, int), curandCreateGeneratorHost(void **, int), curandDestroyGenerator(void *), curandSetStream(void *, void *),
	curandGenerateSeeds(void *), curandGenerateNormal(void *, float *, size_t, float, float), curandSetGeneratorOrdering(void *, int),
	curandCreatePoissonDistribution(double, void **), curandDestroyDistribution(void *), curandSetPseudoRandomGeneratorSeed(void *, unsigned long long);

#define OK(call) ((call) == 0 ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, parand_error()), exit(1)))
#define PER_THREAD ((void *)2)

/* Only the stand-in has these. */
static int (*held)(void), (*follows)(void);
static void *(*last_stream)(void);
static void (*capture)(void *);

enum { N = 5000 };
static void *context;

static void read_back(void *to, const void *from, size_t size, void *stream) {
	CHECK(!cuMemcpyDtoHAsync_v2(to, from, size, stream) && !cuStreamSynchronize(stream));
}

static void check_equal(const void *on_device, const void *want, size_t size, void *stream) {
	static char got[8 * N];
	CHECK(!last_stream || last_stream() == stream);
	read_back(got, on_device, size, stream);
	CHECK(!memcmp(got, want, size));
}

static void use_library(const char *engine, void *stream) {
	static float want[N], shapes[N];
	static int indices[N];
	parand_generator *g, *twin;
	parand_distribution *d;
	parand_array on_host = {want, N, PARAND_F32}, out = {NULL, N, PARAND_F32, 1, stream}, given = {shapes, N, PARAND_F32};
	parand_settings settings = {.engine = engine, .seed = 3};
	CHECK(!cuMemAlloc_v2(&out.data, sizeof want));
	OK(parand_generator_new(&g, &settings) || parand_generator_new(&twin, &settings) || parand_distribution_new(&d, "normal", PARAND_F32, NULL, 0));
	OK(parand_fill(g, d, &out) || parand_fill(twin, d, &on_host));
	check_equal(out.data, want, sizeof want, stream);
	if (!engine) {
		for (int i = 0; i < N; i++) shapes[i] = 1 + i % 9;
		OK(parand_fill_each(g, "normal", &out, &out, &given) || parand_fill_each(twin, "normal", &on_host, &on_host, &given));
		OK(parand_shuffle(g, &out) || parand_shuffle(twin, &on_host));
		check_equal(out.data, want, sizeof want, stream);
		parand_array few = {out.data, 50, PARAND_I32, 1, stream}, few_on_host = {indices, 50, PARAND_I32};
		OK(parand_choose(g, &few, 1000) || parand_choose(twin, &few_on_host, 1000));
		check_equal(out.data, indices, 200, stream);
		OK(parand_choose_weighted(g, &few, &given) || parand_choose_weighted(twin, &few_on_host, &given));
		check_equal(out.data, indices, 200, stream);
	}
	uint64_t position, twins;
	on_host.on_cuda = 1, out.length = 1 << 30;
	CHECK(parand_fill(g, d, &on_host) == PARAND_INVALID && parand_fill(g, d, &out) == PARAND_INVALID);
	OK(parand_tell(g, &position) || parand_tell(twin, &twins) || parand_close(g) || parand_close(twin) || parand_close(d));
	CHECK(position == twins && !cuMemFree_v2(out.data));
}

/* Each call has a new stream, which is destroyed after it. */
static void use_curand(int type, int per_thread) {
	static float want[N];
	void *g, *twin, *out, *stream = PER_THREAD;
	CHECK(!cuMemAlloc_v2(&out, sizeof want));
	OK(curandCreateGenerator(&g, type) || curandCreateGeneratorHost(&twin, type));
	if (type == 101) OK(curandSetGeneratorOrdering(g, 104));
	OK(curandGenerateSeeds(g));
	for (int i = 0; i < 3; i++) {
		int before = follows ? follows() : 0;
		if (!per_thread) CHECK(!cuStreamCreate(&stream, 1));
		OK(curandSetStream(g, stream) || curandGenerateNormal(g, out, N, 1, 1 - i) || curandGenerateNormal(twin, want, N, 1, 1 - i));
		check_equal(out, want, sizeof want, stream);
		CHECK(!follows || i == 0 || type >= 200 || follows() == before + 1);
		if (!per_thread) CHECK(!cuStreamDestroy_v2(stream));
	}
	CHECK(curandSetStream(g, NULL) == 0 && curandGenerateNormal(g, want, N, 0, 1) == 201);
	OK(curandDestroyGenerator(g) || curandDestroyGenerator(twin));
	CHECK(!cuMemFree_v2(out));
}

/* The comparison with cuRAND on a card leaves these restarts out, since there it differs from its own host generator. */
static void restart_mtgp32(void) {
	static float want[N];
	void *g, *twin, *out;
	CHECK(!cuMemAlloc_v2(&out, sizeof want));
	OK(curandCreateGenerator(&g, 141) || curandCreateGeneratorHost(&twin, 141));
	for (int i = 0; i < 4; i++) {
		if (i == 1) OK(curandSetPseudoRandomGeneratorSeed(g, 7) || curandSetPseudoRandomGeneratorSeed(twin, 7));
		if (i == 2) OK(curandGenerateSeeds(g) || curandGenerateSeeds(twin));
		if (i == 3) OK(curandSetGeneratorOrdering(g, 103) || curandSetGeneratorOrdering(twin, 103));
		OK(curandGenerateNormal(g, out, N, 0, 1) || curandGenerateNormal(twin, want, N, 0, 1));
		check_equal(out, want, sizeof want, NULL);
	}
	OK(curandDestroyGenerator(g) || curandDestroyGenerator(twin));
	CHECK(!cuMemFree_v2(out));
}

static void *use_both(void *per_thread) {
	void *stream = PER_THREAD, *after;
	if (per_thread) CHECK(!cuCtxPushCurrent_v2(context));
	else CHECK(!cuStreamCreate(&stream, 1));
	use_library(NULL, stream), use_library("mrg31k3p", stream), use_library("sobol32", stream);
	use_curand(101, per_thread != NULL), use_curand(161, per_thread != NULL), use_curand(201, per_thread != NULL);
	CHECK(!cuCtxGetCurrent(&after) && after == context && (per_thread || !cuStreamDestroy_v2(stream)));
	return NULL;
}

/* Follows the pointers that curand_discrete follows, and adds up each count's share of the columns. */
static void check_poisson(double lambda) {
	void *d;
	struct { void *self, *shifted, *unused; double sd, mean; int method; } first;
	struct { void *histogram, *unused; unsigned least, length; } second;
	struct { double *limits, *unused; unsigned *aliases; } third;
	static double limits[20000], shares[20000];
	static unsigned aliases[20000];
	OK(curandCreatePoissonDistribution(lambda, &d));
	read_back(&first, d, sizeof first, NULL), read_back(&second, first.shifted, sizeof second, NULL), read_back(&third, second.histogram, sizeof third, NULL);
	read_back(limits, third.limits, 8 * second.length, NULL), read_back(aliases, third.aliases, 4 * second.length, NULL);
	memset(shares, 0, sizeof shares);
	double width = 1.0 / second.length;
	for (unsigned j = 0; j < second.length; j++) {
		double own = fmin(fmax(limits[j] - j * width, 0), width);
		shares[j] += own, shares[aliases[j]] += width - own;
	}
	for (unsigned j = 0, k = second.least; j < second.length; j++, k++) CHECK(fabs(shares[j] - exp(k * log(lambda) - lambda - lgamma(k + 1))) < 1e-11);
	CHECK(first.method == 5 && curandDestroyDistribution(d) == 0 && curandDestroyDistribution(d) == 101);
}

static void use_own_memory(void) {
	float got[4], want[4];
	parand_generator *g;
	parand_distribution *d;
	parand_array out = {NULL, 4, PARAND_F32, 1};
	int device = -1, missing = 99;
	OK(parand_generator_new(&g, &(parand_settings){0}) || parand_distribution_new(&d, "normal", PARAND_F32, NULL, 0));
	OK(parand_cuda_alloc(&out.data, sizeof got, &device) || parand_fill(g, d, &out) || parand_cuda_order(&out, PER_THREAD) || parand_cuda_wait(&out, 1));
	OK(parand_cuda_read(got, &out) || parand_cuda_free(out.data) || parand_seek(g, 0) || parand_fill(g, d, &(parand_array){want, 4, PARAND_F32}));
	CHECK(device == 0 && !memcmp(got, want, sizeof got) && parand_cuda_alloc(&out.data, 1, &missing) == PARAND_NO_DEVICE);
	CHECK(parand_cuda_alloc(&out.data, (size_t)1 << 50, &device) == PARAND_OUT_OF_MEMORY);
	if (capture) {
		OK(parand_cuda_alloc(&out.data, sizeof got, &device));
		capture(out.stream = PER_THREAD);
		CHECK(parand_fill(g, d, &out) == PARAND_INVALID && strstr(parand_error(), "graph"));
		capture(NULL);
	}
}

int main(void) {
	held = dlsym(RTLD_DEFAULT, "hostHeld"), follows = dlsym(RTLD_DEFAULT, "hostFollows");
	last_stream = dlsym(RTLD_DEFAULT, "hostLastStream"), capture = dlsym(RTLD_DEFAULT, "hostCapture");
	use_own_memory(); /* with no current context */
	for (int round = 0; round < 2; round++) { /* the second context may get the first one's handle */
		pthread_t thread;
		CHECK(!cuInit(0) && !cuCtxCreate_v2(&context, 0, 0));
		use_both(NULL);
		pthread_create(&thread, NULL, use_both, PER_THREAD), pthread_join(thread, NULL);
		int settled = held ? held() : 0;
		for (int i = 0; i < 5; i++) use_curand(101, 0);
		CHECK(!held || held() == settled);
		restart_mtgp32();
		check_poisson(0.01), check_poisson(37.5), check_poisson(400000);
		CHECK(!cuCtxDestroy_v2(context));
	}
	return 0;
}
