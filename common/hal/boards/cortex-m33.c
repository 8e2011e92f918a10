/* A bare Cortex-M33, with the UART of Arm's MPS2 AN505 at its secure address. */
#define UART0 0x50200000
#include "mps2.h"
