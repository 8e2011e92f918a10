/* The STM32F407VG as the STM32F4DISCOVERY wires it: an 8 MHz crystal, and a serial adapter on
 * PA2 and PA3. */
#define HSE_HZ (8 * MHZ)
#define HSE_IS_CRYSTAL 1
#define USART_NUMBER 2
#include "stm32/f4.h"

DEFINE_STM32(stm32f407, cortex_m4);
