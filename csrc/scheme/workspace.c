#include "scheme/workspace.h"

#include "kernels/kernels.h"

size_t dl_workspace_bytes(const dl_suite *suite, dl_operation operation) {
  const unsigned width = suite->backend.keccak->width;
  switch (operation) {
  case DL_KEYS: {
    const size_t keygen = dl_keygen_workspace_bytes(suite);
    const size_t expansion = dl_expansion_workspace_bytes(suite);
    return keygen > expansion ? keygen : expansion;
  }
  case DL_SIGN:
    return dl_sign_workspace_bytes(suite, 1);
  case DL_SIGN_MANY:
    return dl_sign_workspace_bytes(suite, width);
  case DL_VERIFY:
    return dl_verify_workspace_bytes(suite, 1);
  case DL_VERIFY_MANY:
    return dl_verify_workspace_bytes(suite, width);
  }
  return 0;
}
