/* The MPS2 AN505, at the addresses of the secure state, in which the core starts. */
MEMORY
{
    rom (rx) : ORIGIN = 0x10000000, LENGTH = 4M
    ram (rwx) : ORIGIN = 0x38000000, LENGTH = 4M
}

INCLUDE sections.ld
