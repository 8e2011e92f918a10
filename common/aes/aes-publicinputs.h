/* AES for public keys and public data only: on the Cortex-M4 it looks up tables by key and data.
 * The types and functions are those of aes.h, with `_publicinputs` after each name. */
#ifndef AES_PUBLICINPUTS_H
#define AES_PUBLICINPUTS_H

#include "aes.h"

DECLARE_AES(aes128, 4 * 11, _publicinputs);
DECLARE_AES(aes192, 4 * 13, _publicinputs);
DECLARE_AES(aes256, 4 * 15, _publicinputs);

#endif
