// xof/ against what hashing.c assumes of it, on a Keccak that is nothing but its contract. Each
// entry point is one proof. Intervals cannot relate a pointer to a length, so lengths are taken one
// at a time, while contents stay arbitrary.
#include "values.h"
#include "xof/stream.h"
#include "xof/whole.h"

enum { STATE_BYTES = 8 * DL_KECCAK_WORDS, RATE = DL_SHAKE256_RATE };

static dl_keccak_kernels keccak;

// The scheduler needs the very lane, where other callers need only a range.
int __builtin_ctzll(unsigned long long word) {
  int bit = 0;
  while (!(word >> bit & 1)) {
    bit++;
  }
  return bit;
}

static void permute(uint64_t *state) {
  prove_readable((uint8_t *)state, STATE_BYTES);
  any_bytes((uint8_t *)state, STATE_BYTES);
}

static void permute_lanes(uint64_t *states, unsigned lanes) {
  prove(1 <= lanes && lanes <= keccak.width);
  any_bytes((uint8_t *)states, keccak.width * STATE_BYTES);
}

static void read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  prove(1 <= lanes && lanes <= keccak.width && (rate == RATE || rate == DL_SHAKE128_RATE));
  for (unsigned lane = 0; lane < keccak.width; lane++) {
    any_bytes(out[lane], rate);
  }
}

static void absorb(uint64_t *state, size_t rate, const uint8_t *in, size_t length) {
  prove(length % rate == 0);
  prove_readable(in, length);
}

static void squeeze(uint64_t *state, size_t rate, uint8_t *out, size_t length) {
  prove(length && length % rate == 0);
  any_bytes(out, length);
}

static void finish(uint64_t *state, size_t rate, const uint8_t *in, size_t length, uint8_t *out,
                   size_t out_length) {
  if (length) {
    prove_readable(in, length);
  }
  squeeze(state, rate, out, out_length);
}

// One block from two spans, each of which ends where its object does. A span of more than a block
// is read as one of a block and a byte is, and what is left is again two such spans.
void absorbing(void) {
  const uint8_t *const head_end = new_bytes(RATE + 1) + RATE + 1;
  const uint8_t *const tail_end = new_bytes(RATE + 1) + RATE + 1;
  uint64_t *state = (uint64_t *)new_bytes(RATE);
  //@ loop unroll 200;
  for (size_t head = 0; head <= RATE + 1; head += HEAD_STEP) {
    //@ loop unroll 200;
    for (size_t tail = 0; head + tail <= RATE + 1; tail++) {
      dl_sponge sponge =
          dl_shake256(NULL, 1, (dl_span){head_end - head, head}, (dl_span){tail_end - tail, tail});
      dl_sponge_absorb(&sponge, state, 1);
      const dl_span *left = sponge.input;
      prove(left[0].bytes + left[0].length == head_end);
      prove(left[1].bytes + left[1].length == tail_end);
      prove((sponge.phase == DL_SQUEEZING) == (head + tail < RATE));
    }
  }
}

typedef struct {
  dl_stream stream;
  unsigned refills;
} sampler;

static bool consume(dl_sponge *sponge, const uint8_t *bytes, size_t length) {
  prove(length && length % sponge->rate == 0 && length <= DL_SQUEEZED_BYTES);
  prove_readable(bytes, length);
  return ((sampler *)sponge)->refills-- == 0;
}

static dl_span new_span(size_t length) { return (dl_span){new_bytes(length), length}; }

// The scheme's hashes and masks: the lengths of head, tail and output. Its samplers: the length of
// the seed, the rate, the blocks wanted at first, and how often they then want more.
static const size_t HASHES[][3] = {
    {34, 0, 128}, {321, 1300, 64}, {64, 1024, 64}, {64, 2, 576}, {64, 2, 640}};
static const size_t SAMPLERS[][4] = {
    {32, 168, 5, 0}, {64, 136, 1, 1}, {32, 168, 5, 2}, {64, 136, 2, 0}, {64, 136, 1, 0}};
enum { KINDS = DL_COUNT(HASHES), ROWS = 4, ROW_BYTES = 128 };

static dl_sponge *new_hash(const size_t shape[3]) {
  dl_sponge *sponge = malloc(sizeof *sponge);
  *sponge = dl_shake256(malloc(DL_SHAKE256_BUFFER(shape[2])), shape[2], new_span(shape[0]),
                        new_span(shape[1]));
  return sponge;
}

static sampler *new_sampler(const size_t shape[4]) {
  sampler *s = malloc(sizeof *s);
  s->stream.sponge = (dl_sponge){.input = {new_span(shape[0])},
                                 .consume = consume,
                                 .wanted = shape[1] * shape[2],
                                 .rate = shape[1]};
  s->refills = shape[3];
  return s;
}

// All of those at once, at every priority and more than there are lanes, beside a hash that grows.
// Returns whether every lane is idle at the end.
static bool run_all(unsigned width) {
  keccak = (dl_keccak_kernels){width, (width + 1) / 2, permute, permute_lanes, read_lanes};
  dl_arena arena = dl_arena_over(new_memory(SIZE_MAX));
  dl_lanes *lanes = dl_lanes_take(&arena, &keccak);
  dl_sponge *hashes[KINDS];
  sampler *samplers[KINDS];
  for (size_t i = 0; i < KINDS; i++) {
    dl_lanes_submit(lanes, hashes[i] = new_hash(HASHES[i]), i % DL_PRIORITIES);
    samplers[i] = new_sampler(SAMPLERS[i]);
    dl_stream_submit(lanes, NULL, &samplers[i]->stream, i, DL_BULK);
  }
  dl_growing_hash *growing = malloc(sizeof *growing);
  uint8_t *rows = malloc(ROWS * ROW_BYTES);
  dl_growing_hash_open(growing, new_span(64), rows);
  for (size_t i = 0; i < KINDS; i++) {
    if (i < ROWS) {
      any_bytes(rows + i * ROW_BYTES, ROW_BYTES); // To read a row sooner is an alarm.
      dl_growing_hash_extend(lanes, growing, ROW_BYTES, i + 1 == ROWS);
    }
    dl_lanes_wait(lanes, &samplers[i]->stream.sponge);
    dl_lanes_wait(lanes, hashes[i]);
    prove_readable(hashes[i]->out, HASHES[i][2]);
  }
  dl_lanes_wait(lanes, &growing->sponge);
  prove_readable(growing->digest, RATE);
  return lanes->busy == 0;
}

void one_state(void) {
  const bool idle = run_all(1);
  prove(idle);
}

void four_lanes(void) {
  const bool idle = run_all(4);
  prove(idle);
}

void eight_lanes(void) {
  const bool idle = run_all(8);
  prove(idle);
}

void whole_sponges(void) {
  static const dl_shake_kernels SHAKE = {absorb, finish, squeeze};
  for (size_t i = 0; i < KINDS; i++) {
    dl_sponge *hash = new_hash(HASHES[i]), *sampling = &new_sampler(SAMPLERS[i])->stream.sponge;
    sampling->input[0] = new_span(SAMPLERS[i][0]);
    sampling->input[1] = new_span(2);
    sampling->out = malloc(DL_SQUEEZED_BYTES);
    dl_sponge_run_whole(hash, malloc(STATE_BYTES), &SHAKE);
    dl_sponge_run_whole(sampling, malloc(STATE_BYTES), &SHAKE);
    prove_readable(hash->out, HASHES[i][2]);
  }
}
