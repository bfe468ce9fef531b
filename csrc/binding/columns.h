// Finds the rows of a caller's column, which stay where they are. Nothing here trusts an offset,
// and each is read once, so a corrupt or changing column cannot lead outside its buffers.
#ifndef DL_BINDING_COLUMNS_H
#define DL_BINDING_COLUMNS_H

#include "batch/rows.h"

void dl_rows_strided(const dl_rows *rows, const uint8_t *first, ptrdiff_t stride, size_t length,
                     size_t count);

// The first row that is null or has a length outside the bounds, or else count.
size_t dl_rows_first_unlike(const dl_rows *rows, size_t count, size_t shortest, size_t longest);

// Arrow's layouts for binary values. The buffers begin with the validity bitmap, which may be
// empty.
typedef enum {
  DL_FIXED,      // Then the values.
  DL_OFFSETS_32, // Then the offsets and the values.
  DL_OFFSETS_64,
  DL_VIEWS // Then the views, and any number of buffers of values.
} dl_layout;

typedef struct {
  const uint8_t *start; // Never NULL.
  size_t length;
} dl_buffer;

typedef struct {
  dl_layout layout;
  const dl_buffer *buffers;
  size_t buffer_count;
  size_t first, count; // The slice of the buffers' items that the column is.
  size_t width;        // For DL_FIXED.
} dl_arrow_array;

// Fills rows with the values from `first` on, or else with those at 64-bit indices, of which
// INT64_MIN is null. Returns how many it filled before one that lies outside the column.
size_t dl_rows_from_arrow(const dl_rows *rows, const dl_arrow_array *column, const uint8_t *indices,
                          size_t first, size_t count);

#endif
