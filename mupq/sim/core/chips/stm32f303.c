/* The STM32F303RC as a ChipWhisperer's CW308 wires it: a clock on OSC_IN, and the serial line on
 * PA9 and PA10. It has no random number generator. Whatever would misbehave on the chip is a fault
 * here. */
#define HSE_HZ CW308_HZ
#define MAX_HZ (72 * MHZ)
#define APB1_MAX_HZ (36 * MHZ)
#define USART_APB 2
#define PORT_MODER 0xA8000000
#define FLASH_ACR 0x30
#define TX_PIN 9
#define PIN_FUNCTION 7
#include "stm32/f0_f3.h"

static const struct memory memories[] = {
    {0x08000000, 256 << 10, BANK_FLASH, false},
    {0x20000000, 40 << 10, BANK_RAM, true},
    {0x10000000, 8 << 10, BANK_CCM, true},
    {0},
};

DEFINE_STM32(stm32f303, cortex_m4);
