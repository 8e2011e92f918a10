/* common/hal/boards/cw308t-stm32f3.c, written on libopencm3. */
#include "cw308.h"
