/* Checks that the libraries are good guests. usage: guest CHECK LIBRARY. It loads the library itself, to see what that changes. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <libparand.h>
#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

static void *library;
#define CALL(name, ...) ((__typeof__(name) *)dlsym(library, #name))(__VA_ARGS__)
#define FAILS(status, text, ...) CHECK(CALL(__VA_ARGS__) == (status) && strstr(CALL(parand_error), text))

int curandCreateGeneratorHost(void **, int), curandDestroyGenerator(void *), curandGenerate(void *, unsigned *, size_t);

enum { LARGE = 1 << 21 };
static parand_generator *shared;
static parand_distribution *normal;

static parand_generator *generator(const char *engine) {
	parand_generator *g;
	CHECK(!CALL(parand_generator_new, &g, &(parand_settings){.engine = engine, .seed = 1, .threads = 4}));
	return g;
}

static void load(const char *path) {
	CHECK((library = dlopen(path, RTLD_NOW)));
	shared = generator(NULL);
	CHECK(!CALL(parand_distribution_new, &normal, "normal", PARAND_F64, NULL, 0));
}

static uint64_t position(parand_generator *g) {
	uint64_t at;
	CHECK(!CALL(parand_tell, g, &at));
	return at;
}

static double sum_of(parand_generator *g, parand_distribution *d, size_t n) {
	double *xs = malloc(n * sizeof *xs), sum = 0;
	CHECK(!CALL(parand_fill, g, d, &(parand_array){xs, n, PARAND_F64}));
	for (size_t i = 0; i < n; i++) sum += xs[i];
	free(xs);
	return sum;
}

static void errors(void) {
	double xs[4] = {0}, bad[4] = {1, 1, -1, 1};
	parand_array out = {xs, 4, PARAND_F64}, floats = {xs, 4, PARAND_F32}, odd = {(char *)xs + 1, 1, PARAND_F64};
	parand_generator *g, *closed = generator("xorwow"), *points = generator("sobol32");
	parand_distribution *d;
	char state[8];
	size_t size = sizeof state;
	CHECK(!CALL(parand_close, closed));
	FAILS(PARAND_BAD_HANDLE, "closed", parand_close, closed);
	FAILS(PARAND_BAD_HANDLE, "generator", parand_fill, closed, normal, &out);
	FAILS(PARAND_BAD_HANDLE, "generator", parand_seek, NULL, 0);
	FAILS(PARAND_BAD_HANDLE, "distribution", parand_fill, shared, (parand_distribution *)shared, &out);
	FAILS(PARAND_INVALID, "null", parand_generator_new, NULL, &(parand_settings){0});
	FAILS(PARAND_INVALID, "null", parand_generator_new, &g, NULL);
	FAILS(PARAND_INVALID, "xorwow", parand_generator_new, &g, &(parand_settings){.engine = "xorwov"});
	FAILS(PARAND_INVALID, "dims", parand_generator_new, &g, &(parand_settings){.dims = 2});
	FAILS(PARAND_INVALID, "sd = -1", parand_distribution_new, &d, "normal sd=-1", PARAND_F64, NULL, 0);
	FAILS(PARAND_INVALID, "empty", parand_distribution_new, &d, " ", PARAND_F64, NULL, 0);
	FAILS(PARAND_INVALID, "null", parand_distribution_new, &d, NULL, PARAND_F64, NULL, 0);
	FAILS(PARAND_INVALID, "null", parand_distribution_new, &d, "discrete", PARAND_I64, NULL, 1);
	FAILS(PARAND_INVALID, "files", parand_distribution_new, &d, "discrete weights=@x", PARAND_I64, NULL, 0);
	FAILS(PARAND_INVALID, "weights[2] = -1", parand_distribution_new, &d, "discrete", PARAND_I64, &(parand_list){"weights", {bad, 4, PARAND_F64}}, 1);
	FAILS(PARAND_INVALID, "parand_type", parand_distribution_new, &d, "normal", (parand_type)0, NULL, 0);
	FAILS(PARAND_INVALID, "null", parand_fill, shared, normal, NULL);
	FAILS(PARAND_INVALID, "null", parand_fill, shared, normal, &(parand_array){NULL, 1, PARAND_F64});
	FAILS(PARAND_INVALID, "no memory holds", parand_fill, shared, normal, &(parand_array){xs, (size_t)-1, PARAND_F64});
	FAILS(PARAND_INVALID, "f32", parand_fill, shared, normal, &floats);
	FAILS(PARAND_INVALID, "multiple of 8", parand_fill, shared, normal, &odd);
	FAILS(PARAND_INVALID, "element 2", parand_fill_each, shared, "gamma", &out, &(parand_array){bad, 4, PARAND_F64}, &(parand_array){bad, 1, PARAND_F64});
	FAILS(PARAND_INVALID, "takes 2", parand_fill_each, shared, "gamma", &out, &out, NULL);
	FAILS(PARAND_INVALID, "all f32", parand_fill_each, shared, "normal", &out, &floats, &out);
	FAILS(PARAND_INVALID, "only those", parand_fill_each, shared, NULL, &out, &out, NULL);
	FAILS(PARAND_INVALID, "integers", parand_choose, shared, &out, 9);
	FAILS(PARAND_INVALID, "Sobol", parand_shuffle, points, &out);
	FAILS(PARAND_INVALID, "room", parand_save, shared, state, &size);
	FAILS(PARAND_INVALID, "", parand_load, shared, "parand?", 7);
	FAILS(PARAND_INVALID, "null", parand_tell, shared, NULL);
	FAILS(PARAND_INVALID, "not allocated", parand_cuda_free, xs);
	void *unwritable = mmap(NULL, 8 * LARGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	FAILS(PARAND_INTERNAL, "memory", parand_fill, shared, normal, &(parand_array){unwritable, 4, PARAND_F64}); /* a panic in Go */
	CHECK(position(shared) == 0 && xs[0] == 0);
	CHECK(!CALL(parand_seek, shared, UINT64_MAX - 3));
	FAILS(PARAND_EXHAUSTED, "end", parand_fill, shared, normal, &out);
	CHECK(position(shared) == UINT64_MAX - 3);
}

