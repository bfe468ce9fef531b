#include "offline/commitment.h"

#include "support/bytes.h"

enum { MADE = 0x6d616465 };

static dl_commitment take(dl_arena *arena, const dl_offline_key *key) {
  const dl_params *p = &key->suite->params;
  dl_commitment c = {.mark = DL_TAKE(arena, uint32_t, 1)};
  if (key->packed) {
    c.packed_w1 = dl_arena_take(arena, p->k * dl_w1_bytes(p));
    c.packed_y_and_w0 = dl_arena_take(arena, (p->l + p->k) * dl_packed_bytes(dl_z_bits(p)));
  } else {
    c.attempt = dl_attempt_take(arena, p);
    c.packed_w1 = c.attempt.packed_w1;
  }
  return c;
}

dl_commitment dl_commitment_in(const dl_offline_key *key, uint8_t *memory) {
  dl_arena arena = dl_arena_over(memory);
  return take(&arena, key);
}

size_t dl_commitment_bytes(const dl_offline_key *key) {
  dl_arena arena = dl_arena_over(NULL);
  take(&arena, key);
  return dl_arena_bytes(&arena);
}

dl_attempt dl_commitment_scratch(dl_arena *arena, const dl_offline_key *key) {
  return key->packed ? dl_attempt_take(arena, &key->suite->params) : (dl_attempt){0};
}

// w0 is packed as y is, since gamma2 < gamma1.
static uint8_t *packed_poly(const dl_commitment *commitment, const dl_params *p, unsigned index) {
  return commitment->packed_y_and_w0 + index * dl_packed_bytes(dl_z_bits(p));
}

dl_attempt dl_commitment_attempt(const dl_commitment *commitment, const dl_attempt *scratch) {
  dl_attempt attempt = commitment->packed_y_and_w0 ? *scratch : commitment->attempt;
  attempt.packed_w1 = commitment->packed_w1;
  return attempt;
}

void dl_commitment_make(const dl_commitment *commitment, const dl_signer *signer, dl_mask *masks,
                        unsigned kappa, const dl_attempt *scratch) {
  const dl_params *p = &signer->suite->params;
  const dl_packing_kernels *packing = dl_kernels(signer->suite)->packing;
  dl_attempt attempt = dl_commitment_attempt(commitment, scratch);
  dl_sign_commit(signer, &attempt, masks, kappa);
  if (commitment->packed_y_and_w0) {
    for (unsigned j = 0; j < p->l; j++) {
      memcpy(packed_poly(commitment, p, j), masks[j].packed, dl_packed_bytes(dl_z_bits(p)));
    }
    for (unsigned i = 0; i < p->k; i++) {
      packing->pack(packed_poly(commitment, p, p->l + i), &attempt.w0[i], dl_z_bits(p),
                    dl_gamma1(p));
    }
  }
  *commitment->mark = MADE;
}

void dl_commitment_prefetch_pages(const uint8_t *memory, size_t commitment_bytes) {
  enum { HALF_PAGE = 2048 };
  for (size_t offset = HALF_PAGE; offset < commitment_bytes; offset += HALF_PAGE) {
    DL_PREFETCH(memory + offset);
  }
}

void dl_commitment_prefetch_w1(const dl_commitment *commitment, const dl_params *p) {
  dl_prefetch(commitment->mark, sizeof *commitment->mark);
  dl_prefetch(commitment->packed_w1, p->k * dl_w1_bytes(p));
}

void dl_commitment_prefetch_w0(const dl_commitment *commitment, const dl_params *p) {
  const void *start =
      commitment->packed_y_and_w0 ? (void *)packed_poly(commitment, p, 0) : commitment->attempt.w0;
  dl_prefetch(start, sizeof(dl_poly));
}

bool dl_commitment_spend(const dl_commitment *commitment) {
  const bool made = *commitment->mark == MADE;
  *commitment->mark = 0;
  return made;
}

// Eight fields at a time are spread over the bytes of a word, by halves.
DL_INLINE void unpack_w1(dl_high_bits *w1, const uint8_t *in, unsigned bits) {
  const uint64_t four = (1u << 4 * bits) - 1, two = ((1u << 2 * bits) - 1) * 0x0000000100000001u,
                 one = ((1u << bits) - 1) * 0x0001000100010001u;
  for (size_t n = 0; n < DL_N; n += 8, in += bits) {
    // The second load ends with the last of these fields.
    uint64_t x = (dl_load32(in) & four) | (uint64_t)(dl_load32(in + bits - 4) >> (32 - 4 * bits))
                                              << 32;
    x = (x & two) | (x >> 2 * bits & two) << 16;
    dl_store64(w1->c + n, (x & one) | (x >> bits & one) << 8);
  }
}

void dl_commitment_unpack(const dl_commitment *commitment, const dl_suite *suite,
                          const dl_attempt *scratch) {
  if (!commitment->packed_y_and_w0) {
    return;
  }
  const dl_params *p = &suite->params;
  for (unsigned i = 0; i < p->l + p->k; i++) {
    dl_kernels(suite)->packing->unpack(i < p->l ? &scratch->y[i] : &scratch->w0[i - p->l],
                                       packed_poly(commitment, p, i), dl_z_bits(p), dl_gamma1(p));
  }
  for (unsigned i = 0; i < p->k; i++) {
    const uint8_t *packed = commitment->packed_w1 + i * dl_w1_bytes(p);
    dl_w1_bits(p) == 4 ? unpack_w1(&scratch->w1[i], packed, 4)
                       : unpack_w1(&scratch->w1[i], packed, 6);
  }
}
