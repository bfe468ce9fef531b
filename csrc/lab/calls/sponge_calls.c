// The lane scheduler and the samplers on it by name, as request -> reply.
#include "lab/calls/call.h"
#include "support/bytes.h"

enum { MAX_SPONGES = 24, MAX_OUTPUT = 2048, MAX_PIECES = 16 };

// Take this first: it is not checked against the size of the workspace.
static dl_lanes *take_lanes(dl_call *call) {
  return dl_lanes_take(&call->arena, call->kernels->keccak);
}

// A sponge that asks for `wanted` bytes at first, and for more until it has `left` of them.
typedef struct {
  dl_sponge sponge;
  uint8_t *to;
  size_t left;
  dl_priority priority;
} collector;

static bool collect(dl_sponge *sponge, const uint8_t *bytes, size_t length) {
  collector *c = (collector *)sponge;
  length = dl_min(length, c->left);
  memcpy(c->to, bytes, length);
  c->to += length;
  c->left -= length;
  return c->left == 0;
}

static void read_collector(dl_call *call, collector *c) {
  c->sponge = (dl_sponge){.consume = collect};
  c->sponge.rate = dl_read_int(call, 0, 1) ? DL_SHAKE256_RATE : DL_SHAKE128_RATE;
  c->priority = (dl_priority)dl_read_int(call, 0, DL_PRIORITIES - 1);
  const size_t most = DL_SQUEEZED_BYTES - DL_SQUEEZED_BYTES % c->sponge.rate;
  c->sponge.wanted = (uint16_t)dl_min((size_t)dl_read_int(call, 1, 5 * c->sponge.rate), most);
  c->left = (size_t)dl_read_int(call, 1, MAX_OUTPUT);
  c->to = dl_reserve(call, c->left);
  c->sponge.input[0] = dl_read_blob(call);
  c->sponge.input[1] = dl_read_blob(call);
}

// int count, then for each sponge: int is SHAKE256, int priority, int first squeeze, int length,
// blob head, blob tail. Then blob head, blob tail, int pieces, and that many int lengths, for a
// growing hash that gains a piece after each wait. -> each output, then 32 bytes of that hash
static void shake(dl_call *call) {
  dl_lanes *lanes = take_lanes(call);
  const size_t count = (size_t)dl_read_int(call, 0, MAX_SPONGES);
  collector *all = dl_scratch(call, count * sizeof *all);
  for (size_t i = 0; all && i < count; i++) {
    read_collector(call, &all[i]);
  }
  dl_growing_hash *hash = dl_scratch(call, sizeof *hash);
  const dl_span head = dl_read_blob(call), tail = dl_read_blob(call);
  const size_t piece_count = (size_t)dl_read_int(call, 0, MAX_PIECES);
  size_t pieces[MAX_PIECES], rest = tail.length;
  for (size_t i = 0; i < piece_count; i++) {
    rest -= pieces[i] = (size_t)dl_read_int(call, 0, (int32_t)rest);
  }
  if (!dl_ready(call)) {
    return;
  }

  dl_growing_hash_open(hash, head, tail.bytes);
  for (size_t i = 0; i < count; i++) {
    dl_lanes_submit(lanes, &all[i].sponge, all[i].priority);
  }
  for (size_t i = 0; i < count || i < piece_count; i++) {
    if (i < count) {
      dl_lanes_wait(lanes, &all[i].sponge);
    }
    if (i < piece_count) {
      dl_growing_hash_extend(lanes, hash, pieces[i], false);
    }
  }
  dl_growing_hash_extend(lanes, hash, rest, true);
  dl_lanes_wait(lanes, &hash->sponge);
  dl_write_bytes(call, hash->digest, 32);
}

// int is SHAKE256, int count, count blobs -> a block of the hash of each. They run side by side.
static void shake_each(dl_call *call) {
  dl_lanes *lanes = take_lanes(call);
  const uint8_t rate = dl_read_int(call, 0, 1) ? DL_SHAKE256_RATE : DL_SHAKE128_RATE;
  const size_t count = (size_t)dl_read_int(call, 1, MAX_SPONGES);
  dl_span inputs[MAX_SPONGES];
  for (size_t i = 0; i < count; i++) {
    inputs[i] = dl_read_blob(call);
  }
  collector *all = dl_scratch(call, count * sizeof *all);
  uint8_t *out = dl_reserve(call, count * rate);
  if (!dl_ready(call)) {
    return;
  }
  DL_REPEAT (call) {
    for (size_t i = 0; i < count; i++) {
      const dl_sponge sponge = {
          .consume = collect, .rate = rate, .wanted = rate, .input = {inputs[i]}};
      all[i] = (collector){sponge, out + i * rate, rate, DL_BULK};
      dl_lanes_submit(lanes, &all[i].sponge, all[i].priority);
    }
    for (size_t i = 0; i < count; i++) {
      dl_lanes_wait(lanes, &all[i].sponge);
    }
  }
}

