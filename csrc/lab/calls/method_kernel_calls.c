// The kernels of the lab's methods by name, as request -> reply.
#include "lab/calls/call.h"
#include "lab/kernels/methods.h"

enum { MAX_BOUND = 1 << 23 };

static size_t read_block_start(dl_call *call) {
  return DL_BLOCK * (size_t)dl_read_int(call, 0, DL_N / DL_BLOCK - 1);
}

typedef struct {
  const dl_word_kernels *kernels;
  size_t word_bytes;
  dl_word_layout layout;
  const dl_poly *a;
  void *table;
} word_operand;

// int wide, int count, int bits, int bound, count polys
static word_operand read_word_operand(dl_call *call) {
  const bool wide = dl_read_int(call, 0, 1);
  word_operand w = {.kernels = wide ? dl_methods_of(call->kernels).words64
                                    : dl_methods_of(call->kernels).words32,
                    .word_bytes = wide ? 8 : 4};
  w.layout.count = (unsigned)dl_read_int(call, 1, DL_MAX_FIELDS);
  w.layout.bits = (unsigned)dl_read_int(call, 8, 19);
  w.layout.bound = dl_read_int(call, 1, DL_T0_TOP);
  call->failed |= w.layout.count * w.layout.bits > 8 * w.word_bytes;
  w.a = dl_read_polys(call, w.layout.count);
  w.table = dl_scratch(call, 3 * DL_N * w.word_bytes);
  return w;
}

// word operand -> the table, each word as its low int and then, if wide, its high int
static void word_table(dl_call *call) {
  const word_operand w = read_word_operand(call);
  if (!dl_ready(call)) {
    return;
  }
  DL_REPEAT (call) {
    w.kernels->build_table(w.table, w.a, w.layout);
  }
  if (w.word_bytes == 4) {
    dl_write_ints(call, w.table, 3 * DL_N);
    return;
  }
  for (const uint64_t *word = w.table, *end = word + 3 * DL_N; word < end; word++) {
    dl_write_int(call, (int32_t)*word);
    dl_write_int(call, (int32_t)(*word >> 32));
  }
}

// word operand, challenge, int first block, int blocks -> count polys, which start as copies of a
static void word_product(dl_call *call) {
  const word_operand w = read_word_operand(call);
  const dl_challenge c = dl_read_challenge(call);
  const size_t start = read_block_start(call);
  const size_t length = DL_BLOCK * (size_t)dl_read_int(call, 1, (int)(DL_N - start) / DL_BLOCK);
  if (dl_ready(call)) {
    dl_poly *products = (dl_poly *)w.a;
    w.kernels->build_table(w.table, w.a, w.layout);
    DL_REPEAT (call) {
      w.kernels->multiply(products, w.table, w.layout, &c, start, length);
    }
    dl_write_ints(call, (const int32_t *)products, w.layout.count * DL_N);
  }
}

// int p, poly a, poly c -> poly
static void small_product(dl_call *call) {
  const dl_two_prime_kernels *pair = dl_methods_of(call->kernels).two_primes;
  const int32_t p = dl_read_int(call, 257, 3329);
  call->failed |= p != 257 && p != 769 && p != 3329;
  const dl_small_ntt_kernels *ring = p == 257   ? dl_methods_of(call->kernels).mod257
                                     : p == 769 ? &pair->mod769
                                                : &pair->mod3329;
  dl_poly *a = dl_read_polys(call, 1), *c = dl_read_polys(call, 1);
  dl_small_ntt_poly *a_hat = dl_scratch(call, sizeof *a_hat);
  dl_small_challenge *c_hat = dl_scratch(call, sizeof *c_hat);
  if (dl_ready(call)) {
    ring->transform(a_hat, a);
    ring->transform_challenge(c_hat, c);
    DL_REPEAT (call) {
      ring->multiply(a, a_hat, c_hat);
    }
    dl_write_ints(call, a->c, DL_N);
  }
}

// poly modulo 769, poly modulo 3329 -> poly
static void combine(dl_call *call) {
  dl_poly *u = dl_read_polys(call, 2);
  if (dl_ready(call)) {
    dl_methods_of(call->kernels).two_primes->combine(&u[0], &u[1]);
    dl_write_ints(call, u->c, DL_N);
  }
}

