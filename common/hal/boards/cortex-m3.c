/* A bare Cortex-M3, with the UART of Arm's MPS2 AN385. */
#define UART0 0x40004000
#include "mps2.h"
