/* Generators, and the functions through which NumPy takes their words. */
#include "native.h"

static const char name[] = "parand.generator";
static generator all = {.previous = &all, .next = &all}; /* a ring, which the GIL guards */
static parand_distribution *bits;

int to_generator(PyObject *capsule, void *result) { return (*(generator **)result = PyCapsule_GetPointer(capsule, name)) != NULL; }

/* Gives back the words that NumPy has not taken. */
static parand_status settle(generator *g) {
	if (!g->drawn) return PARAND_OK;
	parand_status status = parand_seek(g->handle, g->position + g->taken);
	if (status == PARAND_OK) g->taken = g->drawn = 0;
	return status;
}

parand_status lock(generator *g) {
	pthread_mutex_lock(&g->mutex);
	return settle(g);
}

void unlock(generator *g) { pthread_mutex_unlock(&g->mutex); }

/* The threads that held them are gone. */
void unlock_all_in_child(void) {
	for (generator *g = all.next; g != &all; g = g->next) pthread_mutex_init(&g->mutex, NULL);
}

static void destroy(PyObject *capsule) {
	generator *g = PyCapsule_GetPointer(capsule, name);
	g->previous->next = g->next, g->next->previous = g->previous;
	parand_close(g->handle);
	free(g);
}

static PyObject *wrap(parand_generator *handle, int threads) {
	generator *g = malloc(sizeof *g);
	PyObject *capsule = g ? PyCapsule_New(g, name, destroy) : PyErr_NoMemory();
	if (!capsule) return parand_close(handle), free(g), NULL;
	*g = (generator){handle, threads, PTHREAD_MUTEX_INITIALIZER, .previous = &all, .next = all.next};
	all.next = all.next->previous = g;
	return capsule;
}

static PyObject *new_generator(PyObject *Py_UNUSED(module), PyObject *arguments) {
	parand_settings s;
	parand_generator *handle;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "sKKiiz", &s.engine, &s.seed, &s.stream, &s.threads, &s.dims, &s.scramble)) return NULL;
	WITHOUT_GIL(status = parand_generator_new(&handle, &s));
	return succeeded(status) ? wrap(handle, s.threads) : NULL;
}

static PyObject *split(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	unsigned long long i;
	parand_generator *child;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&K", to_generator, &g, &i)) return NULL;
	LOCKED(status, g, parand_split(&child, g->handle, i));
	return succeeded(status) ? wrap(child, g->threads) : NULL;
}

static PyObject *tell(PyObject *Py_UNUSED(module), PyObject *capsule) {
	generator *g;
	uint64_t position = 0;
	parand_status status;
	if (!to_generator(capsule, &g)) return NULL;
	LOCKED(status, g, parand_tell(g->handle, &position));
	return succeeded(status) ? PyLong_FromUnsignedLongLong(position) : NULL;
}

static PyObject *seek(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	unsigned long long position;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&K", to_generator, &g, &position)) return NULL;
	LOCKED(status, g, parand_seek(g->handle, position));
	return none_or_error(status);
}

parand_status save_state(parand_generator *handle, char **state, size_t *size) {
	parand_status status = parand_save(handle, NULL, size);
	return status == PARAND_OK ? parand_save(handle, *state = malloc(*size), size) : status;
}

static PyObject *save(PyObject *Py_UNUSED(module), PyObject *capsule) {
	generator *g;
	char *state = NULL;
	size_t size = 0;
	parand_status status;
	if (!to_generator(capsule, &g)) return NULL;
	LOCKED(status, g, save_state(g->handle, &state, &size));
	PyObject *result = !succeeded(status) ? NULL : state ? PyBytes_FromStringAndSize(state, (Py_ssize_t)size) : PyErr_NoMemory();
	free(state);
	return result;
}

static PyObject *load(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	Py_buffer state;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&y*", to_generator, &g, &state)) return NULL;
	LOCKED(status, g, parand_load(g->handle, state.buf, (size_t)state.len));
	PyBuffer_Release(&state);
	return none_or_error(status);
}

static bool draw_ahead(generator *g, unsigned n) {
	parand_array words = {g->words, n, PARAND_U32, 0, NULL};
	if (settle(g) || parand_tell(g->handle, &g->position) || parand_fill(g->handle, bits, &words)) return false;
	return g->drawn = n;
}

static uint32_t take(generator *g) {
	/* NumPy gives no way to report an error, and any number would be a wrong one. */
	if (g->taken == g->drawn && !draw_ahead(g, Py_ARRAY_LENGTH(g->words)) && !draw_ahead(g, 1)) Py_FatalError(parand_error());
	return g->words[g->taken++];
}

static uint64_t take_words(generator *g, int n) {
	pthread_mutex_lock(&g->mutex);
	uint64_t words = take(g);
	if (n == 2) words |= (uint64_t)take(g) << 32;
	unlock(g);
	return words;
}

static uint32_t next_32(void *g) { return (uint32_t)take_words(g, 1); }
static uint64_t next_64(void *g) { return take_words(g, 2); }
static double next_double(void *g) { return (double)(next_64(g) >> 11) * 0x1p-53; }

/* The layout of NumPy's documented bitgen_t. */
typedef struct {
	void *state;
	uint64_t (*next_64)(void *);
	uint32_t (*next_32)(void *);
	double (*next_double)(void *);
	uint64_t (*next_raw)(void *);
} bit_generator;

static PyObject *lend(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	PyObject *capsule;
	if (!PyArg_ParseTuple(arguments, "O&O", to_generator, &g, &capsule)) return NULL;
	bit_generator *functions = PyCapsule_GetPointer(capsule, "BitGenerator");
	if (!functions) return NULL;
	*functions = (bit_generator){g, next_64, next_32, next_double, next_64};
	return none_or_error(bits ? PARAND_OK : parand_distribution_new(&bits, "bits", PARAND_U32, NULL, 0));
}

PyMethodDef generator_functions[] = {
	{"new_generator", new_generator, METH_VARARGS, NULL}, {"split", split, METH_VARARGS, NULL}, {"tell", tell, METH_O, NULL}, {"seek", seek, METH_VARARGS, NULL},
	{"save", save, METH_O, NULL}, {"load", load, METH_VARARGS, NULL}, {"lend", lend, METH_VARARGS, NULL}, {0},
};
