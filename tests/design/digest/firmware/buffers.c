#include "buffer.h"

DEFINE_BUFFER(mupq_out, "out", MANIFEST_OUT);
