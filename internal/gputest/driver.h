/* A CUDA driver whose one GPU is the host. It runs the kernels' C, compiled into
 * the same library, so that package gpu and the translated samplers can be tested
 * without a card. Like the real one, it keeps the current context by thread. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OK = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, INVALID_DEVICE = 101, INVALID_CONTEXT = 201, NOT_FOUND = 500 };
static const size_t memory = (size_t)1 << 30;

static _Thread_local int depth;
_Thread_local unsigned hostBlock, hostBlockThreads, hostThread;
static atomic_int held; /* contexts, allocations and modules */

#define NEED_CONTEXT if (depth == 0) return INVALID_CONTEXT

int hostHeld(void) { return held; }

int cuInit(unsigned flags) { return flags ? INVALID_VALUE : OK; }
int cuDriverGetVersion(int *version) { *version = 12040; return OK; }
int cuGetErrorName(int error, const char **name) { *name = "HOST_ERROR"; return OK; }
int cuGetErrorString(int error, const char **text) { *text = "the host driver refused"; return OK; }

int cuDeviceGetCount(int *count) { *count = 1; return OK; }
int cuDeviceGet(int *device, int ordinal) { *device = 0; return ordinal ? INVALID_DEVICE : OK; }
int cuDeviceGetName(char *name, int size, int device) { snprintf(name, size, "Host C"); return OK; }
int cuDeviceTotalMem_v2(size_t *bytes, int device) { *bytes = memory; return OK; }

int cuDevicePrimaryCtxRetain(void **context, int device) { *context = &held; held++; return OK; }
int cuDevicePrimaryCtxRelease_v2(int device) { held--; return OK; }
int cuCtxPushCurrent_v2(void *context) { if (context != &held) return INVALID_CONTEXT; depth++; return OK; }
int cuCtxPopCurrent_v2(void **context) { NEED_CONTEXT; depth--; *context = &held; return OK; }
int cuStreamSynchronize(void *stream) { NEED_CONTEXT; return OK; }

int cuMemAlloc_v2(void **p, size_t size) {
	NEED_CONTEXT;
	if (size == 0) return INVALID_VALUE;
	if (size > memory || posix_memalign(p, 256, size)) return OUT_OF_MEMORY;
	memset(*p, 0xa5, size);
	held++;
	return OK;
}
int cuMemFree_v2(void *p) { NEED_CONTEXT; free(p); held--; return OK; }
int cuMemsetD8_v2(void *p, unsigned char value, size_t size) { NEED_CONTEXT; memset(p, value, size); return OK; }
int cuMemcpyHtoD_v2(void *dst, const void *src, size_t size) { NEED_CONTEXT; memcpy(dst, src, size); return OK; }
int cuMemcpyDtoH_v2(void *dst, const void *src, size_t size) { NEED_CONTEXT; memcpy(dst, src, size); return OK; }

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

int cuFuncSetAttribute(void *function, int attribute, int value) { return attribute == 9 ? OK : INVALID_VALUE; }

int cuLaunchKernel(void (*function)(void **), unsigned blocks, unsigned blocksY, unsigned blocksZ,
		unsigned threads, unsigned threadsY, unsigned threadsZ, unsigned shared, void *stream, void **arguments, void **extra) {
	NEED_CONTEXT;
	if (blocks == 0 || blocksY * blocksZ * threadsY * threadsZ != 1 || shared || stream || extra) return INVALID_VALUE;
	hostBlockThreads = threads;
	for (hostBlock = 0; hostBlock < blocks; hostBlock++)
		for (hostThread = 0; hostThread < threads; hostThread++) function(arguments);
	return OK;
}

/* Only benchmarks use events. */
int cuEventCreate(void) { return NOT_FOUND; }
int cuEventDestroy_v2(void) { return NOT_FOUND; }
int cuEventRecord(void) { return NOT_FOUND; }
int cuEventElapsedTime(void) { return NOT_FOUND; }
