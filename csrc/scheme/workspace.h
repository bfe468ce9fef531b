// The workspace that each part of the scheme needs, for dl_workspace_bytes.
#ifndef DL_WORKSPACE_H
#define DL_WORKSPACE_H

#include "pydilithium.h"

size_t dl_keygen_workspace_bytes(const dl_suite *suite);
size_t dl_expansion_workspace_bytes(const dl_suite *suite);
// `slots` messages are in flight at once.
size_t dl_sign_workspace_bytes(const dl_suite *suite, unsigned slots);
size_t dl_verify_workspace_bytes(const dl_suite *suite, unsigned slots);

#endif
