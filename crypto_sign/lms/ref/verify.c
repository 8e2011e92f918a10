/* HSS and LMS step by step, as in RFC 8554, sections 4.6, 5.4.2 and 6.3. */
#include "api.h"
#include "fips202.h"
#include "reader.h"
#include "sha2_stream.h"

#include <string.h>

enum { D_PBLC = 0x8080, D_MESG = 0x8181, D_LEAF = 0x8282, D_INTR = 0x8383 };

typedef struct {
    uint32_t tree_type, ots_type;
    unsigned row; /* SHA-256, SHA-256/192, SHAKE256/256 or SHAKE256/192 */
    unsigned n, h, w, p, ls;
    uint8_t id[16], root[32];
} lms_key;

typedef struct {
    const lms_key *key;
    union {
        sha256_stream sha256;
        shake256incctx shake;
    } u;
} hash;

/* Returns whether the types are known, and have one hash. */
static int parse_key(lms_key *key, const uint8_t *bytes)
{
    static const uint16_t chains[2][4] = {{265, 133, 67, 34}, {200, 101, 51, 26}};
    static const uint8_t shifts[2][4] = {{7, 6, 4, 0}, {8, 6, 4, 0}};
    const uint32_t tree = sha2_load32(bytes), ots = sha2_load32(bytes + 4);
    if (tree < 5 || tree > 24 || ots < 1 || ots > 16 || (tree - 5) / 5 != (ots - 1) / 4)
        return 0;
    key->tree_type = tree;
    key->ots_type = ots;
    key->row = (ots - 1) / 4;
    key->n = key->row % 2 ? 24 : 32;
    key->h = 5 * (tree % 5 + 1);
    key->w = 1u << (ots - 1) % 4;
    key->p = chains[key->row % 2][(ots - 1) % 4];
    key->ls = shifts[key->row % 2][(ots - 1) % 4];
    memcpy(key->id, bytes + 8, 16);
    memcpy(key->root, bytes + 24, key->n);
    return 1;
}

static void add(hash *h, const uint8_t *in, size_t len)
{
    if (h->key->row < 2)
        sha256_stream_add(&h->u.sha256, in, len);
    else
        shake256_inc_absorb(&h->u.shake, in, len);
}

/* Every hash starts with I, a 32-bit number and a 16-bit one. */
static void begin(hash *h, const lms_key *key, uint32_t number, unsigned tag)
{
    uint8_t numbers[6] = {0, 0, 0, 0, (uint8_t)(tag >> 8), (uint8_t)tag};
    h->key = key;
    if (key->row < 2)
        sha256_stream_start(&h->u.sha256, sha256_initial, 0);
    else
        shake256_inc_init(&h->u.shake);
    sha2_store32(numbers, number);
    add(h, key->id, 16);
    add(h, numbers, 6);
}

static void end(hash *h, uint8_t *out)
{
    if (h->key->row < 2) {
        sha256_stream_finish(&h->u.sha256);
        memcpy(out, h->u.sha256.state, h->key->n);
    } else {
        shake256_inc_finalize(&h->u.shake);
        shake256_inc_squeeze(out, h->key->n, &h->u.shake);
    }
}

static unsigned coef(const uint8_t *s, unsigned i, unsigned w)
{
    return s[i * w / 8] >> (8 - w - i * w % 8) & ((1u << w) - 1);
}

/* Algorithm 4b: the one-time key under which the signature would be valid. */
static int candidate_key(uint8_t *out, const lms_key *key, uint32_t q, reader *sig,
                         const crypto_source *m)
{
    const unsigned n = key->n, w = key->w, last = (1u << w) - 1;
    uint8_t digits[32 + 2], tmp[32];
    reader message = {m, 0, 0};
    const uint8_t *piece;
    hash h, ends;

    reader_copy(sig, tmp, n);
    begin(&h, key, q, D_MESG);
    add(&h, tmp, n);
    for (size_t len; (len = reader_piece(&message, &piece)) > 0;)
        add(&h, piece, len);
    end(&h, digits);
    unsigned sum = 0;
    for (unsigned i = 0; i < 8 * n / w; i++)
        sum += last - coef(digits, i, w);
    digits[n] = (uint8_t)(sum << key->ls >> 8);
    digits[n + 1] = (uint8_t)(sum << key->ls);

    begin(&ends, key, q, D_PBLC);
    for (unsigned i = 0; i < key->p; i++) {
        reader_copy(sig, tmp, n);
        for (uint8_t j = (uint8_t)coef(digits, i, w); j < last; j++) {
            begin(&h, key, q, i);
            add(&h, &j, 1);
            add(&h, tmp, n);
            end(&h, tmp);
        }
        add(&ends, tmp, n);
    }
    end(&ends, out);
    return message.status;
}

static int refusal(const reader *sig)
{
    return sig->status ? sig->status : CRYPTO_ERROR_SIGNATURE;
}

/* Algorithm 6a. */
static int verify_lms(const lms_key *key, reader *sig, const crypto_source *m)
{
    uint8_t node[32], sibling[32];
    hash h;
    const uint32_t q = reader_u32(sig);
    if (reader_u32(sig) != key->ots_type || q >> key->h)
        return refusal(sig);
    const int status = candidate_key(node, key, q, sig, m);
    if (status)
        return status;
    if (reader_u32(sig) != key->tree_type)
        return refusal(sig);

    uint32_t number = (1u << key->h) + q;
    begin(&h, key, number, D_LEAF);
    add(&h, node, key->n);
    end(&h, node);
    for (; number > 1; number /= 2) {
        reader_copy(sig, sibling, key->n);
        begin(&h, key, number / 2, D_INTR);
        add(&h, number % 2 ? sibling : node, key->n);
        add(&h, number % 2 ? node : sibling, key->n);
        end(&h, node);
    }
    return sig->status || memcmp(node, key->root, key->n) ? refusal(sig) : 0;
}

static size_t signature_end(const lms_key *key, const reader *sig)
{
    return sig->offset + 12 + key->n * (1 + key->p + key->h);
}

static int verify_hss(const crypto_source *source, const crypto_source *m, const uint8_t *pk,
                      unsigned rows)
{
    const uint32_t levels = sha2_load32(pk);
    reader sig = {source, 0, 0};
    lms_key key;
    if (levels < 1 || levels > 8 || !parse_key(&key, pk + 4) || key.row >= rows)
        return CRYPTO_ERROR_KEY;
    if (reader_u32(&sig) != levels - 1 || sig.status)
        return refusal(&sig);

    for (uint32_t level = 1; level < levels; level++) {
        uint8_t next[24 + 32] = {0};
        const unsigned row = key.row;
        const crypto_source signed_key = source_in_memory(next, 24 + key.n);
        reader ahead = {source, signature_end(&key, &sig), 0};
        reader_copy(&ahead, next, signed_key.length);
        const int status = ahead.status ? ahead.status : verify_lms(&key, &sig, &signed_key);
        if (status)
            return status;
        if (!parse_key(&key, next) || key.row != row)
            return CRYPTO_ERROR_SIGNATURE;
        sig = ahead;
    }
    if (signature_end(&key, &sig) != source->length)
        return CRYPTO_ERROR_SIGNATURE;
    return verify_lms(&key, &sig, m);
}

int crypto_sign_verify_stream(const crypto_source *sig, const crypto_source *m, const uint8_t *pk)
{
    return verify_hss(sig, m, pk, 4);
}

int crypto_sign_verify_stream_sha256(const crypto_source *sig, const crypto_source *m,
                                     const uint8_t *pk)
{
    return verify_hss(sig, m, pk, 2);
}
