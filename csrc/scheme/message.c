#include "scheme/message.h"

void dl_representative_submit(dl_lanes *lanes, const dl_params *params,
                              dl_representative *representative, const dl_message *message) {
  if (message->kind == DL_EXTERNAL_MU) {
    memcpy(representative->mu, message->body.bytes, DL_MU_BYTES);
    representative->sponge = (dl_sponge){.phase = DL_FINISHED};
    return;
  }
  memcpy(representative->head + params->tr_bytes, message->prefix.bytes, message->prefix.length);
  const dl_span head = {representative->head, params->tr_bytes + message->prefix.length};
  representative->sponge = dl_shake256(representative->mu, DL_MU_BYTES, head, message->body);
  dl_lanes_submit(lanes, &representative->sponge, DL_CHAIN);
}
