/* For a chip with room for all buffers at once. See one_party.c for the other kind. */
#include "scheme.h"

void before_keypair(void) {}

void restore_secret_key(void) {}
