SUITES += test-proofs
PACKAGES += clang frama-c-base llvm
# To compare the checker with each machine.
PACKAGES += qemu-user gcc-arm-none-eabi libnewlib-arm-none-eabi
PACKAGES += gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross

test-proofs: $(VENV)/extra-test $(VENV)/extra-test-proofs
	$(PYTEST) tests/proofs
