#include "binding/columns.h"

#include <string.h>

enum { VIEW_BYTES = 16, LONGEST_INLINE_VIEW = 12 };

void dl_rows_strided(const dl_rows *rows, const uint8_t *first, ptrdiff_t stride, size_t length,
                     size_t count) {
  for (size_t i = 0; i < count; i++) {
    rows->starts[i] = first + (ptrdiff_t)i * stride;
    rows->lengths[i] = length;
  }
}

size_t dl_rows_first_unlike(const dl_rows *rows, size_t count, size_t shortest, size_t longest) {
  size_t i = 0;
  while (i < count && rows->starts[i] && rows->lengths[i] >= shortest &&
         rows->lengths[i] <= longest) {
    i++;
  }
  return i;
}

// The next three give NULL for what lies outside the column's buffers. A negative number becomes
// one that is too large.

static const uint8_t *bytes_at(const dl_arrow_array *column, uint64_t buffer, uint64_t start,
                               uint64_t length) {
  if (buffer >= column->buffer_count) {
    return NULL;
  }
  const dl_buffer *in = &column->buffers[buffer];
  return start <= in->length && length <= in->length - start ? in->start + start : NULL;
}

static const uint8_t *items_at(const dl_arrow_array *column, uint64_t item, size_t size,
                               size_t count) {
  return size && item > UINT64_MAX / size ? NULL : bytes_at(column, 1, item * size, size * count);
}

static const uint8_t *value_at(const dl_arrow_array *column, uint64_t item, size_t *length) {
  if (column->layout == DL_FIXED) {
    *length = column->width;
    return items_at(column, item, column->width, 1);
  }
  if (column->layout == DL_VIEWS) {
    struct {
      uint32_t length, prefix, buffer, start;
    } view;
    const uint8_t *at = items_at(column, item, VIEW_BYTES, 1);
    if (!at) {
      return NULL;
    }
    memcpy(&view, at, VIEW_BYTES);
    *length = view.length;
    return view.length <= LONGEST_INLINE_VIEW
               ? at + sizeof view.length
               : bytes_at(column, 2 + (uint64_t)view.buffer, view.start, view.length);
  }
  union {
    int32_t narrow[2];
    int64_t wide[2];
  } offsets;
  const bool wide = column->layout == DL_OFFSETS_64;
  const size_t size = wide ? sizeof(int64_t) : sizeof(int32_t);
  const uint8_t *at = items_at(column, item, size, 2);
  if (!at) {
    return NULL;
  }
  memcpy(&offsets, at, 2 * size);
  const uint64_t start = (uint64_t)(wide ? offsets.wide[0] : offsets.narrow[0]);
  const uint64_t end = (uint64_t)(wide ? offsets.wide[1] : offsets.narrow[1]);
  *length = (size_t)(end - start);
  return bytes_at(column, 2, start, end - start);
}

// Returns false if the value lies outside the column.
static bool find(const dl_arrow_array *column, int64_t index, const uint8_t **start,
                 size_t *length) {
  *start = NULL;
  *length = 0;
  if (index == INT64_MIN) {
    return true;
  }
  if ((uint64_t)index >= column->count) {
    return false;
  }
  const uint64_t item = column->first + (uint64_t)index;
  if (column->buffers[0].length) {
    const uint8_t *validity = bytes_at(column, 0, item / 8, 1);
    if (!validity || !(*validity >> item % 8 & 1)) {
      return validity != NULL;
    }
  }
  *start = value_at(column, item, length);
  return *start != NULL;
}

size_t dl_rows_from_arrow(const dl_rows *rows, const dl_arrow_array *column, const uint8_t *indices,
                          size_t first, size_t count) {
  for (size_t i = 0; i < count; i++) {
    int64_t index = (int64_t)(first + i);
    if (indices) {
      memcpy(&index, indices + i * sizeof index, sizeof index);
    }
    if (!find(column, index, &rows->starts[i], &rows->lengths[i])) {
      return i;
    }
  }
  return count;
}
