/* Reads random bytes from COINS, and prints all that ML-KEM-768 and ML-DSA-44 make of them: on a
 * host, or by semihosting on any of QEMU's Cortex-M machines. */
#include <string.h>

#include "pqcortex.h"

#ifdef __thumb__
static void semihost(uint32_t call, uintptr_t argument)
{
    __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xab" ::"r"(call), "r"(argument)
                     : "r0", "r1", "memory");
}

static void put(const char *character)
{
    semihost(3, (uintptr_t)character);
}
#else
#include <stdio.h>
#define put(character) putchar(*(character))
#endif

static const uint8_t coins[] = {COINS};
static size_t drawn;

int pqcortex_randombytes(uint8_t *out, size_t n)
{
    if (n > sizeof coins - drawn)
        return -1;
    memcpy(out, coins + drawn, n);
    drawn += n;
    return 0;
}

static void print(const uint8_t *bytes, size_t n)
{
    for (size_t i = 0; i < 2 * n; i++)
        put(&"0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
    put("\n");
}

__attribute__((noinline)) int main(void)
{
    static uint8_t pk[PQCORTEX_ML_DSA_44_PUBLICKEYBYTES], sk[PQCORTEX_ML_DSA_44_SECRETKEYBYTES];
    static uint8_t sent[PQCORTEX_ML_DSA_44_BYTES], ss[PQCORTEX_ML_KEM_768_BYTES];
    size_t length;
    drawn = 0;
    if (pqcortex_ml_kem_768_keypair(pk, sk) || pqcortex_ml_kem_768_enc(sent, ss, pk))
        return 1;
    memset(ss, 0, sizeof ss);
    pqcortex_ml_kem_768_dec(ss, sent, sk);
    print(pk, PQCORTEX_ML_KEM_768_PUBLICKEYBYTES);
    print(sk, PQCORTEX_ML_KEM_768_SECRETKEYBYTES);
    print(sent, PQCORTEX_ML_KEM_768_CIPHERTEXTBYTES);
    print(ss, sizeof ss);
    if (pqcortex_ml_dsa_44_keypair(pk, sk) ||
        pqcortex_ml_dsa_44_signature_ctx(sent, &length, ss, sizeof ss, NULL, 0, sk) ||
        pqcortex_ml_dsa_44_verify_ctx(sent, length, ss, sizeof ss, NULL, 0, pk))
        return 1;
    print(pk, sizeof pk);
    print(sent, length);
    return 0;
}

#ifdef __thumb__
void start(void)
{
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88 = 0xF << 20;
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    semihost(0x18, main() ? 0x20023 : 0x20026);
}

__attribute__((section(".vectors"))) const struct {
    uint32_t stack;
    void (*reset)(void);
} vectors = {STACK_TOP, start};
#endif
