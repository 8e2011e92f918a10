/* The STM32F051R8 as the STM32F0DISCOVERY wires it: no crystal, and a serial adapter on PA2 and
 * PA3. It has no random number generator. Whatever would misbehave on the chip is a fault here. */
#define HSE_HZ 0
#define MAX_HZ (48 * MHZ)
#define APB1_MAX_HZ MAX_HZ
#define USART_APB 1
#define PORT_MODER 0x28000000
#define FLASH_ACR 0
#define TX_PIN 2
#define PIN_FUNCTION 1
#include "stm32/f0_f3.h"

static const struct memory memories[] = {
    {0x08000000, 64 << 10, BANK_FLASH, false},
    {0x20000000, 8 << 10, BANK_RAM, true},
    {0},
};

DEFINE_STM32(stm32f051, cortex_m0);
