SUITES += test-z15
PACKAGES += qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross

test-z15: $(VENV)/extra-test
	$(PYTEST) tests/core tests/machines/test_z15.py \
	  $(addprefix --target=s390x:,z15 z15/vx z15/cpacf portable)

# Instruction counts, and then cycle estimates, which need Debian's llvm-19.
.PHONY: bench-z15
bench-z15: $(VENV)/extra-test
	$(BIN)/python benchmarks/instructions_qemu.py --params ML-DSA-65 --signatures 8 \
	  s390x:portable s390x:z15/vx s390x:z15/uninterrupted
	$(BIN)/python benchmarks/cycles_z15.py
