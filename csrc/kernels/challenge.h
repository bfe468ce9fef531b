// The members that several challenge groups have in common.
#ifndef DL_KERNELS_CHALLENGE_H
#define DL_KERNELS_CHALLENGE_H

#include "kernels/kernels.h"

// PSPM needs only the terms of c.
void dl_keep_terms(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta);

// c * t0 by the NTT modulo q.
void dl_transform_t0(dl_prepared_t0 *out, const dl_poly *t0, const dl_transform_kernels *transform);
void dl_transform_challenge(dl_prepared_challenge *out, const dl_challenge *c,
                            const dl_transform_kernels *transform);
void dl_multiply_transforms(dl_poly *out, const dl_prepared_t0 *t0, const dl_prepared_challenge *c,
                            const dl_transform_kernels *transform);

#define DL_T0_BY_NTT dl_transform_t0, dl_transform_challenge, dl_multiply_transforms

#endif
