// How wolfSSL is configured for the race: its fastest ML-DSA that still follows FIPS 204.
#define WOLFCRYPT_ONLY
#define SINGLE_THREADED
#define WOLFSSL_HAVE_MLDSA
#define WOLFSSL_SHA3
#define WOLFSSL_SHAKE128
#define WOLFSSL_SHAKE256
#define WOLFSSL_X86_64_BUILD
#define USE_INTEL_SPEEDUP

#define WC_MLDSA_CACHE_MATRIX_A
#define WC_MLDSA_CACHE_PRIV_VECTORS
#define WC_MLDSA_CACHE_PUB_VECTORS

#define NO_ASN
#define NO_DH
#define NO_DSA
#define NO_MD5
#define NO_PWDBASED
#define NO_RSA
#define NO_SHA
#define WOLFSSL_MLDSA_NO_ASN1
