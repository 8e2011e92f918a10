/* STM32F415RG, whose memories are those of the STM32F407VG. */
INCLUDE stm32f4discovery.ld
