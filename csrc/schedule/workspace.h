// The workspace that each schedule needs, for dl_workspace_bytes.
#ifndef DL_SCHEDULE_WORKSPACE_H
#define DL_SCHEDULE_WORKSPACE_H

#include "pydilithium.h"

size_t dl_keys_workspace_bytes(const dl_suite *suite);
// For up to `count` messages.
size_t dl_sign_workspace_bytes(const dl_suite *suite, size_t count);
size_t dl_verify_workspace_bytes(const dl_suite *suite, bool batch);

#endif
