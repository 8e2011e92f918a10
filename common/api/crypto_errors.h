/* What a call returns in place of 0. A call that fails leaves no secret and no partial result:
 * each of its outputs is either untouched or all zeros. */
#ifndef CRYPTO_ERRORS_H
#define CRYPTO_ERRORS_H

#define CRYPTO_ERROR_RANDOM (-1)    /* randombytes failed */
#define CRYPTO_ERROR_KEY (-2)       /* a key failed its check */
#define CRYPTO_ERROR_ALIGNMENT (-3) /* a buffer that must be on a word boundary is not */
#define CRYPTO_ERROR_SIGNATURE (-4) /* a signature is not valid */
#define CRYPTO_ERROR_ARGUMENT (-5)  /* a context is too long, or a digest is not of a known hash */
#define CRYPTO_ERROR_SELF_TEST (-6) /* a self-test did not give its known answer */
#define CRYPTO_ERROR_READ (-7)      /* a crypto_source could not give its bytes */

/* For each function that can fail, but those of the first release: a warning there would break
 * builds that treat warnings as errors. */
#define CRYPTO_MUST_CHECK __attribute__((warn_unused_result))

#endif
