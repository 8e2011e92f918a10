/* Arm's MPS2 board with the AN386 Cortex-M4 image. */
#define UART0 0x40004000
#include "mps2.h"
