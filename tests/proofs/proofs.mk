SUITES += test-proofs
PACKAGES += clang frama-c-base llvm

test-proofs: $(VENV)/extra-test $(VENV)/extra-test-proofs
	$(PYTEST) tests/proofs
