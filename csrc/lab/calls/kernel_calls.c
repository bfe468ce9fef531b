// Each kernel by name, as request -> reply. eta, tau and gamma2 come from the suite.
#include "lab/calls/call.h"
#include "support/bytes.h"

enum { MAX_BOUND = 1 << 23 };

// -> the backend's name
static void backend(dl_call *call) { dl_write_text(call, call->kernels->name); }

// int count, count states -> states. A count of 0 is one state through the lone permutation.
static void permute(dl_call *call) {
  const dl_keccak_kernels *keccak = call->kernels->keccak;
  const unsigned lanes = (unsigned)dl_read_int(call, 0, keccak->width > 1 ? (int)keccak->width : 0);
  const size_t count = lanes ? lanes : 1, stride = lanes ? keccak->width : 1;
  const uint8_t *in = dl_read_bytes(call, count * 8 * DL_KECCAK_WORDS);
  uint8_t *out = dl_reserve(call, count * 8 * DL_KECCAK_WORDS);
  uint64_t *states = dl_scratch(call, DL_MAX_LANES * 8 * DL_KECCAK_WORDS);
  if (!dl_ready(call)) {
    return;
  }
  for (size_t i = 0; i < count * DL_KECCAK_WORDS; i++) {
    states[i % DL_KECCAK_WORDS * stride + i / DL_KECCAK_WORDS] = dl_load64(in + 8 * i);
  }
  DL_REPEAT (call) {
    lanes ? keccak->permute_lanes(states, lanes) : keccak->permute(states);
  }
  for (size_t i = 0; i < count * DL_KECCAK_WORDS; i++) {
    dl_store64(out + 8 * i, states[i % DL_KECCAK_WORDS * stride + i / DL_KECCAK_WORDS]);
  }
}

// -> int width
static void keccak_width(dl_call *call) { dl_write_int(call, (int)call->kernels->keccak->width); }

// key, int nonce, int first block, int blocks -> bytes
static void keystream(dl_call *call) {
  const uint8_t *key = dl_read_bytes(call, DL_AES_KEY_BYTES);
  const uint16_t nonce = (uint16_t)dl_read_int(call, 0, UINT16_MAX);
  const uint32_t first = (uint32_t)dl_read_int(call, 0, INT32_MAX);
  const size_t blocks = (size_t)dl_read_int(call, 1, 1024);
  uint8_t *out = dl_reserve(call, blocks * DL_AES_BLOCK);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->aes->keystream(out, blocks, key, nonce, first);
    }
  }
}

// int bits, poly -> poly
static void ntt(dl_call *call) {
  const unsigned bits = (unsigned)dl_read_int(call, 0, 23);
  const dl_poly *in = dl_read_polys(call, 1);
  dl_ntt_poly *out = dl_scratch(call, sizeof *out);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->transform->ntt(out, in, bits);
    }
    dl_write_ints(call, out->c, DL_N);
  }
}

// int count, count polys a, count polys b -> poly
static void inverse_ntt_of_dot(dl_call *call) {
  const unsigned count = (unsigned)dl_read_int(call, 1, DL_MAX_COLUMNS);
  const dl_ntt_poly *a = dl_read_polys(call, count), *b = dl_read_polys(call, count);
  dl_poly *out = dl_scratch(call, sizeof *out);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->transform->inverse_ntt_of_dot(out, a, b, count);
    }
    dl_write_ints(call, out->c, DL_N);
  }
}

// The same by the stepwise group.
static void inverse_ntt_of_sum(dl_call *call) {
  const dl_stepwise_kernels *stepwise = call->kernels->stepwise;
  const unsigned count = (unsigned)dl_read_int(call, 1, DL_MAX_COLUMNS);
  const dl_ntt_poly *a = dl_read_polys(call, count), *b = dl_read_polys(call, count);
  dl_poly *sum = dl_scratch(call, sizeof *sum);
  call->failed |= !stepwise;
  if (stepwise && dl_ready(call)) {
    memset(sum, 0, sizeof *sum);
    for (unsigned j = 0; j < count; j++) {
      stepwise->add_product_vartime(sum, &a[j], &b[j]);
    }
    stepwise->inverse_ntt_of_sum_vartime(sum);
    dl_write_ints(call, sum->c, DL_N);
  }
}

