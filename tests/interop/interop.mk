SUITES += test-openssl
.PHONY: test-bouncy-castle

# Debian 12's openssl has no ML-DSA, so one from conda-forge stands in where the system's is too old.
HAS_ML_DSA = openssl list -signature-algorithms 2>/dev/null | grep -q ML-DSA
OPENSSL ?= $(shell $(HAS_ML_DSA) && command -v openssl || echo build/openssl/bin/openssl)

test-openssl: $(VENV)/extra-test $(filter build/%,$(OPENSSL))
	PYDILITHIUM_OPENSSL=$(OPENSSL) $(PYTEST) tests/interop/test_openssl.py

build/openssl/bin/openssl:
	@command -v micromamba >/dev/null || \
	  { echo 'Install micromamba, or name an openssl 3.5 or later with OPENSSL=PATH.' >&2; exit 1; }
	micromamba create --yes --quiet --prefix $(abspath build/openssl) \
	  --override-channels --channel conda-forge 'openssl>=3.5'

# Not among the SUITES, since it needs a JDK and Maven. Each release has a layout of its own.
test-bouncy-castle: $(VENV)/extra-test $(patsubst %,build/java/bcprov-jdk18on-%.jar,1.72 1.76 1.79 1.81 1.84)
	$(PYTEST) tests/interop/test_bouncy_castle.py

build/java/bcprov-jdk18on-%.jar:
	mvn --quiet dependency:copy -Dartifact=org.bouncycastle:bcprov-jdk18on:$* -DoutputDirectory=$(@D)
