// The workspace that each batch needs, for dl_workspace_bytes.
#ifndef DL_BATCH_WORKSPACE_H
#define DL_BATCH_WORKSPACE_H

#include "pydilithium.h"

size_t dl_sign_many_workspace_bytes(const dl_suite *suite);
size_t dl_verify_many_workspace_bytes(const dl_suite *suite);

#endif
