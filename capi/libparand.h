/* libparand: parallel random numbers, with the same bits on every CPU and GPU. docs/c.md is the manual.
 *
 * Every function may be called from any thread, and in a child after fork. One that fails
 * leaves the generator where it was, and parand_error says why. */
#ifndef LIBPARAND_H
#define LIBPARAND_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
	PARAND_OK,
	PARAND_INVALID,       /* an argument or a parameter is wrong */
	PARAND_BAD_HANDLE,    /* it is null, closed, or of another kind */
	PARAND_EXHAUSTED,     /* the sequence ends too soon */
	PARAND_NO_DEVICE,     /* there is no CUDA driver, or no such GPU */
	PARAND_OUT_OF_MEMORY, /* on the GPU */
	PARAND_DEVICE_FAILED, /* the driver reported an error */
	PARAND_INTERNAL       /* anything else */
} parand_status;

/* The message of this thread's last failure. It is valid until the thread's next failure. */
const char *parand_error(void);

typedef enum {
	PARAND_U8 = 1, PARAND_U16, PARAND_U32, PARAND_U64, PARAND_I8, PARAND_I16, PARAND_I32, PARAND_I64,
	PARAND_F16, PARAND_BF16, PARAND_F32, PARAND_F64
} parand_type;

/* Values that lie next to each other, in the host's memory or in CUDA's. Work on CUDA's memory is
 * queued on the stream, and the call returns. It runs in the thread's current context if that is
 * on the memory's GPU, and else in that GPU's primary context, which the CUDA runtime uses. */
typedef struct {
	void *data;
	size_t length; /* in values */
	parand_type type;
	int on_cuda;
	void *stream; /* a CUstream or cudaStream_t; null is the default stream */
} parand_array;

/* GENERATORS. One is a pseudo-random engine or a Sobol sequence, and a position in it. */

typedef struct parand_generator parand_generator;

/* A field that is zero has its default. */
typedef struct {
	const char *engine; /* as `parand list` names it; Philox by default */
	uint64_t seed, stream;
	int threads;          /* the most that a fill uses; all by default. It never changes a value. */
	int dims;             /* for sobol32 and sobol64: the values in a point; 1 by default */
	const char *scramble; /* for those too: "owen" by default, "lms" or "none" */
} parand_settings;

parand_status parand_generator_new(parand_generator **generator, const parand_settings *settings);

/* Makes independent child number i of a pseudo-random generator, which does not change. */
parand_status parand_split(parand_generator **child, parand_generator *generator, uint64_t i);

/* A position counts 32-bit words, or Sobol points. */
parand_status parand_tell(parand_generator *generator, uint64_t *position);
parand_status parand_seek(parand_generator *generator, uint64_t position);

/* Writes the state that Go's MarshalBinary writes. *size is the room in state, and becomes the
 * length. With a null state it only sets *size. */
parand_status parand_save(parand_generator *generator, void *state, size_t *size);

/* Replaces all of a generator, but for its limit on threads, by a saved state of any engine. */
parand_status parand_load(parand_generator *generator, const void *state, size_t size);

/* Frees a generator or a distribution. */
parand_status parand_close(void *handle);

/* DISTRIBUTIONS. */

typedef struct parand_distribution parand_distribution;

/* A parameter that is a list, in the host's memory. */
typedef struct {
	const char *name;
	parand_array values;
} parand_list;

/* call is as on the command line, such as "gamma shape=2.5 scale=2", but cannot name a file. The lists
 * are further parameters, which are copied. Print numbers with %.17g or %a to keep all their digits. */
parand_status parand_distribution_new(parand_distribution **distribution, const char *call, parand_type type,
	const parand_list *lists, size_t n_lists);

/* The values in one draw, which is 1 except for a vector distribution. */
parand_status parand_distribution_dims(parand_distribution *distribution, size_t *dims);

/* out has the distribution's type, and a whole number of points. */
parand_status parand_fill(parand_generator *generator, parand_distribution *distribution, const parand_array *out);

/* Fills with parameters that differ for each element. Each parameter has one value, or as many as out.
 *
 *   name         first    second   types
 *   "normal"     mean     sd       all three are PARAND_F32, or all PARAND_F64
 *   "gamma"      shape    scale    likewise
 *   "binomial"   n        p        n has the integer type of out, and p is PARAND_F32 or PARAND_F64
 *   "poisson"    lambda   null     out has an integer type, and lambda is as p
 *   "bernoulli"  p        null     out has any type
 *
 * For CUDA's memory it waits for out's stream while it checks the parameters. Those may be on the host even so. */
parand_status parand_fill_each(parand_generator *generator, const char *name, const parand_array *out,
	const parand_array *first, const parand_array *second);

/* SAMPLING. For CUDA's memory, parand_shuffle and parand_choose_weighted wait for the stream. */

parand_status parand_shuffle(parand_generator *generator, const parand_array *values);

/* Sets out to different integers below n. With a length of n, they are a permutation. */
parand_status parand_choose(parand_generator *generator, const parand_array *out, uint64_t n);

/* Sets out to different indices, each drawn in proportion to its weight. Weights are PARAND_F32 or PARAND_F64. */
parand_status parand_choose_weighted(parand_generator *generator, const parand_array *out, const parand_array *weights);

/* CUDA'S MEMORY, for a program that has no other way to reach the driver. */

/* Allocates on GPU number *device. A negative number is replaced by that of the current context's GPU, or by 0. */
parand_status parand_cuda_alloc(void **data, size_t bytes, int *device);

/* Waits for all work on the GPU, and frees what parand_cuda_alloc gave. */
parand_status parand_cuda_free(void *data);

/* Waits for the array's stream, and copies its values to the host. */
parand_status parand_cuda_read(void *to, const parand_array *array);

/* Waits for the array's stream, or for every stream of its context. */
parand_status parand_cuda_wait(const parand_array *array, int every_stream);

/* Makes later work on a stream wait for the work that the array's stream has so far. */
parand_status parand_cuda_order(const parand_array *array, void *stream);

#ifdef __cplusplus
}
#endif

#endif
