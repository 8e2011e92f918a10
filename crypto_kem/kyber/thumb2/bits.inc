// A stream of bits at the register `bytes`, through the register `word`. The assembler keeps the
// position, in .Lbit. Bytes move by LDR and STR, which take any alignment.

// x = the next `width` bits.
.macro get_bits x, width
    .set    .Lused, .Lbit % 32
    .if .Lused == 0
    ldr.w   word, [bytes, #.Lbit / 8]
    .endif
    .if .Lused + \width <= 32
    ubfx    \x, word, #.Lused, #\width
    .else
    lsr.w   \x, word, #.Lused
    ldr.w   word, [bytes, #.Lbit / 32 * 4 + 4]
    bfi     \x, word, #32 - .Lused, #.Lused + \width - 32
    .endif
    .set    .Lbit, .Lbit + \width
.endm

// Append the low `width` bits of x. Each full word goes to the macro `emit`.
.macro put_bits x, width, emit
    .set    .Lused, .Lbit % 32
    .if .Lused + \width < 32
    bfi     word, \x, #.Lused, #\width
    .else
    bfi     word, \x, #.Lused, #32 - .Lused
    \emit   (.Lbit / 32 * 4)
    .if .Lused + \width > 32
    lsr.w   word, \x, #32 - .Lused
    .endif
    .endif
    .set    .Lbit, .Lbit + \width
.endm

// The two choices of `emit`. The second needs the registers `nibbles`, as scratch, and `differences`.
.macro store_word offset
    str.w   word, [bytes, #\offset]
.endm

.macro compare_word offset
    ldr.w   nibbles, [bytes, #\offset]
    eor.w   word, word, nibbles
    orr.w   differences, differences, word
.endm
