//go:build cgo && linux

/* The exported functions. Each calls its twin in Go or, after a fork, itself in a fresh copy of the library. */
#include <pthread.h>
#include <stdlib.h>

#include "private.h"
#include "process.h"

#define ENTRY_OF(result, name, parameters, arguments) \
	extern __typeof__(name) go_##name; \
	result name parameters { \
		if (pr_is_forked) { \
			static void *_Atomic cached; \
			__typeof__(name) *next = pr_successor(#name, &cached); \
			return next ? next arguments : PARAND_INTERNAL; \
		} \
		pr_enter(); \
		result status = go_##name arguments; \
		pr_leave(); \
		return status; \
	}
#define ENTRY(name, parameters, arguments) ENTRY_OF(parand_status, name, parameters, arguments)

ENTRY(parand_generator_new, (parand_generator **generator, const parand_settings *settings), (generator, settings))
ENTRY(parand_split, (parand_generator **child, parand_generator *generator, uint64_t i), (child, generator, i))
ENTRY(parand_tell, (parand_generator *generator, uint64_t *position), (generator, position))
ENTRY(parand_seek, (parand_generator *generator, uint64_t position), (generator, position))
ENTRY(parand_save, (parand_generator *generator, void *state, size_t *size), (generator, state, size))
ENTRY(parand_load, (parand_generator *generator, const void *state, size_t size), (generator, state, size))
ENTRY(parand_close, (void *handle), (handle))
ENTRY(parand_distribution_new, (parand_distribution **distribution, const char *call, parand_type type, const parand_list *lists, size_t n_lists),
	(distribution, call, type, lists, n_lists))
ENTRY(parand_distribution_dims, (parand_distribution *distribution, size_t *dims), (distribution, dims))
ENTRY(parand_fill, (parand_generator *generator, parand_distribution *distribution, const parand_array *out), (generator, distribution, out))
ENTRY(parand_fill_each, (parand_generator *generator, const char *name, const parand_array *out, const parand_array *first, const parand_array *second),
	(generator, name, out, first, second))
ENTRY(parand_shuffle, (parand_generator *generator, const parand_array *values), (generator, values))
ENTRY(parand_choose, (parand_generator *generator, const parand_array *out, uint64_t n), (generator, out, n))
ENTRY(parand_choose_weighted, (parand_generator *generator, const parand_array *out, const parand_array *weights), (generator, out, weights))
ENTRY(parand_cuda_alloc, (void **data, size_t bytes, int *device), (data, bytes, device))
ENTRY(parand_cuda_free, (void *data), (data))
ENTRY(parand_cuda_read, (void *to, const parand_array *array), (to, array))
ENTRY(parand_cuda_wait, (const parand_array *array, int every_stream), (array, every_stream))
ENTRY(parand_cuda_order, (const parand_array *array, void *stream), (array, stream))
ENTRY_OF(int, parand_private_curand, (pr_curand_call call, uintptr_t generator, uintptr_t pointer, uint64_t number, double a, double b),
	(call, generator, pointer, number, a, b))

extern parand_status go_inherit(const void *handles, size_t size);

parand_status parand_private_inherit(const void *handles, size_t size, int generation) {
	pr_set_generation(generation);
	pr_enter();
	parand_status status = go_inherit(handles, size);
	pr_leave();
	return status;
}

static pthread_key_t last_error;

__attribute__((constructor)) static void create_last_error(void) { pthread_key_create(&last_error, free); }

void pr_set_error(char *message) {
	free(pthread_getspecific(last_error));
	pthread_setspecific(last_error, message);
}

const char *parand_error(void) {
	if (pr_has_successor()) {
		static void *_Atomic cached;
		__typeof__(parand_error) *next = pr_successor("parand_error", &cached);
		return next();
	}
	const char *message = pthread_getspecific(last_error);
	return message ? message : "";
}
