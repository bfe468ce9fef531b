#include "schedule/messages.h"

dl_messages dl_messages_take(dl_arena *arena, bool batch) {
  return (dl_messages){.prefix_copy = batch ? DL_TAKE(arena, uint8_t, DL_MAX_PREFIX_BYTES) : NULL};
}

bool dl_messages_open(dl_messages *messages, const uint8_t *prefix, size_t prefix_length,
                      const uint8_t *bytes, const size_t *lengths, size_t count) {
  messages->next_length = lengths;
  if (!prefix) {
    messages->next = (dl_message){.kind = DL_EXTERNAL_MU, .body = {bytes, 0}};
    for (size_t i = 0; i < count; i++) {
      if (lengths[i] != DL_MU_BYTES) {
        return false;
      }
    }
    return true;
  }
  if (prefix_length > DL_MAX_PREFIX_BYTES) {
    return false;
  }
  if (messages->prefix_copy) {
    prefix = memcpy(messages->prefix_copy, prefix, prefix_length);
  }
  messages->next = (dl_message){DL_FORMATTED_MESSAGE, {prefix, prefix_length}, {bytes, 0}};
  return true;
}

dl_message dl_messages_next(dl_messages *messages) {
  dl_message message = messages->next;
  message.body.length = *messages->next_length++;
  if (message.body.length) { // An empty message may be NULL.
    messages->next.body.bytes += message.body.length;
  }
  return message;
}
