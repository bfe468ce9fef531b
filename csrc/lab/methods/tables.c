#include "lab/methods/tables.h"

#include "scheme/params.h"
#include "support/dit.h"

static dl_private_tables take_private(dl_arena *arena, const dl_params *p, const dl_method *m) {
  const unsigned shared = m->s_product == DL_PSPM64_SHARED ? p->l : 0;
  dl_private_tables tables;
  tables.minus_s2 = dl_operand_take(arena, p, m->s_product, p->k + shared, (int32_t)p->eta);
  tables.s1 = dl_operand_take(arena, p, m->s_product, p->l - shared, (int32_t)p->eta);
  tables.t0 = dl_operand_take(arena, p, m->t_product, p->k, DL_T0_TOP);
  return tables;
}

// With the NTT, t1 is a column of the key's rows, and has no table.
static dl_operand take_public(dl_arena *arena, const dl_params *p, const dl_method *m) {
  return dl_operand_take(arena, p, m->t_product, m->t_product == DL_NTT ? 0 : p->k,
                         1 << DL_T1_BITS);
}

dl_private_tables dl_private_tables_in(const dl_params *params, const dl_method *method,
                                       const void *memory) {
  dl_arena arena = dl_arena_over((void *)memory);
  return take_private(&arena, params, method);
}

dl_operand dl_public_tables_in(const dl_params *params, const dl_method *method,
                               const void *memory) {
  dl_arena arena = dl_arena_over((void *)memory);
  return take_public(&arena, params, method);
}

size_t dl_method_private_bytes(const dl_suite *suite, const dl_method *method) {
  dl_arena arena = dl_arena_over(NULL);
  take_private(&arena, &suite->params, method);
  return dl_arena_bytes(&arena);
}

size_t dl_method_public_bytes(const dl_suite *suite, const dl_method *method) {
  dl_arena arena = dl_arena_over(NULL);
  take_public(&arena, &suite->params, method);
  return dl_arena_bytes(&arena);
}

// Unpacks one polynomial of a vector in a key.
typedef void unpacker(const dl_suite *suite, dl_poly *out, const uint8_t *key, unsigned index);

static void unpack_s1(const dl_suite *suite, dl_poly *out, const uint8_t *key, unsigned index) {
  const dl_params *p = &suite->params;
  suite->backend.packing->unpack(out, key + dl_sk_secret(p, index), dl_eta_bits(p),
                                 (int32_t)p->eta);
}

static void unpack_minus_s2_then_s1(const dl_suite *suite, dl_poly *out, const uint8_t *key,
                                    unsigned index) {
  const dl_params *p = &suite->params;
  if (index >= p->k) {
    unpack_s1(suite, out, key, index - p->k);
    return;
  }
  unpack_s1(suite, out, key, p->l + index); // s2 follows s1 in the key.
  for (size_t n = 0; n < DL_N; n++) {
    out->c[n] = -out->c[n];
  }
}

static void unpack_t0(const dl_suite *suite, dl_poly *out, const uint8_t *key, unsigned index) {
  suite->backend.packing->unpack(out, key + dl_sk_t0(&suite->params, index), DL_D, DL_T0_TOP);
}

static void unpack_minus_t1(const dl_suite *suite, dl_poly *out, const uint8_t *key,
                            unsigned index) {
  suite->backend.packing->unpack(out, key + dl_pk_t1(index), DL_T1_BITS, 0);
}

// The workspace has room for a dl_multiplier, and so for a group.
static void prepare(const dl_suite *suite, const dl_operand *operand, unpacker *unpack,
                    const uint8_t *key, void *workspace) {
  dl_arena arena = dl_arena_over(workspace);
  dl_poly *group = DL_TAKE(&arena, dl_poly, operand->full_group.count);
  for (unsigned first = 0; first < operand->count; first += operand->full_group.count) {
    for (unsigned j = 0; j < dl_group_size(operand, first); j++) {
      unpack(suite, &group[j], key, first + j);
    }
    dl_group_prepare(&suite->backend, operand, first, group);
  }
  dl_arena_wipe(&arena);
}

void dl_method_prepare_private(const dl_suite *suite, const dl_method *method, void *tables,
                               const uint8_t *private_key, void *workspace) {
  const bool set_dit = dl_set_dit(suite);
  const dl_private_tables t = dl_private_tables_in(&suite->params, method, tables);
  prepare(suite, &t.minus_s2, unpack_minus_s2_then_s1, private_key, workspace);
  prepare(suite, &t.s1, unpack_s1, private_key, workspace);
  prepare(suite, &t.t0, unpack_t0, private_key, workspace);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
}

void dl_method_prepare_public(const dl_suite *suite, const dl_method *method, void *tables,
                              const uint8_t *public_key, void *workspace) {
  const dl_operand minus_t1 = dl_public_tables_in(&suite->params, method, tables);
  prepare(suite, &minus_t1, unpack_minus_t1, public_key, workspace);
}
