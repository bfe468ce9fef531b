#include "batch/workspace.h"

#include "scheme/keygen.h"
#include "scheme/sign.h"
#include "scheme/verify.h"

size_t dl_workspace_bytes(const dl_suite *suite, dl_operation operation) {
  switch (operation) {
  case DL_KEYS:
    return dl_keys_workspace_bytes(suite);
  case DL_SIGN:
    return dl_sign_workspace_bytes(suite);
  case DL_SIGN_MANY:
    return dl_sign_many_workspace_bytes(suite);
  case DL_VERIFY:
    return dl_verify_workspace_bytes(suite);
  case DL_VERIFY_MANY:
    return dl_verify_many_workspace_bytes(suite);
  }
  return 0;
}
