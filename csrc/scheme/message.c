#include "scheme/message.h"

#include <string.h>

dl_messages dl_messages_take(dl_arena *arena) {
  return (dl_messages){.prefix = DL_TAKE(arena, uint8_t, DL_MAX_PREFIX_BYTES)};
}

bool dl_messages_open(dl_messages *messages, const uint8_t *prefix, size_t prefix_length,
                      const uint8_t *bytes, const size_t *lengths, size_t count) {
  messages->next = bytes;
  messages->next_length = lengths;
  messages->external_mu = !prefix;
  messages->prefix_length = prefix_length;
  if (prefix) {
    if (prefix_length > DL_MAX_PREFIX_BYTES) {
      return false;
    }
    memcpy(messages->prefix, prefix, prefix_length);
    return true;
  }
  for (size_t i = 0; i < count; i++) {
    if (lengths[i] != DL_MU_BYTES) {
      return false;
    }
  }
  return true;
}

dl_span dl_messages_next(dl_messages *messages) {
  const dl_span message = {messages->next, *messages->next_length++};
  if (message.length) { // An empty message may be NULL.
    messages->next += message.length;
  }
  return message;
}

void dl_representative_submit(dl_lanes *lanes, dl_representative *representative, dl_span tr,
                              const dl_messages *messages, dl_span message) {
  if (messages->external_mu) {
    memcpy(representative->mu, message.bytes, DL_MU_BYTES);
    representative->sponge = (dl_sponge){.phase = DL_FINISHED};
    return;
  }
  memcpy(representative->head, tr.bytes, tr.length);
  memcpy(representative->head + tr.length, messages->prefix, messages->prefix_length);
  const dl_span head = {representative->head, tr.length + messages->prefix_length};
  representative->sponge = dl_shake256(representative->mu, DL_MU_BYTES, head, message);
  dl_lanes_submit(lanes, &representative->sponge, DL_CHAIN);
}
