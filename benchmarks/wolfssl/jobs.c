// wolfSSL's ML-DSA in native loops. It is under the GPL, so this is a program of its own.
//
// The argument is the level. Each line of input is an operation and a count, and the answer is how
// many succeeded, and the CPU seconds that they took.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <wolfssl/wolfcrypt/settings.h>

#include <wolfssl/wolfcrypt/wc_mldsa.h>

enum { POOL = 128, MESSAGE_BYTES = 32, LARGEST = 4627 };

typedef struct {
  byte bytes[LARGEST];
  word32 length;
} blob;

static WC_RNG rng;
static byte level;
static wc_MlDsaKey private_key, public_key, passing_key;
static blob public_bytes, signatures[POOL], output;
static byte messages[POOL][MESSAGE_BYTES];

static bool open_key(wc_MlDsaKey *key) {
  return !wc_MlDsaKey_Init(key, NULL, INVALID_DEVID) && !wc_MlDsaKey_SetParams(key, level);
}

static bool generate_into(wc_MlDsaKey *key, blob *out) {
  out->length = LARGEST;
  return open_key(key) && !wc_MlDsaKey_MakeKey(key, &rng) &&
         !wc_MlDsaKey_ExportPubRaw(key, out->bytes, &out->length);
}

static bool import_into(wc_MlDsaKey *key) {
  return open_key(key) && !wc_MlDsaKey_ImportPubRaw(key, public_bytes.bytes, public_bytes.length);
}

static bool sign_into(blob *out, size_t i) {
  out->length = LARGEST;
  return !wc_MlDsaKey_SignCtx(&private_key, NULL, 0, out->bytes, &out->length, messages[i],
                              MESSAGE_BYTES, &rng);
}

static bool verify_with(wc_MlDsaKey *key, size_t i) {
  int valid = 0;
  return !wc_MlDsaKey_VerifyCtx(key, signatures[i].bytes, signatures[i].length, NULL, 0,
                                messages[i], MESSAGE_BYTES, &valid) &&
         valid;
}

static bool keygen(size_t i) {
  (void)i;
  const bool made = generate_into(&passing_key, &output);
  wc_MlDsaKey_Free(&passing_key);
  return made;
}

static bool sign(size_t i) { return sign_into(&output, i); }

static bool verify(size_t i) { return verify_with(&public_key, i); }

static bool verify_from_bytes(size_t i) {
  const bool valid = import_into(&passing_key) && verify_with(&passing_key, i);
  wc_MlDsaKey_Free(&passing_key);
  return valid;
}

static bool prepare(int name) {
  level = name == 44 ? WC_ML_DSA_44 : name == 65 ? WC_ML_DSA_65 : WC_ML_DSA_87;
  bool ready = !wc_InitRng(&rng) && generate_into(&private_key, &public_bytes) &&
               import_into(&public_key) &&
               !wc_RNG_GenerateBlock(&rng, (byte *)messages, sizeof messages);
  for (size_t i = 0; ready && i < POOL; i++) {
    ready = sign_into(&signatures[i], i);
  }
  return ready;
}

int main(int argc, char **argv) {
  if (argc != 2 || !prepare(atoi(argv[1]))) {
    fputs("wolfSSL could not make a key and its signatures\n", stderr);
    return 1;
  }
  char name[32];
  for (size_t count; scanf("%31s %zu", name, &count) == 2;) {
    bool (*const operation)(size_t) = !strcmp(name, "keygen")   ? keygen
                                      : !strcmp(name, "sign")   ? sign
                                      : !strcmp(name, "verify") ? verify
                                                                : verify_from_bytes;
    size_t succeeded = 0;
    const clock_t start = clock();
    for (size_t i = 0; i < count; i++) {
      succeeded += operation(i % POOL);
    }
    printf("%zu %f\n", succeeded, (double)(clock() - start) / CLOCKS_PER_SEC);
    fflush(stdout);
  }
  return 0;
}
