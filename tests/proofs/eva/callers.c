// The C API on kernels that are nothing but their contracts. Each entry point is one proof, for the
// parameter set at index PARAMETER_SET. Every buffer has its stated size and arbitrary contents.
#include "contracts.h"
#include "scheme/sign.h"

enum { LONGEST_MESSAGE = 1 << 20 };

static dl_suite suite;

// dl_expand_private takes a key that was generated or has passed dl_import_private.
static bool secrets_are_checked;

static void unpack_checked(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  unpack(a, in, bits, top);
  if (secrets_are_checked && bits == dl_eta_bits(&suite.params)) {
    GIVES(a, -top, top);
  }
}

// Assumed: the terms have different powers. Intervals cannot show that of SampleInBall's shuffle.
void challenge_to_poly(dl_poly *out, const dl_challenge *c, int32_t scale) {
  prove_challenge(c, suite.params.eta);
  GIVES(out, -scale, scale);
}

// Eva keeps states that differ in these apart. The turn is 0 in the first attempt, and then tells
// which of the two sets of masks is in use. In signing, only an accepted attempt packs anything.
int turn, has_packed;

static void pack_noted(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  pack(out, a, bits, top);
  has_packed = true;
}

// dl_sign's loop passes each kappa but the first through this, which stands for all later ones.
unsigned any_later(unsigned kappa) {
  turn = turn % 2 + 1;
  exceeded = unfilled = false;
  prove(0 < kappa && kappa <= DL_NONCES);
  return any(1, DL_NONCES);
}

static const dl_keccak_kernels KECCAK = {.width = DL_MAX_LANES, .cheap_width = 1};
static const dl_aes_kernels AES = {keystream};
static const dl_transform_kernels TRANSFORM = {ntt, inverse_ntt_of_dot};
static const dl_challenge_kernels CHALLENGE = {prepare_secret, dl_keep_terms, add_product_exceeds,
                                               DL_T0_BY_NTT};
static const dl_sampling_kernels SAMPLING = {uniform_vartime, bounded};
static const dl_rounding_kernels ROUNDING = {power2round_sum, decompose, make_hint, exceeds};
static const dl_packing_kernels PACKING = {pack_noted, unpack_checked, pack_w1};

static const dl_params *open_suite(void) {
  suite.params = *dl_params_at(PARAMETER_SET);
  suite.backend = (dl_backend){.keccak = &KECCAK,
                               .aes = &AES,
                               .transform = &TRANSFORM,
                               .transform_vartime = &TRANSFORM,
                               .challenge = &CHALLENGE,
                               .sampling = &SAMPLING,
                               .rounding = &ROUNDING,
                               .packing = &PACKING};
  return &suite.params;
}

static void *new_workspace(dl_operation operation) {
  return new_memory(dl_workspace_bytes(&suite, operation));
}

static dl_span any_span(size_t longest) { return (dl_span){new_bytes(longest), any(0, longest)}; }

static const uint8_t *or_null(const uint8_t *bytes) { return any(0, 1) ? bytes : NULL; }

void generating(void) {
  const dl_params *p = open_suite();
  uint8_t *public_key = malloc(p->public_key_bytes), *private_key = malloc(p->private_key_bytes);
  dl_generate(&suite, public_key, private_key, new_bytes(DL_SEED_BYTES), new_workspace(DL_KEYS));
  prove_readable(public_key, p->public_key_bytes);
  prove_readable(private_key, p->private_key_bytes);
}

void importing(void) {
  const dl_params *p = open_suite();
  uint8_t *public_key = malloc(p->public_key_bytes);
  if (dl_import_private(&suite, public_key, new_bytes(p->private_key_bytes),
                        new_workspace(DL_KEYS)) == DL_OK) {
    prove_readable(public_key, p->public_key_bytes);
  }
}

void signing(void) {
  const dl_params *p = open_suite();
  void *expansion = new_memory(dl_private_expansion_bytes(&suite));
  secrets_are_checked = true;
  dl_expand_private(&suite, expansion, new_bytes(p->private_key_bytes), new_workspace(DL_KEYS));
  // The values of omega, where Eva should look for the limit of a count.
  //@ widen_hints global:"all", 55, 75, 80;
  secrets_are_checked = false;

  const dl_span prefix = any_span(DL_MAX_PREFIX_BYTES), message = any_span(LONGEST_MESSAGE);
  uint8_t *signature = malloc(p->signature_bytes);
  if (dl_sign(&suite, expansion, signature, prefix.bytes, prefix.length, message.bytes,
              message.length, or_null(new_bytes(DL_RND_BYTES)), new_workspace(DL_SIGN)) == DL_OK) {
    prove_readable(signature, p->signature_bytes);
  }
}

// With an expansion alone, the message may also be an external mu.
static dl_status verify(const uint8_t *public_key, void *expansion) {
  const dl_span prefix = any_span(DL_MAX_PREFIX_BYTES), message = any_span(LONGEST_MESSAGE);
  return dl_verify(&suite, public_key, expansion, new_bytes(suite.params.signature_bytes),
                   public_key ? prefix.bytes : or_null(prefix.bytes), prefix.length, message.bytes,
                   message.length, new_workspace(DL_VERIFY));
}

// Each way that dl_verify takes a key. The claim at the end shows that acceptance is reached.
void verifying_from_bytes(void) {
  const dl_params *p = open_suite();
  if (verify(new_bytes(p->public_key_bytes), NULL) == DL_OK) {
    prove(!exceeded);
  }
}

void verifying_with_expansion(void) {
  const dl_params *p = open_suite();
  void *expansion = new_memory(dl_public_expansion_bytes(&suite));
  dl_expand_public(&suite, expansion, new_bytes(p->public_key_bytes), new_workspace(DL_KEYS));
  if (verify(NULL, expansion) == DL_OK) {
    prove(!exceeded);
  }
}

void verifying_while_expanding(void) {
  const dl_params *p = open_suite();
  void *expansion = new_memory(dl_public_expansion_bytes(&suite));
  if (verify(new_bytes(p->public_key_bytes), expansion) == DL_OK) {
    prove(!exceeded);
  }
}
