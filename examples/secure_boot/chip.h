/* Between the bootloader and its chip. */
#ifndef CHIP_H
#define CHIP_H

/* Called once the core runs at full speed. */
void boot(void);

__attribute__((noreturn)) void start_application(const void *vector_table);
__attribute__((noreturn)) void refuse(int reason);

#endif
