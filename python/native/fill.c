/* Distributions, fills and sampling. */
#include "native.h"

#include <time.h>

static const char name[] = "parand.distribution";

static void destroy(PyObject *capsule) { parand_close(PyCapsule_GetPointer(capsule, name)); }

static PyObject *new_distribution(PyObject *Py_UNUSED(module), PyObject *arguments) {
	const char *call;
	int type;
	parand_list lists[2] = {0};
	array given[2] = {0};
	if (!PyArg_ParseTuple(arguments, "si|sO&sO&", &call, &type, &lists[0].name, to_input, &given[0], &lists[1].name, to_input, &given[1])) return NULL;
	size_t n = 0, dims = 0;
	for (; n < Py_ARRAY_LENGTH(lists) && lists[n].name; n++) lists[n].values = given[n].values;
	parand_distribution *d;
	parand_status status;
	WITHOUT_GIL(status = parand_distribution_new(&d, call, (parand_type)type, lists, n));
	release(&given[0]), release(&given[1]);
	if (!succeeded(status) || !succeeded(parand_distribution_dims(d, &dims))) return NULL;
	return Py_BuildValue("Nn", PyCapsule_New(d, name, destroy), (Py_ssize_t)dims);
}

/* A long fill goes in parts, between which Python handles signals. The generator moves to the end
 * after the first part and a copy does the rest, so other threads and a fork see one whole fill. */
typedef struct {
	generator *owner;
	parand_distribution *distribution;
	parand_array rest;
	size_t value_size, part;
	parand_generator *copy;
	uint64_t start, end;
} long_fill;

static double seconds(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static parand_status fill_part(long_fill *f, parand_generator *handle) {
	parand_array part = f->rest;
	part.length = Py_MIN(f->part, f->rest.length);
	double start = seconds();
	parand_status status = parand_fill(handle, f->distribution, &part);
	f->rest.data = (char *)f->rest.data + part.length * f->value_size, f->rest.length -= part.length;
	f->part *= 1 + (size_t)(0.1 / (seconds() - start + 1e-5)); /* until one takes a tenth of a second */
	return status;
}

static parand_status begin(long_fill *f, size_t point) {
	parand_generator *handle = f->owner->handle;
	uint64_t first_points = f->part / point, all_points = f->rest.length / point, steps;
	char *state = NULL;
	size_t size;
	parand_status status = parand_tell(handle, &f->start);
	if (status || (status = fill_part(f, handle)) || (status = parand_tell(handle, &f->end))) return status;
	if (__builtin_mul_overflow((f->end - f->start) / first_points, all_points, &steps) || steps > UINT64_MAX - f->start) steps = UINT64_MAX - f->start;
	if (!(status = save_state(handle, &state, &size)) && !(status = parand_generator_new(&f->copy, &(parand_settings){.threads = f->owner->threads})) &&
			!(status = parand_load(f->copy, state, size)))
		status = parand_seek(handle, f->end = f->start + steps);
	free(state);
	return status;
}

/* If another thread has drawn since, the words stay used. */
static parand_status undo(long_fill *f) {
	uint64_t position;
	parand_status status = parand_tell(f->owner->handle, &position);
	return status == PARAND_OK && position == f->end ? parand_seek(f->owner->handle, f->start) : status;
}

static PyObject *fill_in_parts(long_fill *f, size_t point) {
	parand_status status;
	LOCKED(status, f->owner, begin(f, point));
	while (succeeded(status) && f->rest.length > 0 && PyErr_CheckSignals() == 0) {
		WITHOUT_GIL(status = fill_part(f, f->copy));
	}
	if (f->copy) parand_close(f->copy);
	if (!PyErr_Occurred()) return Py_NewRef(Py_None);
	if (f->end > f->start) {
		LOCKED(status, f->owner, undo(f));
	}
	return NULL;
}

static PyObject *fill(PyObject *Py_UNUSED(module), PyObject *arguments) {
	const size_t short_fill = 1 << 22, first_part = 1 << 15; /* which wakes no other thread */
	generator *g;
	PyObject *capsule, *result = NULL;
	array out;
	Py_ssize_t value_size, point;
	if (!PyArg_ParseTuple(arguments, "O&OO&nn", to_generator, &g, &capsule, to_output, &out, &value_size, &point)) return NULL;
	parand_distribution *d = PyCapsule_GetPointer(capsule, name);
	if (d && (out.values.on_cuda || out.values.length <= short_fill)) {
		parand_status status;
		LOCKED(status, g, parand_fill(g->handle, d, &out.values));
		result = none_or_error(status);
	} else if (d) {
		size_t unit = 64 * (size_t)point, first = (first_part / unit + 1) * unit; /* later parts stay aligned for vectors */
		result = fill_in_parts(&(long_fill){g, d, out.values, (size_t)value_size, Py_MIN(first, out.values.length), NULL, 0, 0}, (size_t)point);
	}
	release(&out);
	return result;
}

static PyObject *fill_each(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	const char *law;
	array out, first, second = {0};
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&sO&O&|O&", to_generator, &g, &law, to_output, &out, to_input, &first, to_input, &second)) return NULL;
	LOCKED(status, g, parand_fill_each(g->handle, law, &out.values, &first.values, second.values.type ? &second.values : NULL));
	release(&out), release(&first), release(&second);
	return none_or_error(status);
}

static PyObject *shuffle(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	array values;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&O&", to_generator, &g, to_output, &values)) return NULL;
	LOCKED(status, g, parand_shuffle(g->handle, &values.values));
	release(&values);
	return none_or_error(status);
}

static PyObject *choose(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	array out;
	unsigned long long n;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&O&K", to_generator, &g, to_output, &out, &n)) return NULL;
	LOCKED(status, g, parand_choose(g->handle, &out.values, n));
	release(&out);
	return none_or_error(status);
}

static PyObject *choose_weighted(PyObject *Py_UNUSED(module), PyObject *arguments) {
	generator *g;
	array out, weights;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&O&O&", to_generator, &g, to_output, &out, to_input, &weights)) return NULL;
	LOCKED(status, g, parand_choose_weighted(g->handle, &out.values, &weights.values));
	release(&out), release(&weights);
	return none_or_error(status);
}

PyMethodDef fill_functions[] = {
	{"new_distribution", new_distribution, METH_VARARGS, NULL}, {"fill", fill, METH_VARARGS, NULL}, {"fill_each", fill_each, METH_VARARGS, NULL},
	{"shuffle", shuffle, METH_VARARGS, NULL}, {"choose", choose, METH_VARARGS, NULL}, {"choose_weighted", choose_weighted, METH_VARARGS, NULL}, {0},
};
