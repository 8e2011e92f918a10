/* A bootloader: it starts the application only if that is signed by the key in its own flash.
 *
 * The slot holds a header, the application, the signature's length and the signature. The header
 * and the application are signed. Until the signature is found valid, all of it may be hostile. */
#include "chip.h"
#include "pqcortex.h"

#include <string.h>

#define MAGIC 0x544F4F42 /* "BOOT" */
#define HEADER_BYTES 512 /* the vector table that follows needs this alignment */
#define VECTOR_BYTES 8   /* the stack pointer and the reset handler */

typedef struct {
    uint32_t magic, application_bytes;
} header;

enum refusal { NO_IMAGE = 1, BAD_LENGTH, BAD_SIGNATURE };

extern const uint8_t trusted_key[], slot[], slot_end[]; /* from the linker script */

/* Everything is read in place, so none of it is ever in RAM. For a slot that is not mapped into
 * memory, give each source a `fetch`. */
static int verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen)
{
#ifdef PQCORTEX_LMS_BYTES
    const pqcortex_lms_crypto_source signature = {NULL, (void *)sig, siglen};
    const pqcortex_lms_crypto_source message = {NULL, (void *)m, mlen};
    return pqcortex_lms_verify_stream_sha256(&signature, &message, trusted_key);
#else
    return VERIFY(sig, siglen, m, mlen, trusted_key); /* such as pqcortex_ml_dsa_44_verify */
#endif
}

/* Each length is compared with what is left, so that no sum can wrap. */
__attribute__((noinline)) int check_image(void)
{
    header head;
    uint32_t siglen;
    size_t left = (uintptr_t)slot_end - (uintptr_t)slot - HEADER_BYTES - sizeof siglen;
    memcpy(&head, slot, sizeof head);
    if (head.magic != MAGIC)
        return NO_IMAGE;
    if (head.application_bytes < VECTOR_BYTES || head.application_bytes > left)
        return BAD_LENGTH;
    left -= head.application_bytes;
    const size_t signed_bytes = HEADER_BYTES + head.application_bytes;
    memcpy(&siglen, slot + signed_bytes, sizeof siglen);
    if (siglen > left)
        return BAD_LENGTH;
    return verify(slot + signed_bytes + sizeof siglen, siglen, slot, signed_bytes) ? BAD_SIGNATURE
                                                                                   : 0;
}

void boot(void)
{
    const int refusal = check_image();
    if (refusal)
        refuse(refusal);
    start_application(slot + HEADER_BYTES);
}
