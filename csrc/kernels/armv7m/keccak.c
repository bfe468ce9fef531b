// Sponges on the generated permutations. A state stays bit-interleaved for the life of its sponge,
// so only the lanes that are absorbed or squeezed are converted.
#include "kernels/armv7m/armv7m.h"
#include "support/bytes.h"

enum { SHAKE_FIRST_PAD = 0x1f };

// The even bits of a lane and its odd bits; or its low word and its high word.
typedef struct __attribute__((may_alias)) {
  uint32_t first, second;
} lane;

typedef void permutation(lane state[DL_KECCAK_WORDS]);
permutation dl_armv7m_permute, dl_armv7m_permute_every_round;

// Exchanges two bits of every bit's index: the one that picks the word, and the one worth `shift`.
DL_INLINE lane exchange(lane x, unsigned shift, uint32_t mask) {
  const uint32_t moved = (x.second ^ x.first >> shift) & mask;
  return (lane){x.first ^ moved << shift, x.second ^ moved};
}

DL_INLINE lane exchange_halfwords(lane x) {
  return (lane){(x.first & 0xffff) | x.second << 16, (x.second & 0xffff0000) | x.first >> 16};
}

DL_INLINE lane interleave(const uint8_t *bytes) {
  lane x = exchange_halfwords((lane){dl_load32(bytes), dl_load32(bytes + 4)});
  x = exchange(exchange(x, 8, 0x00ff00ff), 4, 0x0f0f0f0f);
  return exchange(exchange(x, 2, 0x33333333), 1, 0x55555555);
}

static void add_lanes(lane *state, const uint8_t *in, size_t length) {
  for (const uint8_t *end = in + length; in != end; in += sizeof(lane), state++) {
    const lane x = interleave(in);
    state->first ^= x.first;
    state->second ^= x.second;
  }
}

// out may be the state itself.
static void read_lanes(uint8_t *out, const lane *state, size_t length) {
  for (const uint8_t *end = out + length; out != end; out += sizeof(lane), state++) {
    lane x = exchange(exchange(*state, 1, 0x55555555), 2, 0x33333333);
    x = exchange_halfwords(exchange(exchange(x, 4, 0x0f0f0f0f), 8, 0x00ff00ff));
    dl_store32(out, x.first);
    dl_store32(out + 4, x.second);
  }
}

static void permute(permutation *rounds, lane *state) {
  for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    state[i] = interleave((const uint8_t *)&state[i]);
  }
  rounds(state);
  read_lanes((uint8_t *)state, state, DL_KECCAK_WORDS * sizeof(lane));
}

// Absorbs the whole blocks of the input, and returns their length.
static size_t absorb(permutation *rounds, lane *state, size_t rate, const uint8_t *in,
                     size_t length) {
  size_t done = 0;
  for (; length - done >= rate; done += rate) {
    add_lanes(state, in + done, rate);
    rounds(state);
  }
  return done;
}

static void pad(lane *state, size_t rate, const uint8_t *in, size_t length) {
  const size_t left = length % sizeof(lane), whole = length - left;
  uint8_t last[sizeof(lane)] = {0};
  for (size_t i = 0; i < left; i++) {
    last[i] = in[whole + i];
  }
  last[left] = SHAKE_FIRST_PAD;
  add_lanes(state, in, whole);
  add_lanes(state + whole / sizeof(lane), last, sizeof last);
  state[rate / sizeof(lane) - 1].second ^= 1u << 31; // The last bit of the block is an odd one.
}

static void squeeze(permutation *rounds, lane *state, size_t rate, uint8_t *out, size_t length) {
  for (size_t done = 0; done < length; done += rate) {
    rounds(state);
    read_lanes(out + done, state, rate);
  }
}

#define DEFINE_GROUP(group, rounds)                                                                \
  static void group##_permute(uint64_t *state) { permute(rounds, (lane *)state); }                 \
  static void group##_absorb(uint64_t *state, size_t rate, const uint8_t *in, size_t length) {     \
    absorb(rounds, (lane *)state, rate, in, length);                                               \
  }                                                                                                \
  static void group##_squeeze(uint64_t *state, size_t rate, uint8_t *out, size_t out_length) {     \
    squeeze(rounds, (lane *)state, rate, out, out_length);                                         \
  }                                                                                                \
  static void group##_finish(uint64_t *state, size_t rate, const uint8_t *in, size_t length,       \
                             uint8_t *out, size_t out_length) {                                    \
    const size_t done = absorb(rounds, (lane *)state, rate, in, length);                           \
    pad((lane *)state, rate, in + done, length - done);                                            \
    group##_squeeze(state, rate, out, out_length);                                                 \
  }                                                                                                \
  static const dl_shake_kernels group##_shake = {group##_absorb, group##_finish, group##_squeeze}; \
  const dl_keccak_kernels group = {                                                                \
      .width = 1, .cheap_width = 1, .permute = group##_permute, .shake = &group##_shake}

DEFINE_GROUP(dl_armv7m_keccak, dl_armv7m_permute);
DEFINE_GROUP(dl_armv7m_keccak_every_round, dl_armv7m_permute_every_round);
