MEMORY {
    FLASH : ORIGIN = 0, LENGTH = 64K
    RAM : ORIGIN = 0x20002000, LENGTH = 32K
}
/* QEMU loads the data, and its RAM starts as zeros. */
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text* .rodata*) } >FLASH
    .data : { *(.data*) } >RAM
    .bss : { *(.bss*) } >RAM
}
stack_top = ORIGIN(RAM);
