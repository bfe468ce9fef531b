// A boot loader's check of the image that sign_image.py wrote, in 12 KiB of RAM at any level.
//
// An image is the payload's length (four bytes, little-endian), the signature and the payload.
#include <string.h>

#include "board.h"
#include "firmware/pydilithium_firmware.h"
#include "public_key.h"

// What pure ML-DSA puts before a message: a zero, the context's length and the context.
static const uint8_t PREFIX[] = {0, 8, 'f', 'i', 'r', 'm', 'w', 'a', 'r', 'e'};

// ML-DSA-87, whose key alone is over 2,000 bytes, needs more than the others.
static uint8_t workspace[sizeof PUBLIC_KEY > 2000 ? 10600 : 9000];

// NULL if the image is good.
static const char *reason_to_refuse(const uint8_t *image, size_t slot_bytes) {
  dl_suite suite;
  if (dl_firmware_suite(&suite, PARAMETER_SET, DL_LOW_MEMORY) != DL_OK) {
    return "refused: the library lacks " PARAMETER_SET "\n";
  }
  if (dl_workspace_bytes(&suite, DL_VERIFY) > sizeof workspace) {
    return "refused: the workspace is too small\n";
  }
  uint32_t length;
  memcpy(&length, image, sizeof length);
  const uint8_t *signature = image + sizeof length;
  const uint8_t *payload = signature + suite.params.signature_bytes;
  if (length > slot_bytes - (size_t)(payload - image)) {
    return "refused: the image is longer than its slot\n";
  }
  const dl_status status = dl_verify(&suite, PUBLIC_KEY, NULL, signature, PREFIX, sizeof PREFIX,
                                     payload, length, workspace);
  return status == DL_OK ? NULL : "refused: the signature is not valid\n";
}

int main(void) {
  const char *reason = reason_to_refuse(board_image_start, board_image_end - board_image_start);
  const char *report = reason ? reason : "accepted\n";
  board_write(report, strlen(report));
  return reason != NULL;
}
