/* The same memory: 4 MB each of code at 0 and of RAM at 0x20000000. */
INCLUDE mps2-an386.ld
