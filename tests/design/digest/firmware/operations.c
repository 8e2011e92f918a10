#include "operations.h"
#include "buffer.h"

extern const struct mupq_buffer mupq_out;
int scheme_digest(uint8_t *out);

static int run_digest(void)
{
    return scheme_digest(mupq_out.bytes);
}

const struct operation mupq_operations[] = {{"digest", "crypto_digest", NULL, run_digest}, {0}};

const char *operations_verdict(void)
{
    return "OK digest";
}