// poly s -> its PSPM table
static void build_table(dl_call *call) {
  const dl_poly *s = dl_read_polys(call, 1);
  dl_prepared_secret *secret = dl_scratch(call, sizeof *secret);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->challenge->prepare_secret(secret, s, call->params->eta);
    }
    dl_write_bytes(call, secret->pspm.bytes, sizeof secret->pspm.bytes);
  }
}

// poly sum, poly s, challenge, int bound -> poly, int exceeds
static void add_product_exceeds(dl_call *call) {
  const dl_challenge_kernels *kernels = call->kernels->challenge;
  const unsigned eta = call->params->eta;
  dl_poly *sum = dl_read_polys(call, 1), *s = dl_read_polys(call, 1);
  const dl_challenge c = dl_read_challenge(call);
  const int32_t bound = dl_read_int(call, 1, MAX_BOUND);
  dl_prepared_secret *secret = dl_scratch(call, sizeof *secret);
  dl_prepared_challenge *challenge = dl_scratch(call, sizeof *challenge);
  if (dl_ready(call)) {
    bool exceeds = false;
    kernels->prepare_secret(secret, s, eta);
    kernels->prepare_for_secrets(challenge, &c, eta);
    DL_REPEAT (call) {
      exceeds = kernels->add_product_exceeds(sum, secret, eta, challenge, bound);
    }
    dl_write_ints(call, sum->c, DL_N);
    dl_write_int(call, exceeds);
  }
}

// poly t0, challenge -> poly
static void multiply_t0(dl_call *call) {
  const dl_challenge_kernels *kernels = call->kernels->challenge;
  const dl_transform_kernels *transform = call->kernels->transform;
  dl_poly *poly = dl_read_polys(call, 1);
  const dl_challenge c = dl_read_challenge(call);
  dl_prepared_t0 *t0 = dl_scratch(call, sizeof *t0);
  dl_prepared_challenge *challenge = dl_scratch(call, sizeof *challenge);
  if (dl_ready(call)) {
    kernels->prepare_t0(t0, poly, transform);
    kernels->prepare_for_secrets(challenge, &c, call->params->eta);
    kernels->prepare_for_t0(challenge, &c, transform);
    DL_REPEAT (call) {
      kernels->multiply_t0(poly, t0, challenge, transform);
    }
    dl_write_ints(call, poly->c, DL_N);
  }
}

// poly so far, int filled, blob -> the ints now filled
static void sample(dl_call *call, bool uniform) {
  const dl_sampling_kernels *kernels = call->kernels->sampling;
  void *out = dl_read_polys(call, 1);
  const unsigned before = (unsigned)dl_read_int(call, 0, DL_N);
  const dl_span in = dl_read_blob(call);
  call->failed |= (uniform ? in.length % 3 : in.length % 8) != 0;
  if (dl_ready(call)) {
    unsigned filled = 0;
    DL_REPEAT (call) {
      filled = uniform ? kernels->uniform_vartime(out, before, in.bytes, in.length)
                       : kernels->bounded(out, before, in.bytes, in.length, call->params->eta);
    }
    dl_write_ints(call, out, filled);
  }
}

static void uniform(dl_call *call) { sample(call, true); }
static void bounded(dl_call *call) { sample(call, false); }

// poly t, poly s2 -> poly -t1, poly t0
static void power2round_sum(dl_call *call) {
  dl_poly *t = dl_read_polys(call, 1), *s2 = dl_read_polys(call, 1);
  dl_poly *minus_t1 = dl_scratch(call, sizeof *minus_t1);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->rounding->power2round_sum(minus_t1, t, s2);
    }
    dl_write_ints(call, minus_t1->c, DL_N);
    dl_write_ints(call, t->c, DL_N);
  }
}

