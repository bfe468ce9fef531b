// The rounding functions on every value in [0, q), run in place so that little leaves an emulator.
//
// Each request is: int first, int count. Row r holds the values 256 * r + n, up to q - 1, and the
// sweep covers `count` rows from `first` on. The reply is a poly of checksums: each result x at
// position n makes sum[n] = 33 * sum[n] + x, modulo 2^32.
#include "lab/calls/call.h"
#include "scheme/hints.h"
#include "support/bytes.h"

enum { ROWS = DL_Q / DL_N + 1, HINTS_AT_ONCE = 32 };

typedef struct {
  dl_poly values, other;
  dl_high_bits w1;
  uint32_t sums[DL_N];
} sweep;

typedef void row_function(const dl_call *call, sweep *s, int32_t row);

// A result packs its parts into one number, as low + 2^20 * high.
#define TALLY(s, low, high)                                                                        \
  for (size_t n = 0; n < DL_N; n++) {                                                              \
    (s)->sums[n] = 33 * (s)->sums[n] + (uint32_t)(low) + ((uint32_t)(high) << 20);                 \
  }

static void run_sweep(dl_call *call, row_function *each_row) {
  const int32_t first = dl_read_int(call, 0, ROWS - 1);
  const int32_t count = dl_read_int(call, 1, ROWS - first);
  sweep *s = dl_scratch(call, sizeof *s);
  if (!dl_ready(call)) {
    return;
  }
  memset(s, 0, sizeof *s);
  for (int32_t row = first; row < first + count; row++) {
    const int32_t step = row < ROWS - 1 ? -1 : 0; // The last row holds q - 1 alone.
    for (int32_t n = 0; n < DL_N; n++) {
      s->values.c[n] = DL_N * row + (n & step);
    }
    each_row(call, s, row);
  }
  dl_write_ints(call, (const int32_t *)s->sums, DL_N);
}

static void power2round_row(const dl_call *call, sweep *s, int32_t row) {
  (void)row;
  static const dl_poly zero;
  call->kernels->rounding->power2round_sum(&s->other, &s->values, &zero);
  TALLY(s, s->values.c[n], -s->other.c[n])
}

static void decompose_row(const dl_call *call, sweep *s, int32_t row) {
  (void)row;
  call->kernels->rounding->decompose(&s->w1, &s->values, call->params->gamma2);
  TALLY(s, s->values.c[n], s->w1.c[n])
}

// UseHint(1, value).
static void use_hint_row(const dl_call *call, sweep *s, int32_t row) {
  (void)row;
  uint8_t hints[DL_N];
  hints[call->params->omega] = HINTS_AT_ONCE;
  call->kernels->rounding->decompose(&s->w1, &s->values, call->params->gamma2);
  for (unsigned start = 0; start < DL_N; start += HINTS_AT_ONCE) {
    for (unsigned i = 0; i < HINTS_AT_ONCE; i++) {
      hints[i] = (uint8_t)(start + i);
    }
    dl_hints_use_vartime(&s->w1, &s->values, hints, call->params, 0);
  }
  TALLY(s, 0, s->w1.c[n])
}

// The values are c * t0, with r0 = n - 128 and w1 = row mod 2. A row that exceeds counts as all 2.
static void make_hint_row(const dl_call *call, sweep *s, int32_t row) {
  uint8_t hint[DL_N / 8];
  for (int32_t n = 0; n < DL_N; n++) {
    s->other.c[n] = n - DL_N / 2;
  }
  memset(s->w1.c, row % 2, DL_N);
  if (call->kernels->rounding->make_hint(hint, &s->other, &s->values, &s->w1,
                                         call->params->gamma2)) {
    TALLY(s, 2, 0)
  } else {
    TALLY(s, hint[n / 8] >> n % 8 & 1, 0)
  }
}

static void sweep_power2round(dl_call *call) { run_sweep(call, power2round_row); }
static void sweep_decompose(dl_call *call) { run_sweep(call, decompose_row); }
static void sweep_use_hint(dl_call *call) { run_sweep(call, use_hint_row); }
static void sweep_make_hint(dl_call *call) { run_sweep(call, make_hint_row); }

const dl_named_call dl_sweep_calls[] = {
    {"sweep_power2round", sweep_power2round},
    {"sweep_decompose", sweep_decompose},
    {"sweep_use_hint", sweep_use_hint},
    {"sweep_make_hint", sweep_make_hint},
    {NULL, NULL},
};
