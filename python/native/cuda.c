/* CUDA's memory, and the exchange of arrays through DLPack. */
#include "native.h"

#include <stdatomic.h>

/* The layouts of DLPack 1. */
typedef struct {
	void *data;
	int32_t device_type, device, rank;
	uint8_t code, bits;
	uint16_t lanes;
	int64_t *shape, *strides;
	uint64_t offset;
} tensor;

typedef struct {
	tensor tensor;
	void *context;
	void (*deleter)(void *self);
} unversioned;

typedef struct {
	uint32_t major, minor;
	void *context;
	void (*deleter)(void *self);
	uint64_t flags;
	tensor tensor;
} versioned;

static const char unversioned_name[] = "dltensor", versioned_name[] = "dltensor_versioned", memory_name[] = "parand.memory";
enum { ON_CUDA = 2, READ_ONLY = 1, IS_COPY = 2 };

static PyObject *tuple_of(const int64_t *numbers, int n) {
	PyObject *tuple = PyTuple_New(n);
	for (int i = 0; tuple && i < n; i++) {
		PyObject *number = PyLong_FromLongLong(numbers[i]);
		if (!number || PyTuple_SetItem(tuple, i, number) < 0) Py_CLEAR(tuple);
	}
	return tuple;
}

/* The capsule stays unconsumed, so it still owns the array. */
static PyObject *read_dlpack(PyObject *Py_UNUSED(module), PyObject *capsule) {
	bool has_version = PyCapsule_IsValid(capsule, versioned_name);
	void *managed = PyCapsule_GetPointer(capsule, has_version ? versioned_name : unversioned_name);
	if (!managed) return NULL;
	versioned *v = has_version ? managed : NULL;
	if (v && v->major != 1) return PyErr_Format(PyExc_BufferError, "the array has DLPack %u, want 1", v->major);
	tensor *t = v ? &v->tensor : &((unversioned *)managed)->tensor;
	return Py_BuildValue("KNN(iii)N", (unsigned long long)((uintptr_t)t->data + t->offset), tuple_of(t->shape, t->rank),
		t->strides ? tuple_of(t->strides, t->rank) : Py_NewRef(Py_None), t->code, t->bits, t->lanes, PyBool_FromLong(!v || !(v->flags & (READ_ONLY | IS_COPY))));
}

/* Consumers may let go of memory on any thread, and after Python has ended, so it has a count of its own. */
typedef struct {
	void *data;
	int device;
	atomic_size_t users;
} memory;

static void let_go(memory *m) {
	if (--m->users > 0) return;
	parand_cuda_free(m->data);
	free(m);
}

static void destroy_memory(PyObject *capsule) {
	memory *m = PyCapsule_GetPointer(capsule, memory_name);
	WITHOUT_GIL(let_go(m));
}

static PyObject *allocate(PyObject *Py_UNUSED(module), PyObject *arguments) {
	Py_ssize_t bytes;
	int device;
	if (!PyArg_ParseTuple(arguments, "ni", &bytes, &device)) return NULL;
	memory *m = malloc(sizeof *m);
	if (!m) return PyErr_NoMemory();
	parand_status status;
	WITHOUT_GIL(status = parand_cuda_alloc(&m->data, (size_t)bytes, &device));
	if (!succeeded(status)) return free(m), NULL;
	m->device = device, m->users = 1;
	return Py_BuildValue("NNi", PyCapsule_New(m, memory_name, destroy_memory), PyLong_FromVoidPtr(m->data), device);
}

typedef struct {
	union {
		unversioned unversioned;
		versioned versioned;
	};
	memory *memory;
	int64_t shape_and_strides[];
} export;

static void delete_export(void *self) {
	let_go(((export *)self)->memory);
	free(self);
}

/* A consumer renames the capsule, and then calls the deleter itself. */
static void destroy_export(PyObject *capsule) {
	const char *name = PyCapsule_GetName(capsule);
	if (name == versioned_name || name == unversioned_name) delete_export(PyCapsule_GetPointer(capsule, name));
}

static PyObject *write_dlpack(PyObject *Py_UNUSED(module), PyObject *arguments) {
	PyObject *capsule, *shape;
	unsigned char code, bits;
	int has_version;
	if (!PyArg_ParseTuple(arguments, "OO!bbp", &capsule, &PyTuple_Type, &shape, &code, &bits, &has_version)) return NULL;
	memory *m = PyCapsule_GetPointer(capsule, memory_name);
	if (!m) return NULL;
	int rank = (int)PyTuple_Size(shape);
	export *e = malloc(sizeof *e + 2 * (size_t)rank * sizeof(int64_t));
	if (!e) return PyErr_NoMemory();
	tensor t = {m->data, ON_CUDA, m->device, rank, code, bits, 1, e->shape_and_strides, e->shape_and_strides + rank, 0};
	for (int64_t i = rank - 1, stride = 1; i >= 0; stride *= t.shape[i--]) t.shape[i] = PyLong_AsLongLong(PyTuple_GetItem(shape, i)), t.strides[i] = stride;
	if (has_version) e->versioned = (versioned){1, 0, NULL, delete_export, 0, t};
	else e->unversioned = (unversioned){t, NULL, delete_export};
	e->memory = m, m->users++;
	PyObject *result = PyCapsule_New(e, has_version ? versioned_name : unversioned_name, destroy_export);
	if (!result) delete_export(e);
	return result;
}

static PyObject *copy_to_host(PyObject *Py_UNUSED(module), PyObject *arguments) {
	array to, from;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&O&", to_output, &to, to_input, &from)) return NULL;
	WITHOUT_GIL(status = parand_cuda_read(to.values.data, &from.values));
	release(&to), release(&from);
	return none_or_error(status);
}

static PyObject *wait_for(PyObject *Py_UNUSED(module), PyObject *arguments) {
	array a;
	int every_stream;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&p", to_input, &a, &every_stream)) return NULL;
	WITHOUT_GIL(status = parand_cuda_wait(&a.values, every_stream));
	release(&a);
	return none_or_error(status);
}

static PyObject *order(PyObject *Py_UNUSED(module), PyObject *arguments) {
	array a;
	unsigned long long stream;
	parand_status status;
	if (!PyArg_ParseTuple(arguments, "O&K", to_input, &a, &stream)) return NULL;
	WITHOUT_GIL(status = parand_cuda_order(&a.values, (void *)(uintptr_t)stream));
	release(&a);
	return none_or_error(status);
}

PyMethodDef cuda_functions[] = {
	{"read_dlpack", read_dlpack, METH_O, NULL}, {"write_dlpack", write_dlpack, METH_VARARGS, NULL}, {"allocate", allocate, METH_VARARGS, NULL},
	{"copy_to_host", copy_to_host, METH_VARARGS, NULL}, {"wait", wait_for, METH_VARARGS, NULL}, {"order", order, METH_VARARGS, NULL}, {0},
};
