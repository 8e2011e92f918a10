/* The STM32F415RG as a ChipWhisperer's CW308 wires it: a clock on OSC_IN, and the serial line on
 * PA9 and PA10. */
#define HSE_HZ CW308_HZ
#define HSE_IS_CRYSTAL 0
#define USART_NUMBER 1
#include "stm32/f4.h"

DEFINE_STM32(stm32f415, cortex_m4);
