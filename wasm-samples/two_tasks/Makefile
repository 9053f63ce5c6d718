# Builds the firmware, and runs it on an emulated Cortex-M3.
WASM2LAKSA ?= ../../build/wasm2laksa
BUILD ?= ../../build/two_tasks

MODULES := $(BUILD)/meter.c $(BUILD)/plugin.c
CFLAGS := -mcpu=cortex-m3 -mthumb -Os -Wall -Wextra -DLAKSA_TASK=running_task -I$(BUILD)
LDFLAGS := --specs=picolibc.specs --oslib=semihost --crt0=semihost \
    -Wl,--defsym=__flash=0,--defsym=__flash_size=64K \
    -Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=16K -Tpicolibc.ld

.PHONY: run modules
run: $(BUILD)/firmware.elf
	qemu-system-arm -machine mps2-an385 -icount shift=4,sleep=off -display none -kernel $< \
	    -chardev stdio,id=out -semihosting-config enable=on,chardev=out

$(BUILD)/firmware.elf: firmware.c scheduler.c $(MODULES) scheduler.h
	arm-none-eabi-gcc $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) -o $@

modules: $(MODULES)

$(BUILD)/%.c: modules/%.wat $(WASM2LAKSA)
	mkdir -p $(BUILD)
	$(WASM2LAKSA) $< -Os --ram 3K --fuel --host-api env=board -o $@
