/* The module, and the conversion of arrays and errors. */
#include "native.h"

bool succeeded(parand_status status) {
	if (status == PARAND_OK) return true;
	bool is_callers = status == PARAND_INVALID || status == PARAND_EXHAUSTED;
	PyErr_Format(is_callers ? PyExc_ValueError : status == PARAND_OUT_OF_MEMORY ? PyExc_MemoryError : PyExc_RuntimeError, "%s", parand_error());
	return false;
}

PyObject *none_or_error(parand_status status) { return succeeded(status) ? Py_NewRef(Py_None) : NULL; }

void release(array *a) {
	if (a->buffer.obj) PyBuffer_Release(&a->buffer);
}

/* Python calls it again with no tuple if a later argument is wrong. */
static int to_array(PyObject *tuple, array *a, int flags) {
	if (!tuple) return release(a), 1;
	PyObject *data;
	Py_ssize_t length;
	int type, on_cuda;
	unsigned long long stream;
	a->buffer.obj = NULL;
	if (!PyArg_ParseTuple(tuple, "OnipK", &data, &length, &type, &on_cuda, &stream)) return 0;
	if (!PyLong_Check(data) && PyObject_GetBuffer(data, &a->buffer, flags) < 0) return 0;
	void *start = a->buffer.obj ? a->buffer.buf : PyLong_AsVoidPtr(data);
	a->values = (parand_array){start, (size_t)length, (parand_type)type, on_cuda, (void *)(uintptr_t)stream};
	return PyErr_Occurred() ? 0 : Py_CLEANUP_SUPPORTED;
}

int to_input(PyObject *tuple, void *result) { return to_array(tuple, result, PyBUF_C_CONTIGUOUS); }
int to_output(PyObject *tuple, void *result) { return to_array(tuple, result, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE); }

PyMODINIT_FUNC PyInit__native(void) {
	static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "parand._native", .m_size = -1, .m_methods = generator_functions};
	PyObject *module = PyModule_Create(&definition);
	if (module && (PyModule_AddFunctions(module, fill_functions) < 0 || PyModule_AddFunctions(module, cuda_functions) < 0)) Py_CLEAR(module);
	pthread_atfork(NULL, NULL, unlock_all_in_child);
	return module;
}
