#include "scheme/low_memory.h"

#include <string.h>

dl_regenerator dl_regenerator_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes,
                                   unsigned entries) {
  return (dl_regenerator){suite, lanes, DL_TAKE(arena, dl_ntt_poly, entries)};
}

static void sample_entry(const dl_regenerator *from, dl_ntt_poly *out, const uint8_t *rho,
                         unsigned row, unsigned column) {
  dl_sampler sampler;
  dl_sample_uniform(from->lanes, from->suite, &sampler, out, rho, row, column);
  dl_lanes_wait(from->lanes, &sampler.stream.sponge);
}

const dl_ntt_poly *dl_regenerate_row(const dl_regenerator *from, const uint8_t *rho, unsigned row) {
  for (unsigned column = 0; column < from->suite->params.l; column++) {
    sample_entry(from, &from->entries[column], rho, row, column);
  }
  return from->entries;
}

const uint8_t *dl_regenerate_tr(const dl_regenerator *from, const uint8_t *public_key) {
  const dl_params *p = &from->suite->params;
  uint8_t *tr = (uint8_t *)from->entries;
  dl_sponge sponge =
      dl_shake256(tr, p->tr_bytes, (dl_span){public_key, p->public_key_bytes}, (dl_span){0});
  dl_lanes_run(from->lanes, &sponge);
  return tr;
}

void dl_regenerate_product_vartime(const dl_regenerator *from, dl_poly *out,
                                   const uint8_t *public_key, unsigned row,
                                   const dl_ntt_poly *vector) {
  const unsigned l = from->suite->params.l;
  const dl_backend *kernels = &from->suite->backend;
  const dl_vartime_kernels *vartime = kernels->firmware->vartime;
  dl_ntt_poly *entry = from->entries;

  memset(out, 0, sizeof *out);
  for (unsigned column = 0; column < l; column++) {
    sample_entry(from, entry, public_key, row, column);
    vartime->add_product(out, entry, &vector[column]);
  }
  kernels->packing->unpack((dl_poly *)entry, public_key + dl_pk_t1(row), DL_T1_BITS, 0);
  vartime->whole_rows.ntt(entry, (dl_poly *)entry, DL_T1_BITS);
  vartime->add_product(out, entry, &vector[l]);
  vartime->inverse_ntt_of_sum(out);
}