// poly sum, poly product, int first block, int blocks, int bound -> poly, int exceeds
static void add_exceeds(dl_call *call) {
  dl_poly *sum = dl_read_polys(call, 1);
  const dl_poly *product = dl_read_polys(call, 1);
  const size_t start = read_block_start(call);
  const size_t length = DL_BLOCK * (size_t)dl_read_int(call, 1, (int)(DL_N - start) / DL_BLOCK);
  const int32_t bound = dl_read_int(call, 1, MAX_BOUND);
  if (dl_ready(call)) {
    const dl_block_kernels *blocks = dl_methods_of(call->kernels).blocks;
    const bool exceeds = blocks->add_exceeds(sum->c + start, product->c + start, length, bound);
    dl_write_ints(call, sum->c, DL_N);
    dl_write_int(call, exceeds);
  }
}

// poly sum, poly s, challenge, int block, int bound -> poly, int exceeds
static void add_byte_lanes_exceeds(dl_call *call) {
  dl_poly *sum = dl_read_polys(call, 1);
  const dl_poly *s = dl_read_polys(call, 1);
  const dl_challenge c = dl_read_challenge(call);
  const size_t start = read_block_start(call);
  const int32_t bound = dl_read_int(call, 1, MAX_BOUND);
  dl_prepared_secret *table = dl_scratch(call, sizeof *table);
  if (dl_ready(call)) {
    const unsigned eta = call->params->eta;
    const dl_block_kernels *blocks = dl_methods_of(call->kernels).blocks;
    call->kernels->challenge->prepare_secret(table, s, eta);
    const bool exceeds = blocks->add_byte_lanes_exceeds(sum, &table->pspm, eta, &c, start, bound);
    dl_write_ints(call, sum->c, DL_N);
    dl_write_int(call, exceeds);
  }
}

// int reduction, poly a, poly b -> poly
static void reduce_product(dl_call *call) {
  const dl_reduction reduction = (dl_reduction)dl_read_int(call, 0, DL_TAILORED);
  const dl_reduction_kernels *kernels = dl_reduction_of(call->kernels, reduction);
  const dl_poly *factors = dl_read_polys(call, 2);
  dl_poly *out = dl_scratch(call, sizeof *out);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      kernels->multiply(out, &factors[0], &factors[1]);
    }
    dl_write_ints(call, out->c, DL_N);
  }
}

// int reduction, blob of a call's name and a zero, its request -> its reply, by that NTT
static void with_transform(dl_call *call) {
  dl_suite suite = *call->suite;
  dl_method_use_transform(&suite.backend, (dl_reduction)dl_read_int(call, 0, DL_TAILORED));
  const dl_span name = dl_read_blob(call);
  call->failed |= !name.length || name.bytes[name.length - 1];
  if (!call->failed) {
    dl_call_run(call, &suite, (const char *)name.bytes);
  }
}

// -> for each group, its name and that of the instruction set whose code runs, each with a space
static void method_kernel_names(dl_call *call) {
  const dl_method_kernels all = dl_methods_of(call->kernels);
#define WRITE_NAMES(group)                                                                         \
  {                                                                                                \
    const char *name = all.name;                                                                   \
    for (const dl_method_kernels *next = all.fallback; next; next = next->fallback) {              \
      name = next->group == all.group ? next->name : name;                                         \
    }                                                                                              \
    dl_write_text(call, #group " ");                                                               \
    dl_write_text(call, name);                                                                     \
    dl_write_text(call, " ");                                                                      \
  }
  DL_EACH_METHOD_GROUP(WRITE_NAMES)
}

const dl_named_call dl_method_kernel_calls[] = {
    {"word_table", word_table},
    {"word_product", word_product},
    {"small_product", small_product},
    {"combine", combine},
    {"add_exceeds", add_exceeds},
    {"add_byte_lanes_exceeds", add_byte_lanes_exceeds},
    {"reduce_product", reduce_product},
    {"with_transform", with_transform},
    {"method_kernel_names", method_kernel_names},
    {NULL, NULL},
};
