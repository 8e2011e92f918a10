// What the kernels for Thumb-2 without DSP instructions start from. None uses a long multiply,
// whose time on the Cortex-M3 depends on its operands. MLA takes two cycles there.
#include "thumb2/thumb2.inc"
#include "tuned/unsigned.h"
#include "tables.inc"

// Load the coefficients from number `first` on at ptr, one to a register.
.macro load_coefficients ptr, first, registers:vararg
    strided ldrh, \ptr, (2 * (\first)), 2, \registers
.endm
