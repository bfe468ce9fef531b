SUITES += test-armv7m
PACKAGES += gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm

# Firmware has none of the lab's kernels, and no PSPM table.
ARMV7M_CORE := backend challenge early_evaluation packing public_vectors rounding sampling scheme \
  transform xof
core_tests = $(1:%=tests/core/test_%.py)

# The firmware library under qemu. Each variant runs the tests that reach what it changes.
test-armv7m: $(VENV)/extra-test
	$(PYTEST) $(call core_tests,$(ARMV7M_CORE)) tests/machines/test_armv7m.py \
	  --deselect tests/core/test_challenge.py::test_table \
	  --target qemu:cortex-m3 --target qemu:cortex-m4
	$(PYTEST) $(call core_tests,backend scheme public_vectors) -k 'not cctv and not tr1' \
	  --target qemu:cortex-m3/low-memory
	$(PYTEST) $(call core_tests,backend xof) --target qemu:cortex-m4/every-round
	$(PYTEST) $(call core_tests,backend transform) --target qemu:cortex-m3/vartime
