/* Times libparand and its libcurand as a C program sees them, beside NVIDIA's cuRAND in the same process.
 * usage: main OUR_LIBCURAND THEIR_LIBCURAND. The libraries take turns, and each figure is the best run. */
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../../capi/libparand.h"

int cuInit(unsigned), cuDevicePrimaryCtxRetain(void **, int), cuCtxSetCurrent(void *), cuMemAlloc_v2(void **, size_t), cuCtxSynchronize(void);
int curandCreateGenerator(void **, int), curandCreateGeneratorHost(void **, int), curandGenerate(void *, void *, size_t),
	curandGenerateUniform(void *, void *, size_t), curandGenerateNormal(void *, void *, size_t, float, float),
	curandGenerateNormalDouble(void *, void *, size_t, double, double), curandGeneratePoisson(void *, void *, size_t, double);

#define FIND(library, name) ((__typeof__(name) *)dlsym(library, #name))
#define MUST(call) ((call) ? (fprintf(stderr, "%s failed\n", #call), exit(1)) : (void)0)

enum { ROUNDS = 15 };
static void *libraries[2], *driver;
static const char *const fills[] = {"bits", "f32 uniform", "f32 normal", "f64 normal", "Poisson 100"};
static const struct { int number; const char *name; } types[] = {{101, "xorwow"}, {161, "philox4x32-10"}};

static double nanoseconds(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1e9 + now.tv_nsec;
}

#define REPEAT(name, ...) for (__typeof__(name) *f = FIND(library, name); calls--;) MUST(f(__VA_ARGS__))

static void generate(void *library, void *g, int fill, void *out, size_t n, int calls) {
	if (fill == 0) REPEAT(curandGenerate, g, out, n);
	if (fill == 1) REPEAT(curandGenerateUniform, g, out, n);
	if (fill == 2) REPEAT(curandGenerateNormal, g, out, n, 0, 1);
	if (fill == 3) REPEAT(curandGenerateNormalDouble, g, out, n, 0, 1);
	if (fill == 4) REPEAT(curandGeneratePoisson, g, out, n, 100);
}

static void compare(int type, int fill, int on_device, void *out, size_t n, int calls) {
	void *generators[2];
	double best[2] = {INFINITY, INFINITY};
	for (int i = 0; i < 2; i++)
		MUST((on_device ? FIND(libraries[i], curandCreateGenerator) : FIND(libraries[i], curandCreateGeneratorHost))(&generators[i], types[type].number));
	for (int run = 0; run < 2 * ROUNDS; run++) {
		double start = nanoseconds();
		generate(libraries[run % 2], generators[run % 2], fill, out, n, calls);
		if (on_device) MUST(FIND(driver, cuCtxSynchronize)());
		best[run % 2] = fmin(best[run % 2], (nanoseconds() - start) / calls / 1e3);
	}
	printf("| %s | %s, %zu %s | %.3g | %.3g | %.3g |\n", on_device ? "GPU" : "host", types[type].name, n, fills[fill], best[0], best[1], best[1] / best[0]);
}

static void time_fill(void) {
	enum { CALLS = 5000 };
	void *library = libraries[0];
	double xs[4], best = INFINITY;
	parand_generator *g;
	parand_distribution *normal;
	MUST(FIND(library, parand_generator_new)(&g, &(parand_settings){0}) || FIND(library, parand_distribution_new)(&normal, "normal", PARAND_F64, NULL, 0));
	for (int run = 0; run < ROUNDS; run++) {
		int calls = CALLS;
		double start = nanoseconds();
		REPEAT(parand_fill, g, normal, &(parand_array){xs, 4, PARAND_F64, 0, NULL});
		best = fmin(best, (nanoseconds() - start) / CALLS / 1e3);
	}
	printf("| host | `parand_fill`, 4 f64 normal | %.3g | | |\n", best);
}

int main(int argc, char **argv) {
	MUST(argc != 3 || !(libraries[0] = dlopen(argv[1], RTLD_NOW)) || !(libraries[1] = dlopen(argv[2], RTLD_NOW)));
	puts("Microseconds a call.\n\n| Memory | Call | parand | cuRAND | Ratio |\n|---|---|---|---|---|");
	time_fill();
	double few[4];
	for (int type = 0; type < 2; type++) compare(type, 1, 0, few, 4, 200), compare(type, 2, 0, few, 4, 200);

	void *context, *out;
	if (!(driver = dlopen("libcuda.so.1", RTLD_NOW)) || FIND(driver, cuInit)(0)) return puts("\nThere is no GPU."), 0;
	MUST(FIND(driver, cuDevicePrimaryCtxRetain)(&context, 0) || FIND(driver, cuCtxSetCurrent)(context) || FIND(driver, cuMemAlloc_v2)(&out, 1 << 30));
	for (int type = 0; type < 2; type++) {
		for (int fill = 0; fill < 5; fill++) compare(type, fill, 1, out, 1 << 27, 4);
		compare(type, 2, 1, out, 4096, 500);
	}
	return 0;
}
