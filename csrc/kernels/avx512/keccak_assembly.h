// Written by generate_keccak.py.
// clang-format off
#define KECCAK_ASSEMBLY \
  ".p2align 5\n" \
  "1:\n" \
  "vmovdqa64 %%ymm0, %%ymm25\n" \
  "vmovdqa64 %%ymm1, %%ymm26\n" \
  "vmovdqa64 %%ymm2, %%ymm27\n" \
  "vmovdqa64 %%ymm3, %%ymm28\n" \
  "vmovdqa64 %%ymm4, %%ymm29\n" \
  "vpternlogq $0x96, %%ymm5, %%ymm10, %%ymm25\n" \
  "vpternlogq $0x96, %%ymm6, %%ymm11, %%ymm26\n" \
  "vpternlogq $0x96, %%ymm7, %%ymm12, %%ymm27\n" \
  "vpternlogq $0x96, %%ymm8, %%ymm13, %%ymm28\n" \
  "vpternlogq $0x96, %%ymm9, %%ymm14, %%ymm29\n" \
  "vpternlogq $0x96, %%ymm15, %%ymm20, %%ymm25\n" \
  "vpternlogq $0x96, %%ymm16, %%ymm21, %%ymm26\n" \
  "vpternlogq $0x96, %%ymm17, %%ymm22, %%ymm27\n" \
  "vpternlogq $0x96, %%ymm18, %%ymm23, %%ymm28\n" \
  "vpternlogq $0x96, %%ymm19, %%ymm24, %%ymm29\n" \
  "vprolq $1, %%ymm26, %%ymm30\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm29, %%ymm20\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm29, %%ymm15\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm29, %%ymm10\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm29, %%ymm5\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm29, %%ymm0\n" \
  "vprolq $1, %%ymm28, %%ymm30\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm26, %%ymm22\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm26, %%ymm17\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm26, %%ymm12\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm26, %%ymm7\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm26, %%ymm2\n" \
  "vprolq $1, %%ymm29, %%ymm30\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm27, %%ymm23\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm27, %%ymm18\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm27, %%ymm13\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm27, %%ymm8\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm27, %%ymm3\n" \
  "vprolq $1, %%ymm25, %%ymm30\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm28, %%ymm24\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm28, %%ymm19\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm28, %%ymm14\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm28, %%ymm9\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm28, %%ymm4\n" \
  "vprolq $1, %%ymm27, %%ymm30\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm25, %%ymm21\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm25, %%ymm16\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm25, %%ymm11\n" \
  "vpternlogq $0x96, %%ymm30, %%ymm25, %%ymm6\n" \
  "vpternlogq $0x96, %%ymm1, %%ymm25, %%ymm30\n" \
  "vprolq $44, %%ymm6, %%ymm1\n" \
  "vprolq $20, %%ymm9, %%ymm6\n" \
  "vprolq $61, %%ymm22, %%ymm9\n" \
  "vprolq $39, %%ymm14, %%ymm22\n" \
  "vprolq $18, %%ymm20, %%ymm14\n" \
  "vprolq $62, %%ymm2, %%ymm20\n" \
  "vprolq $43, %%ymm12, %%ymm2\n" \
  "vprolq $25, %%ymm13, %%ymm12\n" \
  "vprolq $8, %%ymm19, %%ymm13\n" \
  "vprolq $56, %%ymm23, %%ymm19\n" \
  "vprolq $41, %%ymm15, %%ymm23\n" \
  "vprolq $27, %%ymm4, %%ymm15\n" \
  "vprolq $14, %%ymm24, %%ymm4\n" \
  "vprolq $2, %%ymm21, %%ymm24\n" \
  "vprolq $55, %%ymm8, %%ymm21\n" \
  "vprolq $45, %%ymm16, %%ymm8\n" \
  "vprolq $36, %%ymm5, %%ymm16\n" \
  "vprolq $28, %%ymm3, %%ymm5\n" \
  "vprolq $21, %%ymm18, %%ymm3\n" \
  "vprolq $15, %%ymm17, %%ymm18\n" \
  "vprolq $10, %%ymm11, %%ymm17\n" \
  "vprolq $6, %%ymm7, %%ymm11\n" \
  "vprolq $3, %%ymm10, %%ymm7\n" \
  "vprolq $1, %%ymm30, %%ymm10\n" \
  "vmovdqa64 %%ymm0, %%ymm25\n" \
  "vmovdqa64 %%ymm5, %%ymm26\n" \
  "vmovdqa64 %%ymm10, %%ymm27\n" \
  "vmovdqa64 %%ymm15, %%ymm28\n" \
  "vmovdqa64 %%ymm20, %%ymm29\n" \
  "vpternlogq $0xd2, %%ymm2, %%ymm1, %%ymm0\n" \
  "vpternlogq $0xd2, %%ymm7, %%ymm6, %%ymm5\n" \
  "vpternlogq $0xd2, %%ymm12, %%ymm11, %%ymm10\n" \
  "vpternlogq $0xd2, %%ymm17, %%ymm16, %%ymm15\n" \
  "vpternlogq $0xd2, %%ymm22, %%ymm21, %%ymm20\n" \
  "vpternlogq $0xd2, %%ymm4, %%ymm3, %%ymm2\n" \
  "vpternlogq $0xd2, %%ymm9, %%ymm8, %%ymm7\n" \
  "vpternlogq $0xd2, %%ymm14, %%ymm13, %%ymm12\n" \
  "vpternlogq $0xd2, %%ymm19, %%ymm18, %%ymm17\n" \
  "vpternlogq $0xd2, %%ymm24, %%ymm23, %%ymm22\n" \
  "vpternlogq $0xd2, %%ymm1, %%ymm0, %%ymm4\n" \
  "vpternlogq $0xd2, %%ymm6, %%ymm5, %%ymm9\n" \
  "vpternlogq $0xd2, %%ymm11, %%ymm10, %%ymm14\n" \
  "vpternlogq $0xd2, %%ymm16, %%ymm15, %%ymm19\n" \
  "vpternlogq $0xd2, %%ymm21, %%ymm20, %%ymm24\n" \
  "vpternlogq $0xd2, %%ymm3, %%ymm2, %%ymm1\n" \
  "vpternlogq $0xd2, %%ymm8, %%ymm7, %%ymm6\n" \
  "vpternlogq $0xd2, %%ymm13, %%ymm12, %%ymm11\n" \
  "vpternlogq $0xd2, %%ymm18, %%ymm17, %%ymm16\n" \
  "vpternlogq $0xd2, %%ymm23, %%ymm22, %%ymm21\n" \
  "vpternlogq $0xd2, %%ymm25, %%ymm4, %%ymm3\n" \
  "vpternlogq $0xd2, %%ymm26, %%ymm9, %%ymm8\n" \
  "vpternlogq $0xd2, %%ymm27, %%ymm14, %%ymm13\n" \
  "vpternlogq $0xd2, %%ymm28, %%ymm19, %%ymm18\n" \
  "vpternlogq $0xd2, %%ymm29, %%ymm24, %%ymm23\n" \
  "vpxorq (%[constant])%{1to4%}, %%ymm0, %%ymm0\n" \
  "add $8, %[constant]\n" \
  "cmp %[constant], %[end]\n" \
  "jne 1b\n"

#define KECCAK_EACH_WORD(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7) step(8) step(9) step(10) step(11) step(12) step(13) step(14) step(15) step(16) step(17) step(18) step(19) step(20) step(21) step(22) step(23) step(24)

#define KECCAK_CLOBBERS "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30"
