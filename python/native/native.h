/* What the files of the module parand._native share. src/parand/_native.pyi describes its functions. */
#define Py_LIMITED_API 0x030b0000
#include <Python.h>
#include <libparand.h>
#include <pthread.h>
#include <stdbool.h>

#define WITHOUT_GIL(statements) Py_BEGIN_ALLOW_THREADS statements; Py_END_ALLOW_THREADS

/* Raises the library's message, unless the status is PARAND_OK. */
bool succeeded(parand_status status);
PyObject *none_or_error(parand_status status);

/* An array is a tuple of data, length, type, on_cuda and stream. Its data is an address, or a buffer, which is held until release. */
typedef struct {
	parand_array values;
	Py_buffer buffer;
} array;

int to_input(PyObject *tuple, void *result);
int to_output(PyObject *tuple, void *result);
void release(array *a);

typedef struct generator {
	parand_generator *handle;
	int threads;
	/* NumPy's calls take words that were drawn ahead, from a position on. The mutex guards those, and is never held while waiting for the GIL. */
	pthread_mutex_t mutex;
	uint64_t position;
	unsigned taken, drawn;
	uint32_t words[256];
	struct generator *previous, *next;
} generator;

int to_generator(PyObject *capsule, void *result);

/* These surround each use of a handle, without the GIL. */
parand_status lock(generator *g);
void unlock(generator *g);
#define LOCKED(status, g, call) WITHOUT_GIL(if ((status = lock(g)) == PARAND_OK) status = (call); unlock(g))

/* Sets *state to memory from malloc. */
parand_status save_state(parand_generator *handle, char **state, size_t *size);

void unlock_all_in_child(void);

extern PyMethodDef generator_functions[], fill_functions[], cuda_functions[];
