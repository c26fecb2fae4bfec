/* A CUDA driver whose two GPUs are the host. It runs the kernels' C, compiled into
 * the same library, so that package gpu and the translated code can be tested without
 * a card. Like the real one, it keeps the current context by thread, and refuses a
 * stream or event of another context. Work is done as soon as it is queued. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
	OK = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_DEVICE = 101, INVALID_CONTEXT = 201,
	INVALID_HANDLE = 400, NOT_FOUND = 500, NOT_READY = 600,
};
static const size_t memory = (size_t)1 << 30;

typedef struct { int device; unsigned long long id; } context;
typedef struct { context *owner; double milliseconds; } handle; /* a stream or an event */
typedef struct allocation { char *start; size_t size, mapped, writable; int device, on_host; struct allocation *next; } allocation;

static context primary[2] = {{0, 1}, {1, 2}};
static _Thread_local context *stack[16];
static _Thread_local int depth;
_Thread_local unsigned hostBlock, hostBlockThreads, hostThread;
static atomic_int held; /* all that must be given back */
static atomic_int stalled, launches, contexts = 2, follows, waits;
static void *_Atomic capturing, *_Atomic lastStream;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static allocation *allocations;

#define NEED_CONTEXT if (depth == 0) return INVALID_CONTEXT
#define NEED_OWN(h) NEED_CONTEXT; if ((size_t)(h) > 2 && (h)->owner != stack[depth - 1]) return INVALID_HANDLE

/* For the tests: counts, the stream of the last launch, and switches that fake a capture or keep events from happening. */
int hostLaunches(void) { return launches; }
int hostHeld(void) { return held; }
int hostWaits(void) { return waits; }
int hostFollows(void) { return follows; }
void *hostLastStream(void) { return lastStream; }
void hostCapture(void *stream) { capturing = stream; }
int hostStall(int on) { stalled = on; return OK; }

int cuInit(unsigned flags) { return flags ? INVALID_VALUE : OK; }
int cuDriverGetVersion(int *version) { *version = 12040; return OK; }
int cuGetErrorName(int error, const char **name) { *name = "HOST_ERROR"; return OK; }
int cuGetErrorString(int error, const char **text) { *text = "the host driver refused"; return OK; }

