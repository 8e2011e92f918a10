/* The seed, the address and a node are whole lanes, so a chain never leaves interleaved form. */
#include "hash.h"
#include "sha2_core.h"

#define NODE_LANES (SLH_N / 8)
#define ADDRESS_LANES 4
#define HEAD_LANES (NODE_LANES + ADDRESS_LANES)

static void load_address(sponge_lane out[ADDRESS_LANES], const hasher *h, unsigned b, uint32_t c)
{
    uint8_t *const bytes = (uint8_t *)out;
    sha2_store64(bytes, (uint64_t)h->layer << 32);
    sha2_store64(bytes + 8, h->tree);
    sha2_store64(bytes + 16, (uint64_t)h->type << 32 | h->leaf);
    sha2_store64(bytes + 24, (uint64_t)b << 32 | c);
    sponge_load(out, bytes, ADDRESS_LANES);
}

void hash_seed(hasher *h, const uint8_t seed[SLH_N])
{
    sponge_load(h->seed, seed, NODE_LANES);
}

void hash_chain(const hasher *h, uint8_t x[SLH_N], unsigned b, uint32_t from, uint32_t to)
{
    sponge_lane address[ADDRESS_LANES];
    sponge s;
    if (from == to)
        return;
    load_address(address, h, b, from);
    sponge_load(s.lane, x, NODE_LANES);
    for (uint32_t c = from; c < to; c++) {
        for (size_t i = 0; i < NODE_LANES; i++) {
            s.lane[HEAD_LANES + i] = s.lane[i];
            s.lane[i] = h->seed[i];
        }
        for (size_t i = 0; i < ADDRESS_LANES; i++)
            s.lane[NODE_LANES + i] = address[i];
        /* The low four bits of c are bits 56 to 59 of the address's last lane. */
        const uint32_t change = c ^ from;
        s.lane[HEAD_LANES - 1].even ^= ((change & 1) | (change >> 1 & 2)) << 28;
        s.lane[HEAD_LANES - 1].odd ^= ((change >> 1 & 1) | (change >> 2 & 2)) << 28;
        sponge_clear_from(&s, HEAD_LANES + NODE_LANES);
        sponge_finish(&s, SPONGE_SHAKE256, 8 * (HEAD_LANES + NODE_LANES), NODE_LANES);
    }
    sponge_read(x, s.lane, NODE_LANES);
}

void hash_start(stream *s, const hasher *h, unsigned b, uint32_t c)
{
    for (size_t i = 0; i < NODE_LANES; i++)
        s->state.lane[i] = h->seed[i];
    load_address(s->state.lane + NODE_LANES, h, b, c);
    sponge_clear_from(&s->state, HEAD_LANES);
    s->at = 8 * HEAD_LANES;
}
