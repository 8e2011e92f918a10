// The layout of `noise`, which noise.h describes.

// Where a word of `noise` has the two coefficients of each of its four columns.
#define FIELDS 0x00070007
#if KYBER_ETA1 == 2
#define SHIFT(column) (4 * (column))
#else
#define SHIFT(column) (6 * ((column) % 2) + 3 * ((column) / 2))
#endif
#define NOISE_ROW 16 // bytes of a `noise` in one row
