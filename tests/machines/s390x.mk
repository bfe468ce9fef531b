SUITES += test-z15
PACKAGES += qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross

test-z15: $(VENV)/extra-test
	$(PYTEST) tests/core --target s390x:z15