int cuDeviceGetCount(int *count) { *count = 2; return OK; }
int cuDeviceGet(int *device, int ordinal) { *device = ordinal; return ordinal > 1 ? INVALID_DEVICE : OK; }
int cuDeviceGetName(char *name, int size, int device) { snprintf(name, size, "Host C"); return OK; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { *bytes = memory; return OK; }

/* The first GPU has an H100's shared memory, and the second a Maxwell's and a watchdog. */
static int maxShared(int device) { return (device == 0 ? 227 : 48) << 10; }
int cuDeviceGetAttribute(int *value, int attribute, int device) {
	*value = attribute == 16 ? 1 : attribute == 17 ? device : maxShared(device);
	return attribute == 16 || attribute == 17 || attribute == 97 ? OK : INVALID_VALUE;
}

int cuDevicePrimaryCtxRetain(context **c, int device) { *c = &primary[device]; held++; return OK; }
int cuDevicePrimaryCtxRelease_v2(int device) { held--; return OK; }
int cuCtxPushCurrent_v2(context *c) { if (!c) return INVALID_CONTEXT; stack[depth++] = c; return OK; }
int cuCtxPopCurrent_v2(context **c) { NEED_CONTEXT; *c = stack[--depth]; return OK; }
int cuCtxGetCurrent(context **c) { *c = depth ? stack[depth - 1] : 0; return OK; }
int cuCtxGetId(context *c, unsigned long long *id) { *id = c->id; return c->id ? OK : INVALID_CONTEXT; }
int cuCtxGetDevice(int *device) { NEED_CONTEXT; *device = stack[depth - 1]->device; return OK; }
int cuCtxSynchronize(void) { NEED_CONTEXT; waits++; return OK; }
int cuCtxCreate_v2(context **c, unsigned flags, int device) {
	*c = malloc(sizeof **c);
	(*c)->device = device, (*c)->id = ++contexts, held++;
	return cuCtxPushCurrent_v2(*c);
}
int cuCtxDestroy_v2(context *c) { depth -= depth && stack[depth - 1] == c; free(c); held--; return OK; }

int cuMemAlloc_v2(void **p, size_t size) {
	NEED_CONTEXT;
	if (size == 0) return INVALID_VALUE;
	if (size > memory || posix_memalign(p, 256, size)) return OUT_OF_MEMORY;
	memset(*p, 0xa5, size);
	allocation *a = malloc(sizeof *a);
	pthread_mutex_lock(&lock);
	*a = (allocation){*p, size, size, size, stack[depth - 1]->device, 0, allocations};
	allocations = a, held++;
	pthread_mutex_unlock(&lock);
	return OK;
}

/* find returns the link to the allocation that holds p, with the lock held. */
static allocation **find(const char *p) {
	allocation **a = &allocations;
	pthread_mutex_lock(&lock);
	while (*a && !((*a)->start <= p && p < (*a)->start + (*a)->size)) a = &(*a)->next;
	return a;
}

int cuMemFree_v2(char *p) {
	NEED_CONTEXT;
	allocation **link = find(p), *a = *link;
	int known = a && a->start == p;
	if (known) *link = a->next, free(a), free(p), held--;
	pthread_mutex_unlock(&lock);
	return known ? OK : INVALID_VALUE;
}

/* For the tests: makes an allocation act like a reserved range, of which only the first bytes are mapped or writable. */
int hostRestrict(char *p, size_t mapped, size_t writable) {
	allocation *a = *find(p);
	a->mapped = mapped, a->writable = writable;
	pthread_mutex_unlock(&lock);
	return OK;
}

/* Memory is mapped in pages of 2 MiB, counted from the start of an allocation. */
int cuPointerGetAttribute(void *value, int attribute, char *p) {
	const size_t page = 2 << 20;
	allocation *a = *find(p);
	int result = a && p < a->start + a->mapped ? OK : INVALID_VALUE;
	if (result == OK) switch (attribute) {
	case 2: *(unsigned *)value = a->on_host ? 1 : 2; break;
	case 8: *(unsigned *)value = 0; break;
	case 9: *(int *)value = a->device; break;
	case 11: *(char **)value = a->start; break;
	case 12: *(size_t *)value = a->size; break;
	case 16: *(unsigned *)value = p < a->start + a->writable ? 3 : 0; break;
	case 18: *(size_t *)value = page; break;
	case 19: *(char **)value = p - (p - a->start) % page; break;
	default: result = INVALID_VALUE;
	}
	pthread_mutex_unlock(&lock);
	return result;
}

int cuMemHostAlloc(void **p, size_t size, unsigned flags) {
	int result = cuMemAlloc_v2(p, size);
	if (result != OK) return result;
	(*find(*p))->on_host = 1;
	pthread_mutex_unlock(&lock);
	return OK;
}
int cuMemFreeHost(char *p) { return cuMemFree_v2(p); }
int cuMemsetD8Async(void *p, unsigned char value, size_t size, handle *s) { NEED_OWN(s); memset(p, value, size); return OK; }
int cuMemcpyHtoDAsync_v2(void *dst, const void *src, size_t size, handle *s) { NEED_OWN(s); memcpy(dst, src, size); return OK; }
int cuMemcpyDtoHAsync_v2(void *dst, const void *src, size_t size, handle *s) { NEED_OWN(s); memcpy(dst, src, size); return OK; }

int cuStreamCreate(handle **s, unsigned flags) {
	NEED_CONTEXT;
	*s = malloc(sizeof **s);
	(*s)->owner = stack[depth - 1], held++;
	return OK;
}
int cuStreamDestroy_v2(handle *s) { NEED_OWN(s); free(s); held--; return OK; }
int cuStreamGetCtx(handle *s, context **c) { NEED_CONTEXT; *c = (size_t)s > 2 ? s->owner : stack[depth - 1]; return OK; }
int cuStreamIsCapturing(handle *s, int *status) { NEED_CONTEXT; *status = s && s == capturing; return OK; }
int cuStreamSynchronize(handle *s) { NEED_OWN(s); waits++; return OK; }
int cuStreamWaitEvent(handle *s, handle *e, unsigned flags) { NEED_OWN(s); follows++; return OK; }

int cuEventCreate(handle **e, unsigned flags) { return cuStreamCreate(e, 0); }
int cuEventDestroy_v2(handle *e) { return cuStreamDestroy_v2(e); }
int cuEventQuery(handle *e) { NEED_OWN(e); return stalled ? NOT_READY : OK; }
int cuEventSynchronize(handle *e) { NEED_OWN(e); return OK; }
int cuEventElapsedTime(float *milliseconds, handle *start, handle *end) { *milliseconds = end->milliseconds - start->milliseconds; return OK; }
int cuEventRecord(handle *e, handle *s) {
	NEED_OWN(e);
	NEED_OWN(s);
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	e->milliseconds = now.tv_sec * 1e3 + now.tv_nsec / 1e6;
	return OK;
}

int cuModuleLoadData(char **module, const char *ptx) { NEED_CONTEXT; *module = strdup(ptx); held++; return OK; }
int cuModuleUnload(char *module) { NEED_CONTEXT; free(module); held--; return OK; }

int cuModuleGetFunction(void **function, const char *module, const char *name) {
	NEED_CONTEXT;
	char text[128];
	snprintf(text, sizeof text, ".entry %s(", name);
	if (!strstr(module, text)) return NOT_FOUND;
	Dl_info self;
	dladdr(&held, &self);
	snprintf(text, sizeof text, "host_%s", name);
	*function = dlsym(dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD), text);
	return *function ? OK : NOT_FOUND;
}

int cuFuncSetAttribute(void *function, int attribute, int value) {
	NEED_CONTEXT;
	return attribute == 9 || (attribute == 8 && value <= maxShared(stack[depth - 1]->device)) ? OK : INVALID_VALUE;
}

int cuLaunchKernel(void (*function)(void **), unsigned blocks, unsigned blocksY, unsigned blocksZ,
		unsigned threads, unsigned threadsY, unsigned threadsZ, unsigned shared, handle *s, void **arguments, void **extra) {
	NEED_OWN(s);
	if (blocks == 0 || blocksY * blocksZ * threadsY * threadsZ != 1 || shared > maxShared(stack[depth - 1]->device) || extra) return INVALID_VALUE;
	hostBlockThreads = threads, lastStream = s, launches++;
	for (hostBlock = 0; hostBlock < blocks; hostBlock++)
		for (hostThread = 0; hostThread < threads; hostThread++) function(arguments);
	return OK;
}
