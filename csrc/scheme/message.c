#include "scheme/message.h"

bool dl_messages_valid(const uint8_t *prefix, size_t prefix_length, const size_t *lengths,
                       size_t count) {
  for (size_t i = 0; !prefix && i < count; i++) {
    if (lengths[i] != DL_MU_BYTES) {
      return false;
    }
  }
  return !prefix || prefix_length <= DL_MAX_PREFIX_BYTES;
}

void dl_representative_submit(dl_lanes *lanes, const dl_params *params,
                              dl_representative *representative, const dl_message *message) {
  if (!message->prefix.bytes) {
    memcpy(representative->mu, message->body.bytes, DL_MU_BYTES);
    representative->sponge = (dl_sponge){.phase = DL_FINISHED};
    return;
  }
  memcpy(representative->head + params->tr_bytes, message->prefix.bytes, message->prefix.length);
  const dl_span head = {representative->head, params->tr_bytes + message->prefix.length};
  representative->sponge = dl_shake256(representative->mu, DL_MU_BYTES, head, message->body);
  dl_lanes_submit(lanes, &representative->sponge, DL_CHAIN);
}
