/* What the parts of libparand, and libcurand, share. None of it is API. */
#ifndef PARAND_PRIVATE_H
#define PARAND_PRIVATE_H

#include "libparand.h"

/* The calls of cuRAND that Go does. Those that generate come last. */
typedef enum {
	PR_CREATE, PR_CREATE_HOST, PR_DESTROY, PR_SET_STREAM, PR_SET_SEED, PR_SET_OFFSET, PR_SET_ORDERING, PR_SET_DIMENSIONS, PR_SEEDS,
	PR_CREATE_POISSON, PR_DESTROY_POISSON, PR_VECTORS_32, PR_VECTORS_64, PR_CONSTANTS_32, PR_CONSTANTS_64, PR_VERSION,
	PR_WORDS_32, PR_WORDS_64, PR_UNIFORM_32, PR_UNIFORM_64, PR_NORMAL_32, PR_NORMAL_64, PR_LOG_NORMAL_32, PR_LOG_NORMAL_64, PR_POISSON
} pr_curand_call;

/* Returns a curandStatus_t, or PARAND_INTERNAL if the library cannot run. */
int parand_private_curand(pr_curand_call call, uintptr_t generator, uintptr_t pointer, uint64_t number, double a, double b);

/* Gives a fresh copy of the library the handles of the process that forked. */
parand_status parand_private_inherit(const void *handles, size_t size, int generation);

/* Takes over a message from malloc. */
void pr_set_error(char *message);

#endif