// Finishes a sampler from its own stream, or, if `forged` is not empty, from those bytes in
// pieces. No real stream is known to need the refills that forged ones can force.
static void finish_sampler(dl_call *call, dl_lanes *lanes, dl_sponge *sponge, dl_span forged) {
  if (!forged.length) {
    dl_lanes_wait(lanes, sponge);
    return;
  }
  bool satisfied = false;
  for (size_t used = 0; !satisfied && used + sponge->rate <= forged.length; used += sponge->rate) {
    satisfied = sponge->consume(sponge, forged.bytes + used, sponge->rate);
  }
  call->failed |= !satisfied;
}

// 64 bytes seed, int nonce, blob forged -> poly
static void sample_poly(dl_call *call, bool uniform) {
  dl_lanes *lanes = take_lanes(call);
  const uint8_t *seed = dl_read_bytes(call, DL_RHO_PRIME_BYTES);
  const unsigned nonce = (unsigned)dl_read_int(call, 0, UINT16_MAX);
  const dl_span forged = dl_read_blob(call);
  void *out = dl_scratch(call, sizeof(dl_poly));
  call->failed |= forged.length && call->params->aes;
  if (dl_ready(call)) {
    dl_sampler sampler;
    if (uniform) {
      dl_sample_uniform(lanes, call->suite, &sampler, out, seed, nonce >> 8, nonce & 0xff);
    } else {
      dl_sample_secret(lanes, call->suite, &sampler, out, seed, nonce, DL_BULK);
    }
    finish_sampler(call, lanes, &sampler.stream.sponge, forged);
    dl_write_ints(call, out, DL_N);
  }
}

static void sample_uniform(dl_call *call) { sample_poly(call, true); }
static void sample_secret(dl_call *call) { sample_poly(call, false); }

static void finish_mask(const dl_call *call, dl_lanes *lanes, dl_mask *mask, dl_poly *y) {
  dl_lanes_wait(lanes, &mask->stream.sponge);
  call->kernels->packing->unpack(y, mask->packed, dl_z_bits(call->params), dl_gamma1(call->params));
}

// 64 bytes seed, int nonce -> poly
static void sample_mask(dl_call *call) {
  dl_lanes *lanes = take_lanes(call);
  const uint8_t *seed = dl_read_bytes(call, DL_RHO_PRIME_BYTES);
  const unsigned nonce = (unsigned)dl_read_int(call, 0, UINT16_MAX);
  dl_mask *mask = dl_scratch(call, sizeof *mask);
  dl_poly *y = dl_scratch(call, sizeof *y);
  if (dl_ready(call)) {
    dl_sample_mask(lanes, call->suite, mask, seed, nonce, DL_BULK);
    finish_mask(call, lanes, mask, y);
    dl_write_ints(call, y->c, DL_N);
  }
}

// int kind, 64 bytes seed, int count -> count polys, sampled side by side, with nonces from 0
static void sample_each(dl_call *call) {
  enum { UNIFORM, SECRET, MASK };
  dl_lanes *lanes = take_lanes(call);
  const int32_t kind = dl_read_int(call, UNIFORM, MASK);
  const uint8_t *seed = dl_read_bytes(call, DL_RHO_PRIME_BYTES);
  const unsigned count = (unsigned)dl_read_int(call, 1, MAX_SPONGES);
  dl_sampler *samplers = dl_scratch(call, count * sizeof *samplers);
  dl_mask *masks = dl_scratch(call, count * sizeof *masks);
  dl_poly *out = dl_scratch(call, count * sizeof *out);
  if (!dl_ready(call)) {
    return;
  }
  DL_REPEAT (call) {
    for (unsigned i = 0; i < count; i++) {
      if (kind == UNIFORM) {
        dl_sample_uniform(lanes, call->suite, &samplers[i], (dl_ntt_poly *)&out[i], seed, 0, i);
      } else if (kind == SECRET) {
        dl_sample_secret(lanes, call->suite, &samplers[i], &out[i], seed, i, DL_BULK);
      } else {
        dl_sample_mask(lanes, call->suite, &masks[i], seed, i, DL_BULK);
      }
    }
    for (unsigned i = 0; i < count; i++) {
      if (kind == MASK) {
        finish_mask(call, lanes, &masks[i], &out[i]);
      } else {
        dl_lanes_wait(lanes, &samplers[i].stream.sponge);
      }
    }
  }
  dl_write_ints(call, (const int32_t *)out, count * DL_N);
}

// c~, blob forged -> poly
static void sample_in_ball(dl_call *call) {
  dl_lanes *lanes = take_lanes(call);
  const uint8_t *c_tilde = dl_read_bytes(call, call->params->c_tilde_bytes);
  const dl_span forged = dl_read_blob(call);
  dl_poly *c = dl_scratch(call, sizeof *c);
  if (dl_ready(call)) {
    dl_ball ball = {0};
    dl_sample_in_ball(lanes, call->params, &ball, c_tilde);
    finish_sampler(call, lanes, &ball.sponge, forged);
    dl_challenge_to_poly(c, &ball.c, 1);
    dl_write_ints(call, c->c, DL_N);
  }
}

const dl_named_call dl_sponge_calls[] = {
    {"shake", shake},
    {"shake_each", shake_each},
    {"sample_each", sample_each},
    {"sample_uniform", sample_uniform},
    {"sample_secret", sample_secret},
    {"sample_mask", sample_mask},
    {"sample_in_ball", sample_in_ball},
    {NULL, NULL},
};
