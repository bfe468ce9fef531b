// The extension pydilithium._lists. CFFI would make an object for each item of a batch just to tell
// its address, which takes up to a tenth of the time of verifying it, and one for each of the
// thousands of buffers that an Arrow array of views can have.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdint.h>
#include <string.h>

static void fill(PyObject *items, Py_ssize_t count, char *starts, char *lengths) {
  for (Py_ssize_t row = 0; row < count; row++) {
    PyObject *item = PyTuple_GetItem(items, row);
    const char *start = PyBytes_CheckExact(item) ? PyBytes_AsString(item) : NULL;
    const size_t length = start ? (size_t)PyBytes_Size(item) : 0;
    memcpy(starts + row * sizeof start, &start, sizeof start);
    memcpy(lengths + row * sizeof length, &length, sizeof length);
  }
}

// A tuple cannot change, nor can a `bytes`, so the addresses are good while the tuple lives.
static PyObject *locate(PyObject *module, PyObject *arguments) {
  (void)module;
  PyObject *items;
  Py_buffer starts, lengths;
  if (!PyArg_ParseTuple(arguments, "O!w*w*", &PyTuple_Type, &items, &starts, &lengths)) {
    return NULL;
  }
  const Py_ssize_t count = PyTuple_Size(items);
  const int fits =
      (size_t)starts.len == count * sizeof(char *) && (size_t)lengths.len == count * sizeof(size_t);
  if (fits) {
    fill(items, count, starts.buf, lengths.buf);
  }
  PyBuffer_Release(&starts);
  PyBuffer_Release(&lengths);
  if (!fits) {
    return PyErr_Format(PyExc_ValueError, "the arrays must have one entry for each item");
  }
  return Py_BuildValue(""); // Newer headers' Py_RETURN_NONE takes no reference, which 3.11 needs.
}

// The first members of ArrowArray, in Arrow's C data interface. For an array of views, the buffers
// are the validity bitmap, the views, any number of buffers of values, and a list of their sizes.
typedef struct {
  int64_t length, null_count, offset, n_buffers, n_children;
  const void **buffers;
} arrow_array;

typedef struct { // The same as dl_buffer.
  const void *start;
  size_t length;
} span;

static span span_of(const void *start, int64_t length) {
  return start ? (span){start, (size_t)length} : (span){"", 0};
}

static PyObject *locate_view_buffers(PyObject *module, PyObject *capsule) {
  (void)module;
  const arrow_array *array = PyCapsule_GetPointer(capsule, "arrow_array");
  if (!array) {
    return NULL;
  }
  const Py_ssize_t count = (Py_ssize_t)array->n_buffers - 1;
  if (count < 2) {
    return PyErr_Format(PyExc_ValueError, "an array of views has at least three buffers");
  }
  PyObject *table = PyByteArray_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(span));
  if (table) {
    span *spans = (span *)PyByteArray_AsString(table);
    const int64_t views = array->offset + array->length, *sizes = array->buffers[count];
    spans[0] = span_of(array->buffers[0], (views + 7) / 8);
    spans[1] = span_of(array->buffers[1], views * 16);
    for (Py_ssize_t i = 2; i < count; i++) {
      spans[i] = span_of(array->buffers[i], sizes[i - 2]);
    }
  }
  return table;
}

static PyMethodDef FUNCTIONS[] = {{"locate", locate, METH_VARARGS, NULL},
                                  {"locate_view_buffers", locate_view_buffers, METH_O, NULL},
                                  {NULL, NULL, 0, NULL}};

static PyModuleDef_Slot SLOTS[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0, NULL}};

static PyModuleDef MODULE = {.m_base = PyModuleDef_HEAD_INIT,
                             .m_name = "pydilithium._lists",
                             .m_methods = FUNCTIONS,
                             .m_slots = SLOTS};

PyMODINIT_FUNC PyInit__lists(void) { return PyModuleDef_Init(&MODULE); }