// poly w -> poly w0, 256 bytes w1
static void decompose(dl_call *call) {
  dl_poly *w = dl_read_polys(call, 1);
  dl_high_bits *w1 = dl_scratch(call, sizeof *w1);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->rounding->decompose(w1, w, call->params->gamma2);
    }
    dl_write_ints(call, w->c, DL_N);
    dl_write_bytes(call, w1->c, DL_N);
  }
}

static const dl_high_bits *read_high_bits(dl_call *call) {
  const uint8_t *bytes = dl_read_bytes(call, DL_N);
  dl_high_bits *w1 = dl_scratch(call, sizeof *w1);
  return w1 ? memcpy(w1, bytes, DL_N) : NULL;
}

// poly r0, poly ct0, 256 bytes w1 -> 32 bytes hint, int exceeds
static void make_hint(dl_call *call) {
  const dl_poly *r0 = dl_read_polys(call, 1), *ct0 = dl_read_polys(call, 1);
  const dl_high_bits *w1 = read_high_bits(call);
  uint8_t *hint = dl_reserve(call, DL_N / 8);
  if (dl_ready(call)) {
    bool exceeds = false;
    DL_REPEAT (call) {
      exceeds = call->kernels->rounding->make_hint(hint, r0, ct0, w1, call->params->gamma2);
    }
    dl_write_int(call, exceeds);
  }
}

// poly, int bound -> int
static void exceeds(dl_call *call) {
  const dl_poly *a = dl_read_polys(call, 1);
  const int32_t bound = dl_read_int(call, 1, MAX_BOUND);
  if (dl_ready(call)) {
    bool result = false;
    DL_REPEAT (call) {
      result = call->kernels->rounding->exceeds(a, bound);
    }
    dl_write_int(call, result);
  }
}

static unsigned read_field_bits(dl_call *call) {
  enum { WIDTHS = 1 << 3 | 1 << 4 | 1 << 10 | 1 << 13 | 1 << 18 | 1 << 20 };
  const unsigned bits = (unsigned)dl_read_int(call, 3, 20);
  call->failed |= !(WIDTHS >> bits & 1);
  return bits;
}

// int bits, int top, poly -> bytes
static void pack(dl_call *call) {
  const unsigned bits = read_field_bits(call);
  const int32_t top = dl_read_int(call, 0, MAX_BOUND);
  const dl_poly *a = dl_read_polys(call, 1);
  uint8_t *out = dl_reserve(call, dl_packed_bytes(bits));
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->packing->pack(out, a, bits, top);
    }
  }
}

// int bits, int top, bytes -> poly
static void unpack(dl_call *call) {
  const unsigned bits = read_field_bits(call);
  const int32_t top = dl_read_int(call, 0, MAX_BOUND);
  const uint8_t *in = dl_read_bytes(call, dl_packed_bytes(bits));
  dl_poly *a = dl_scratch(call, sizeof *a);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->packing->unpack(a, in, bits, top);
    }
    dl_write_ints(call, a->c, DL_N);
  }
}

// 256 bytes w1 -> bytes
static void pack_w1(dl_call *call) {
  const dl_high_bits *w1 = read_high_bits(call);
  uint8_t *out = dl_reserve(call, dl_w1_bytes(call->params));
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      call->kernels->packing->pack_w1(out, w1, dl_w1_bits(call->params));
    }
  }
}

const dl_named_call dl_kernel_calls[] = {
    {"backend", backend},
    {"keccak_width", keccak_width},
    {"permute", permute},
    {"keystream", keystream},
    {"ntt", ntt},
    {"inverse_ntt_of_dot", inverse_ntt_of_dot},
    {"inverse_ntt_of_sum", inverse_ntt_of_sum},
    {"build_table", build_table},
    {"add_product_exceeds", add_product_exceeds},
    {"multiply_t0", multiply_t0},
    {"uniform", uniform},
    {"bounded", bounded},
    {"power2round_sum", power2round_sum},
    {"decompose", decompose},
    {"make_hint", make_hint},
    {"exceeds", exceeds},
    {"pack", pack},
    {"unpack", unpack},
    {"pack_w1", pack_w1},
    {NULL, NULL},
};
