SUITES += test-neon
PACKAGES += qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross

NEON_KECCAK_TESTS := $(addprefix tests/core/test_,backend.py xof.py public_vectors.py)

# Natively on Arm. On Linux, under qemu as well, with and without the SHA-3 extension.
test-neon: $(VENV)/extra-test
ifneq ($(filter aarch64 arm64,$(shell uname -m)),)
	$(PYTEST) tests/core tests/api --target neon --target neon/wide-sha3 --target neon/no-sha3
endif
ifneq ($(shell uname -sm),Darwin arm64)
	$(PYTEST) tests/core tests/machines/test_neon.py \
	  --target aarch64:neon --target aarch64:neon/cortex-a72
	$(PYTEST) $(NEON_KECCAK_TESTS) --target aarch64:neon/wide-sha3
endif

# Instruction counts, and then cycle estimates, which need Debian's llvm-19.
.PHONY: bench-neon bench-neon-awslc
bench-neon: $(VENV)/extra-test
	$(BIN)/python benchmarks/instructions_qemu.py --params ML-DSA-65 --signatures 8 \
	  aarch64:portable/scalar aarch64:neon aarch64:neon/wide-sha3 aarch64:neon/cortex-a72
	$(BIN)/python benchmarks/cycles_neon.py

# Instruction counts beside AWS-LC's, whose source cargo fetches.
bench-neon-awslc: $(VENV)/extra-test
	$(BIN)/python benchmarks/instructions_awslc.py
