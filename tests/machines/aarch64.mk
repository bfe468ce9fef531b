SUITES += test-neon
PACKAGES += qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross

test-neon: $(VENV)/extra-test
	$(PYTEST) tests/core --target aarch64:neon