static atomic_int stop;

static void *keep_filling(void *unused) {
	while (!stop) sum_of(shared, normal, LARGE);
	return unused;
}

static void *fill_often(void *unused) {
	for (int i = 0; i < 1000; i++) sum_of(shared, normal, 3);
	CHECK(CALL(parand_error)[0] == 0);
	return unused;
}

static void threads(void) {
	pthread_t all[8];
	CHECK(CALL(parand_close, NULL));
	for (size_t i = 0; i < COUNT(all); i++) pthread_create(&all[i], NULL, fill_often, NULL);
	for (size_t i = 0; i < COUNT(all); i++) pthread_join(all[i], NULL);
	CHECK(position(shared) == COUNT(all) * 1000 * 3 * 2);
}

static void succeeds(pid_t child) {
	int status;
	CHECK(waitpid(child, &status, 0) == child && status == 0);
}

/* Each generation must get what its parent gets next. */
static void descend(int depth, parand_generator *g, parand_generator *points, parand_distribution *d, void *of_curand) {
	double *answer = mmap(NULL, sizeof *answer, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pid_t child = fork();
	if (child > 0) succeeds(child);
	else alarm(60);
	unsigned word;
	CHECK(!CALL(curandGenerate, of_curand, &word, 1));
	double sum = sum_of(g, d, LARGE) + sum_of(points, normal, 5) + sum_of(generator(NULL), normal, 1) + word;
	FAILS(PARAND_BAD_HANDLE, "null", parand_close, NULL);
	if (child > 0) {
		CHECK(sum == *answer);
		return;
	}
	if (*answer = sum, depth > 0) descend(depth - 1, g, points, d, of_curand);
	_exit(0);
}

static void forks(void) {
	double values[] = {1, 2.5, 4};
	parand_distribution *d;
	void *of_curand;
	CHECK(!CALL(parand_distribution_new, &d, "empirical", PARAND_F64, &(parand_list){"values", {values, 3, PARAND_F64}}, 1));
	CHECK(!CALL(curandCreateGeneratorHost, &of_curand, 100));
	values[0] = -1;
	pthread_t busy;
	pthread_create(&busy, NULL, keep_filling, NULL);
	parand_generator *g = generator("xorwow"), *points = generator("sobol64");
	for (int i = 0; i < 6; i++) descend(i % 3, g, points, d, of_curand);
	stop = 1;
	pthread_join(busy, NULL);
}

static volatile sig_atomic_t caught[NSIG];
static sigjmp_buf after_fault;

static void count(int number) {
	volatile char room[20000]; /* more than a goroutine starts with */
	for (size_t i = 0; i < sizeof room; i++) room[i] = 1;
	caught[number]++;
	if (number == SIGSEGV) siglongjmp(after_fault, 1);
}

static void signals(const char *path) {
	const int early[] = {SIGPIPE, SIGURG, SIGUSR1, SIGINT, SIGCHLD, SIGSEGV};
	for (size_t i = 0; i < COUNT(early); i++) signal(early[i], count);
	load(path);
	sum_of(shared, normal, LARGE);
	for (size_t i = 0; i + 1 < COUNT(early); i++) CHECK(raise(early[i]) == 0 && caught[early[i]] == 1);
	if (!sigsetjmp(after_fault, 1)) *(volatile int *)dlsym(library, "no such name") = 1;
	CHECK(caught[SIGSEGV] == 1);

	/* Go's threads must leave a signal to the thread that waits for it. */
	sigset_t wanted, mask;
	int got;
	sigemptyset(&wanted), sigaddset(&wanted, SIGTERM);
	pthread_sigmask(SIG_BLOCK, &wanted, &mask);
	CHECK(!sigismember(&mask, SIGINT) && kill(getpid(), SIGTERM) == 0 && sigwait(&wanted, &got) == 0);

	/* A handler that comes after the library has no SA_ONSTACK. */
	double want = sum_of(generator(NULL), normal, 20000);
	signal(SIGALRM, count);
	setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
	while (caught[SIGALRM] < 2000) {
		parand_generator *g = generator(NULL);
		CHECK(sum_of(g, normal, 20000) == want && !CALL(parand_close, g));
	}
}

static size_t resident(void) {
	size_t pages;
	FILE *file = fopen("/proc/self/statm", "r");
	CHECK(fscanf(file, "%*u %zu", &pages) == 1);
	fclose(file);
	return pages * (size_t)getpagesize();
}

/* The cycles allocate over 600 MB in all. */
static void leaks(void) {
	static double weights[4000] = {1};
	size_t settled = 0, in_c = 0;
	for (int i = 0; i < 11000; i++) {
		parand_generator *g = generator("mtgp32");
		parand_distribution *d;
		void *of_curand;
		unsigned word;
		CHECK(!CALL(parand_distribution_new, &d, "discrete", PARAND_U32, &(parand_list){"weights", {weights, COUNT(weights), PARAND_F64}}, 1));
		CHECK(!CALL(parand_fill, g, d, &(parand_array){&word, 1, PARAND_U32}) && !CALL(parand_close, g) && !CALL(parand_close, d) && CALL(parand_close, d));
		CHECK(!CALL(curandCreateGeneratorHost, &of_curand, 161) && !CALL(curandGenerate, of_curand, &word, 1) && !CALL(curandDestroyGenerator, of_curand));
		if (i == 1000) settled = resident(), in_c = mallinfo2().uordblks;
	}
	CHECK(resident() < settled + (32 << 20) && mallinfo2().uordblks < in_c + 10000);
}

/* Prints a hash of many subnormal values. A strange mode is set before the library loads, and must outlast it. */
static void hash_in_mode(const char *path, int is_strange) {
	femode_t before, after;
	if (is_strange) {
		fesetround(FE_UPWARD), feenableexcept(FE_DIVBYZERO | FE_UNDERFLOW);
#ifdef __x86_64__
		__builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040); /* flushes subnormals, as -Ofast does */
#endif
	}
	fegetmode(&before);
	load(path);
	static uint32_t xs[LARGE];
	parand_distribution *d;
	CHECK(!CALL(parand_distribution_new, &d, "gamma shape=0.01", PARAND_F32, NULL, 0) && !CALL(parand_fill, shared, d, &(parand_array){xs, LARGE, PARAND_F32}));
	uint64_t hash = 0;
	for (size_t i = 0; i < LARGE; i++) hash = (hash ^ xs[i]) * 0x100000001b3u;
	fegetmode(&after);
#ifdef __x86_64__
	CHECK((before.__mxcsr ^ after.__mxcsr) < 64); /* those bits only record exceptions */
#endif
	CHECK(fegetround() == (is_strange ? FE_UPWARD : FE_TONEAREST));
	printf("%llx\n", (unsigned long long)hash);
}

int main(int argc, char **argv) {
	CHECK(argc == 3);
	if (!strcmp(argv[1], "signals")) return signals(argv[2]), 0;
	if (strstr(argv[1], "-mode")) return hash_in_mode(argv[2], !strcmp(argv[1], "strange-mode")), 0;
	if (!strcmp(argv[1], "early-fork")) { /* while Go's runtime may still be starting, and after the file is gone */
		CHECK((library = dlopen(argv[2], RTLD_NOW)) && unlink(argv[2]) == 0);
		pid_t child = fork();
		if (child > 0) return succeeds(child), 0;
		alarm(60);
		load(argv[2]);
		_exit(sum_of(shared, normal, LARGE) == 0);
	}
	load(argv[2]);
	const struct { const char *name; void (*run)(void); } checks[] = {{"errors", errors}, {"threads", threads}, {"forks", forks}, {"leaks", leaks}};
	for (size_t i = 0; i < COUNT(checks); i++)
		if (!strcmp(argv[1], checks[i].name)) return checks[i].run(), 0;
	return 1;
}
