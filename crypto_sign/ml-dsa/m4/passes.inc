// The loops of both transforms. A pass does two layers, on groups of four coefficients.
//
// The file that includes this names the registers ptr, table, x0 to x3 and t, and defines
//   twiddles             loads the next block's twiddles from `table`
//   a macro for a group  (at, stride) takes x0 to x3 and stores three results, and leaves the one
//                        for row PENDING_ROW in t
// That last store comes after the next group's loads, where it takes no time.

#define SLOT_END 0   // on the stack: the end of the polynomial,
#define SLOT_TABLE 4 // and the table's position while its register is lent out

.macro enter symbol
    add     r1, ptr, #POLY_SIZE
    push.w  {r1, r2, r4-r11, lr}
    point_at table, \symbol
    load_word q, Q
.endm

.macro leave
    add     sp, #8
    pop     {r4-r11, pc}
.endm

.macro load_group at, stride
    ldr.w   x0, [ptr, #\at]
    ldr.w   x1, [ptr, #\at + \stride]
    ldr.w   x2, [ptr, #\at + 2 * \stride]
    ldr.w   x3, [ptr, #\at + 3 * \stride]
.endm

// `count` groups that start `step` bytes apart. The first one is already loaded.
.macro groups count, step, stride, first, other, between
    \first  0, \stride
    .set    .Lat, 0
    .rept   \count - 1
    \between
    load_group (.Lat + \step), \stride
    str.w   t, [ptr, #.Lat + PENDING_ROW * \stride]
    .set    .Lat, .Lat + \step
    \other  .Lat, \stride
    .endr
    str.w   t, [ptr, #.Lat + PENDING_ROW * \stride]
.endm

// The same, and then move on by `bytes`. Sets Z if that reaches the address in SLOT_END.
.macro groups_to_end bytes, count, step, stride, first, other, between
    ldr.w   t, [sp, #SLOT_END]
    load_group 0, \stride
    sub     t, t, #\bytes
    teq     t, ptr
    groups  \count, \step, \stride, \first, \other, \between
    add.w   ptr, ptr, #\bytes
.endm

// Rows of one coefficient, or of four: 16 coefficients a turn.
.macro narrow_pass stride, first, other
1:  twiddles
    .if \stride == 4
    groups_to_end 64, 4, 16, 4, \first, \other, twiddles
    .else
    groups_to_end 64, 4, 4, 16, \first, \other
    .endif
    bne.w   1b
    sub     ptr, ptr, #POLY_SIZE
.endm

// Rows of 16 or 64 coefficients: eight groups a turn.
.macro wide_pass stride, group
1:  twiddles
    str.w   table, [sp, #SLOT_TABLE]
    add     table, ptr, #\stride
2:  load_group 0, \stride
    groups  8, 4, \stride, \group, \group
    add.w   ptr, ptr, #32
    teq     ptr, table
    bne.w   2b
    ldrd    t, table, [sp, #SLOT_END]
    add.w   ptr, ptr, #3 * \stride
    teq     ptr, t
    bne.w   1b
    sub     ptr, ptr, #POLY_SIZE
.endm
