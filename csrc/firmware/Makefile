# Builds libpydilithium.a for a Cortex-M3 or M4. docs/firmware.md describes the options.
CPU ?= cortex-m4
ROUND3 ?= no
KECCAK ?= three-rounds
CROSS_COMPILE ?= arm-none-eabi-
BUILD ?= ../../build/firmware/$(CPU)

check = $(if $(filter $2,$($1)),,$(error $1 is '$($1)', but must be one of: $2))
$(call check,CPU,cortex-m3 cortex-m4)
$(call check,ROUND3,no yes)
$(call check,KECCAK,three-rounds every-round)

FOLDERS := firmware batch scheme support xof kernels/armv7m
SOURCES := $(filter-out %/backend.c %/order.c,$(wildcard $(FOLDERS:%=../%/*.[cS]))) \
  $(addprefix ../kernels/,challenge.c tables.c small_tables.c portable/rounding.c portable/sampling.c)
OPTIONS := -DDL_FIXED_BACKEND=\"kernels/armv7m/backend.h\"

ifeq ($(ROUND3),yes)
SOURCES += ../kernels/portable/aes.c
else
OPTIONS += -DDL_WITHOUT_ROUND3
endif
ifeq ($(KECCAK),every-round)
OPTIONS += -DDL_KECCAK_EVERY_ROUND
endif

# Scheduling before register allocation makes the merged layers spill.
COMPILE := $(CROSS_COMPILE)gcc -mcpu=$(CPU) -mthumb -std=c11 -O2 -fno-schedule-insns \
  -ffreestanding -fbuiltin -ffunction-sections -fdata-sections -I.. $(OPTIONS) $(CFLAGS)
RARELY_RUN := firmware/% batch/% scheme/keys.c scheme/layout.c # These are compiled for size.
OBJECTS := $(SOURCES:../%=$(BUILD)/%.o)

$(BUILD)/libpydilithium.a: $(OBJECTS)
	rm -f $@
	$(CROSS_COMPILE)ar qcs $@ $^

$(BUILD)/%.o: ../% $(BUILD)/command
	@mkdir -p $(@D)
	$(COMPILE) $(if $(filter $(RARELY_RUN),$*),-Os) -MMD -MP -c $< -o $@

# Changes when the options do, so that no object outlives them.
$(BUILD)/command: always
	@mkdir -p $(@D)
	@echo '$(COMPILE)' | cmp -s - $@ || echo '$(COMPILE)' > $@

.PHONY: always
-include $(OBJECTS:.o=.d)
