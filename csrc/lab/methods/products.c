#include "lab/methods/products.h"

static unsigned bit_length(uint32_t value) {
  unsigned bits = 0;
  while (value >> bits) {
    bits++;
  }
  return bits;
}

dl_operand dl_operand_take(dl_arena *arena, const dl_params *params, dl_product product,
                           unsigned count, int32_t bound) {
  static const uint16_t GROUP_BYTES[] = {
      [DL_NTT] = sizeof(dl_ntt_poly),
      [DL_INDEX] = 2 * DL_N * sizeof(int32_t),
      [DL_INDEX_NONNEGATIVE] = 2 * DL_N * sizeof(int32_t),
      [DL_PSPM64] = 3 * DL_N * sizeof(uint64_t),
      [DL_PSPM64_SHARED] = 3 * DL_N * sizeof(uint64_t),
      [DL_PSPM32] = 3 * DL_N * sizeof(uint32_t),
      [DL_PSPM8] = sizeof(dl_prepared_secret),
      [DL_NTT769] = sizeof(dl_small_ntt_poly),
      [DL_NTT257] = sizeof(dl_small_ntt_poly),
      [DL_NTT769X3329] = 2 * sizeof(dl_small_ntt_poly),
  };
  const unsigned bits = bit_length(2 * params->tau * (uint32_t)bound);
  const bool wide = product == DL_PSPM64 || product == DL_PSPM64_SHARED;
  const unsigned fields = dl_quotient_vartime(wide ? 64 : product == DL_PSPM32 ? 32 : bits, bits);
  const size_t groups = dl_quotient_vartime(count + fields - 1, fields);
  return (dl_operand){product,
                      count,
                      {fields, bits, bound},
                      GROUP_BYTES[product],
                      dl_arena_take(arena, groups * GROUP_BYTES[product])};
}

static void *group_at(const dl_operand *operand, unsigned first) {
  return operand->groups +
         dl_quotient_vartime(first, operand->full_group.count) * operand->group_bytes;
}

static dl_word_layout layout_at(const dl_operand *operand, unsigned first) {
  dl_word_layout layout = operand->full_group;
  layout.count = dl_group_size(operand, first);
  return layout;
}

// NULL for a product that is no sum of words.
static const dl_word_kernels *word_kernels(const dl_method_kernels *methods, dl_product product) {
  switch (product) {
  case DL_INDEX:
    return methods->index;
  case DL_INDEX_NONNEGATIVE:
    return methods->index_nonnegative;
  case DL_PSPM64:
  case DL_PSPM64_SHARED:
    return methods->words64;
  case DL_PSPM32:
    return methods->words32;
  default:
    return NULL;
  }
}

static const dl_small_ntt_kernels *small_kernels(const dl_method_kernels *methods, dl_modulus p) {
  const dl_two_prime_kernels *pair = methods->two_primes;
  return p == DL_MOD_257 ? methods->mod257 : p == DL_MOD_769 ? &pair->mod769 : &pair->mod3329;
}

void dl_group_prepare(const dl_backend *kernels, const dl_operand *operand, unsigned first,
                      const dl_poly *a) {
  const dl_method_kernels methods = dl_methods_of(kernels);
  void *group = group_at(operand, first);
  const uint32_t bound = (uint32_t)operand->full_group.bound;
  switch (operand->product) {
  case DL_NTT:
    kernels->transform->ntt(group, a, bit_length(bound - 1));
    break;
  case DL_INDEX:
  case DL_INDEX_NONNEGATIVE:
  case DL_PSPM64:
  case DL_PSPM64_SHARED:
  case DL_PSPM32:
    word_kernels(&methods, operand->product)->build_table(group, a, layout_at(operand, first));
    break;
  case DL_PSPM8:
    kernels->challenge->prepare_secret(group, a, bound);
    break;
  case DL_NTT257:
    small_kernels(&methods, DL_MOD_257)->transform(group, a);
    break;
  case DL_NTT769:
    small_kernels(&methods, DL_MOD_769)->transform(group, a);
    break;
  case DL_NTT769X3329:
    small_kernels(&methods, DL_MOD_769)->transform(group, a);
    small_kernels(&methods, DL_MOD_3329)->transform((dl_small_ntt_poly *)group + 1, a);
    break;
  }
}

static void multiply_modulo(dl_multiplier *m, dl_modulus p, dl_poly *product, const void *a_hat) {
  const bool fresh = !(m->transformed >> p & 1);
  m->transformed |= 1u << p;
  if (fresh) {
    dl_challenge_to_poly(product, m->c, 1);
  }
  if (p == DL_MOD_Q) {
    if (fresh) {
      m->kernels->transform->ntt(&m->c_hat, product, 0);
    }
    m->kernels->transform->inverse_ntt_of_dot(product, a_hat, &m->c_hat, 1);
    return;
  }
  const dl_small_ntt_kernels *ring = small_kernels(&m->methods, p);
  if (fresh) {
    ring->transform_challenge(&m->small_c_hat[p], product);
  }
  ring->multiply(product, a_hat, &m->small_c_hat[p]);
}

void dl_multiply(dl_multiplier *m, const dl_operand *operand, dl_part part) {
  const void *group = group_at(operand, part.first);
  const dl_product product = operand->product;
  const dl_word_kernels *words = word_kernels(&m->methods, product);
  if (words) {
    words->multiply(m->products, group, layout_at(operand, part.first), m->c, part.start,
                    part.length);
    return;
  }
  if (part.start > 0) {
    return; // A transform gave all the blocks along with the first.
  }
  const dl_modulus p = product == DL_NTT      ? DL_MOD_Q
                       : product == DL_NTT257 ? DL_MOD_257
                                              : DL_MOD_769;
  multiply_modulo(m, p, &m->products[0], group);
  if (product == DL_NTT769X3329) {
    multiply_modulo(m, DL_MOD_3329, &m->products[1], (const dl_small_ntt_poly *)group + 1);
    m->methods.two_primes->combine(&m->products[0], &m->products[1]);
  }
}

bool dl_add_products_exceed(dl_multiplier *m, const dl_operand *operand, dl_part part,
                            const dl_checked_sum *sums) {
  const dl_block_kernels *blocks = m->methods.blocks;
  sums += part.first;
  if (operand->product == DL_PSPM8) {
    const dl_prepared_secret *table = group_at(operand, part.first);
    const unsigned eta = (unsigned)operand->full_group.bound;
    return part.length == DL_N ? m->kernels->challenge->add_product_exceeds(
                                     sums->sum, table, eta, &m->for_pspm, sums->bound)
                               : blocks->add_byte_lanes_exceeds(sums->sum, &table->pspm, eta, m->c,
                                                                part.start, sums->bound);
  }
  dl_multiply(m, operand, part);
  bool exceeds = false;
  for (unsigned j = 0; j < dl_group_size(operand, part.first); j++) {
    exceeds |= blocks->add_exceeds(sums[j].sum->c + part.start, m->products[j].c + part.start,
                                   part.length, sums[j].bound);
  }
  return exceeds;
}
