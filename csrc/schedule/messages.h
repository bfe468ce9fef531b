// The messages of a call, one after another. This is where the C API's NULL prefix is read.
#ifndef DL_SCHEDULE_MESSAGES_H
#define DL_SCHEDULE_MESSAGES_H

#include "scheme/message.h"

typedef struct {
  dl_message next;
  const size_t *next_length;
  uint8_t *prefix_copy;
} dl_messages;

// A batch copies its prefix, so that a thread that changes it meanwhile cannot make two messages
// disagree.
dl_messages dl_messages_take(dl_arena *arena, bool batch);

// Returns false if the prefix is too long, or if an external mu has the wrong length.
bool dl_messages_open(dl_messages *messages, const uint8_t *prefix, size_t prefix_length,
                      const uint8_t *bytes, const size_t *lengths, size_t count);

dl_message dl_messages_next(dl_messages *messages);

// For messages that do not lie end to end: says which is next.
DL_INLINE void dl_messages_seek(dl_messages *messages, const uint8_t *bytes, const size_t *length) {
  messages->next.body.bytes = bytes;
  messages->next_length = length;
}

#endif
