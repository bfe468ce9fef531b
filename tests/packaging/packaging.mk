SUITES += test-wheels
SLOW_SUITES += test-systems

test-wheels: $(VENV)/extra-test $(VENV)/extra-test-packaging
	$(BIN)/pytest -q -rP tests/packaging/test_wheels.py

# Needs the Debian packages wine and wine64.
test-systems: $(VENV)/extra-test $(VENV)/extra-test-systems
	$(PYTEST) tests/packaging/test_other_systems.py \
	  $(addprefix tests/core/test_,backend.py scheme.py public_vectors.py xof.py) \
	  $(foreach backend,$(BACKENDS),--target wine:$(backend) --target wine:$(backend)/msvc-branches)
