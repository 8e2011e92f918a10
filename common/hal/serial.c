/* The serial line, with a running checksum of what was sent. */
#include "board.h"

#define CRC32_POLYNOMIAL 0xEDB88320u

static uint32_t checksum;

void hal_send_byte(uint8_t byte)
{
    uint32_t crc = ~checksum ^ byte;
    for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (CRC32_POLYNOMIAL & -(crc & 1));
    checksum = ~crc;
    output_send(byte);
}

void hal_send_str(const char *text)
{
    while (*text)
        hal_send_byte((uint8_t)*text++);
    hal_send_byte('\n');
}

void hal_send_number(uint64_t value)
{
    uint64_t power = 1;
    while (value / power >= 10)
        power *= 10;
    for (; power > 0; power /= 10)
        hal_send_byte((uint8_t)('0' + value / power % 10));
}

uint32_t hal_get_checksum(void)
{
    return checksum;
}

int hal_receive_byte(void)
{
    return board_receive();
}
