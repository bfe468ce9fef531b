// The extension pydilithium._lists. CFFI would make an object for each item of a batch just to tell
// its address, which takes up to a tenth of the time of verifying it.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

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

static PyMethodDef FUNCTIONS[] = {{"locate", locate, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};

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
