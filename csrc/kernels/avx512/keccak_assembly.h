// Written by generate_keccak.py.
// clang-format off
#define KECCAK_SHORT_ROUNDS(kind, lanes) \
  ".balign 32\n" \
  "1:\n" \
  "vmovdqa64 %%" #kind "0, %%" #kind "25\n" \
  "vmovdqa64 %%" #kind "1, %%" #kind "26\n" \
  "vmovdqa64 %%" #kind "2, %%" #kind "27\n" \
  "vmovdqa64 %%" #kind "3, %%" #kind "28\n" \
  "vmovdqa64 %%" #kind "4, %%" #kind "29\n" \
  "vpternlogq $0x96, %%" #kind "5, %%" #kind "10, %%" #kind "25\n" \
  "vpternlogq $0x96, %%" #kind "6, %%" #kind "11, %%" #kind "26\n" \
  "vpternlogq $0x96, %%" #kind "7, %%" #kind "12, %%" #kind "27\n" \
  "vpternlogq $0x96, %%" #kind "8, %%" #kind "13, %%" #kind "28\n" \
  "vpternlogq $0x96, %%" #kind "9, %%" #kind "14, %%" #kind "29\n" \
  "vpternlogq $0x96, %%" #kind "15, %%" #kind "20, %%" #kind "25\n" \
  "vpternlogq $0x96, %%" #kind "16, %%" #kind "21, %%" #kind "26\n" \
  "vpternlogq $0x96, %%" #kind "17, %%" #kind "22, %%" #kind "27\n" \
  "vpternlogq $0x96, %%" #kind "18, %%" #kind "23, %%" #kind "28\n" \
  "vpternlogq $0x96, %%" #kind "19, %%" #kind "24, %%" #kind "29\n" \
  "vprolq $1, %%" #kind "26, %%" #kind "30\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "29, %%" #kind "20\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "29, %%" #kind "15\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "29, %%" #kind "10\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "29, %%" #kind "5\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "29, %%" #kind "0\n" \
  "vprolq $1, %%" #kind "28, %%" #kind "30\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "26, %%" #kind "22\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "26, %%" #kind "17\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "26, %%" #kind "12\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "26, %%" #kind "7\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "26, %%" #kind "2\n" \
  "vprolq $1, %%" #kind "29, %%" #kind "30\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "27, %%" #kind "23\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "27, %%" #kind "18\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "27, %%" #kind "13\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "27, %%" #kind "8\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "27, %%" #kind "3\n" \
  "vprolq $1, %%" #kind "25, %%" #kind "30\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "28, %%" #kind "24\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "28, %%" #kind "19\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "28, %%" #kind "14\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "28, %%" #kind "9\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "28, %%" #kind "4\n" \
  "vprolq $1, %%" #kind "27, %%" #kind "30\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "25, %%" #kind "21\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "25, %%" #kind "16\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "25, %%" #kind "11\n" \
  "vpternlogq $0x96, %%" #kind "30, %%" #kind "25, %%" #kind "6\n" \
  "vpternlogq $0x96, %%" #kind "1, %%" #kind "25, %%" #kind "30\n" \
  "vprolq $44, %%" #kind "6, %%" #kind "1\n" \
  "vprolq $20, %%" #kind "9, %%" #kind "6\n" \
  "vprolq $61, %%" #kind "22, %%" #kind "9\n" \
  "vprolq $39, %%" #kind "14, %%" #kind "22\n" \
  "vprolq $18, %%" #kind "20, %%" #kind "14\n" \
  "vprolq $62, %%" #kind "2, %%" #kind "20\n" \
  "vprolq $43, %%" #kind "12, %%" #kind "2\n" \
  "vprolq $25, %%" #kind "13, %%" #kind "12\n" \
  "vprolq $8, %%" #kind "19, %%" #kind "13\n" \
  "vprolq $56, %%" #kind "23, %%" #kind "19\n" \
  "vprolq $41, %%" #kind "15, %%" #kind "23\n" \
  "vprolq $27, %%" #kind "4, %%" #kind "15\n" \
  "vprolq $14, %%" #kind "24, %%" #kind "4\n" \
  "vprolq $2, %%" #kind "21, %%" #kind "24\n" \
  "vprolq $55, %%" #kind "8, %%" #kind "21\n" \
  "vprolq $45, %%" #kind "16, %%" #kind "8\n" \
  "vprolq $36, %%" #kind "5, %%" #kind "16\n" \
  "vprolq $28, %%" #kind "3, %%" #kind "5\n" \
  "vprolq $21, %%" #kind "18, %%" #kind "3\n" \
  "vprolq $15, %%" #kind "17, %%" #kind "18\n" \
  "vprolq $10, %%" #kind "11, %%" #kind "17\n" \
  "vprolq $6, %%" #kind "7, %%" #kind "11\n" \
  "vprolq $3, %%" #kind "10, %%" #kind "7\n" \
  "vprolq $1, %%" #kind "30, %%" #kind "10\n" \
  "vmovdqa64 %%" #kind "0, %%" #kind "25\n" \
  "vmovdqa64 %%" #kind "5, %%" #kind "26\n" \
  "vmovdqa64 %%" #kind "10, %%" #kind "27\n" \
  "vmovdqa64 %%" #kind "15, %%" #kind "28\n" \
  "vmovdqa64 %%" #kind "20, %%" #kind "29\n" \
  "vpternlogq $0xd2, %%" #kind "2, %%" #kind "1, %%" #kind "0\n" \
  "vpternlogq $0xd2, %%" #kind "7, %%" #kind "6, %%" #kind "5\n" \
  "vpternlogq $0xd2, %%" #kind "12, %%" #kind "11, %%" #kind "10\n" \
  "vpternlogq $0xd2, %%" #kind "17, %%" #kind "16, %%" #kind "15\n" \
  "vpternlogq $0xd2, %%" #kind "22, %%" #kind "21, %%" #kind "20\n" \
  "vpternlogq $0xd2, %%" #kind "4, %%" #kind "3, %%" #kind "2\n" \
  "vpternlogq $0xd2, %%" #kind "9, %%" #kind "8, %%" #kind "7\n" \
  "vpternlogq $0xd2, %%" #kind "14, %%" #kind "13, %%" #kind "12\n" \
  "vpternlogq $0xd2, %%" #kind "19, %%" #kind "18, %%" #kind "17\n" \
  "vpternlogq $0xd2, %%" #kind "24, %%" #kind "23, %%" #kind "22\n" \
  "vpternlogq $0xd2, %%" #kind "1, %%" #kind "0, %%" #kind "4\n" \
  "vpternlogq $0xd2, %%" #kind "6, %%" #kind "5, %%" #kind "9\n" \
  "vpternlogq $0xd2, %%" #kind "11, %%" #kind "10, %%" #kind "14\n" \
  "vpternlogq $0xd2, %%" #kind "16, %%" #kind "15, %%" #kind "19\n" \
  "vpternlogq $0xd2, %%" #kind "21, %%" #kind "20, %%" #kind "24\n" \
  "vpternlogq $0xd2, %%" #kind "3, %%" #kind "2, %%" #kind "1\n" \
  "vpternlogq $0xd2, %%" #kind "8, %%" #kind "7, %%" #kind "6\n" \
  "vpternlogq $0xd2, %%" #kind "13, %%" #kind "12, %%" #kind "11\n" \
  "vpternlogq $0xd2, %%" #kind "18, %%" #kind "17, %%" #kind "16\n" \
  "vpternlogq $0xd2, %%" #kind "23, %%" #kind "22, %%" #kind "21\n" \
  "vpternlogq $0xd2, %%" #kind "25, %%" #kind "4, %%" #kind "3\n" \
  "vpternlogq $0xd2, %%" #kind "26, %%" #kind "9, %%" #kind "8\n" \
  "vpternlogq $0xd2, %%" #kind "27, %%" #kind "14, %%" #kind "13\n" \
  "vpternlogq $0xd2, %%" #kind "28, %%" #kind "19, %%" #kind "18\n" \
  "vpternlogq $0xd2, %%" #kind "29, %%" #kind "24, %%" #kind "23\n" \
  "vpxorq (%[constant])%{1to" #lanes "%}, %%" #kind "0, %%" #kind "0\n" \
  "add $8, %[constant]\n" \
  "cmp %[constant], %[end]\n" \
  "jne 1b\n"

#define KECCAK_ZEN5_ROUNDS(kind, lanes) \
  "vmovdqa64 %%" #kind "0, %%" #kind "25\n" \
  "vmovdqa64 %%" #kind "1, %%" #kind "26\n" \
  "vmovdqa64 %%" #kind "2, %%" #kind "27\n" \
  "vmovdqa64 %%" #kind "3, %%" #kind "28\n" \
  "vmovdqa64 %%" #kind "4, %%" #kind "29\n" \
  "vpternlogq $0x96, %%" #kind "5, %%" #kind "10, %%" #kind "25\n" \
  "vpternlogq $0x96, %%" #kind "6, %%" #kind "11, %%" #kind "26\n" \
  "vpternlogq $0x96, %%" #kind "7, %%" #kind "12, %%" #kind "27\n" \
  "vpternlogq $0x96, %%" #kind "8, %%" #kind "13, %%" #kind "28\n" \
  "vpternlogq $0x96, %%" #kind "9, %%" #kind "14, %%" #kind "29\n" \
  "vpternlogq $0x96, %%" #kind "15, %%" #kind "20, %%" #kind "25\n" \
  "vpternlogq $0x96, %%" #kind "16, %%" #kind "21, %%" #kind "26\n" \
  "vpternlogq $0x96, %%" #kind "17, %%" #kind "22, %%" #kind "27\n" \
  "vpternlogq $0x96, %%" #kind "18, %%" #kind "23, %%" #kind "28\n" \
  "vpternlogq $0x96, %%" #kind "19, %%" #kind "24, %%" #kind "29\n" \
  ".balign 64\n" \
  "1:\n" \
  "vprolq $1, %%" #kind "27, %%" #kind "30\n" \
  "vprolq $1, %%" #kind "29, %%" #kind "31\n" \
  "vpxorq %%" #kind "27, %%" #kind "31, %%" #kind "27\n" \
  "vprolq $1, %%" #kind "25, %%" #kind "31\n" \
  "vpxorq %%" #kind "28, %%" #kind "31, %%" #kind "31\n" \
  "vpxorq %%" #kind "19, %%" #kind "31, %%" #kind "19\n" \
  "vprolq $8, %%" #kind "19, %%" #kind "19\n" \
  "vprolq $1, %%" #kind "28, %%" #kind "28\n" \
  "vpxorq %%" #kind "3, %%" #kind "27, %%" #kind "3\n" \
  "vpxorq %%" #kind "26, %%" #kind "28, %%" #kind "28\n" \
  "vpxorq %%" #kind "9, %%" #kind "31, %%" #kind "9\n" \
  "vprolq $1, %%" #kind "26, %%" #kind "26\n" \
  "vpxorq %%" #kind "25, %%" #kind "30, %%" #kind "25\n" \
  "vprolq $28, %%" #kind "3, %%" #kind "3\n" \
  "vpxorq %%" #kind "13, %%" #kind "27, %%" #kind "13\n" \
  "vpxorq %%" #kind "18, %%" #kind "27, %%" #kind "18\n" \
  "vpxorq %%" #kind "29, %%" #kind "26, %%" #kind "29\n" \
  "vpxorq %%" #kind "14, %%" #kind "31, %%" #kind "14\n" \
  "vpxorq %%" #kind "11, %%" #kind "25, %%" #kind "11\n" \
  "vpxorq %%" #kind "20, %%" #kind "29, %%" #kind "20\n" \
  "vprolq $25, %%" #kind "13, %%" #kind "13\n" \
  "vpxorq %%" #kind "1, %%" #kind "25, %%" #kind "1\n" \
  "vprolq $20, %%" #kind "9, %%" #kind "9\n" \
  "vpxorq %%" #kind "7, %%" #kind "28, %%" #kind "7\n" \
  "vprolq $1, %%" #kind "1, %%" #kind "1\n" \
  "vpxorq %%" #kind "10, %%" #kind "29, %%" #kind "10\n" \
  "vprolq $18, %%" #kind "20, %%" #kind "20\n" \
  "vprolq $6, %%" #kind "7, %%" #kind "7\n" \
  "vpxorq %%" #kind "22, %%" #kind "28, %%" #kind "22\n" \
  "vprolq $39, %%" #kind "14, %%" #kind "14\n" \
  "vmovdqa64 %%" #kind "7, %%" #kind "26\n" \
  "vpternlogq $0xd2, %%" #kind "19, %%" #kind "13, %%" #kind "26\n" \
  "vprolq $61, %%" #kind "22, %%" #kind "22\n" \
  "vpxorq %%" #kind "16, %%" #kind "25, %%" #kind "16\n" \
  "vpxorq %%" #kind "5, %%" #kind "29, %%" #kind "5\n" \
  "vprolq $10, %%" #kind "11, %%" #kind "11\n" \
  "vpxorq %%" #kind "8, %%" #kind "27, %%" #kind "8\n" \
  "vprolq $45, %%" #kind "16, %%" #kind "16\n" \
  "vpxorq %%" #kind "2, %%" #kind "28, %%" #kind "2\n" \
  "vprolq $62, %%" #kind "2, %%" #kind "2\n" \
  "vpxorq %%" #kind "17, %%" #kind "28, %%" #kind "17\n" \
  "vpxorq %%" #kind "24, %%" #kind "31, %%" #kind "24\n" \
  "vprolq $15, %%" #kind "17, %%" #kind "17\n" \
  "vpxorq %%" #kind "15, %%" #kind "29, %%" #kind "15\n" \
  "vpxorq %%" #kind "6, %%" #kind "25, %%" #kind "6\n" \
  "vprolq $55, %%" #kind "8, %%" #kind "8\n" \
  "vprolq $21, %%" #kind "18, %%" #kind "18\n" \
  "vpxorq %%" #kind "23, %%" #kind "27, %%" #kind "23\n" \
  "vprolq $3, %%" #kind "10, %%" #kind "10\n" \
  "vpxorq %%" #kind "12, %%" #kind "28, %%" #kind "12\n" \
  "vpxorq %%" #kind "4, %%" #kind "31, %%" #kind "4\n" \
  "vprolq $44, %%" #kind "6, %%" #kind "6\n" \
  "vprolq $36, %%" #kind "5, %%" #kind "5\n" \
  "vpxorq %%" #kind "0, %%" #kind "29, %%" #kind "0\n" \
  "vprolq $56, %%" #kind "23, %%" #kind "23\n" \
  "vprolq $43, %%" #kind "12, %%" #kind "12\n" \
  "vprolq $14, %%" #kind "24, %%" #kind "24\n" \
  "vprolq $27, %%" #kind "4, %%" #kind "4\n" \
  "vmovdqa64 %%" #kind "19, %%" #kind "27\n" \
  "vpternlogq $0xd2, %%" #kind "1, %%" #kind "20, %%" #kind "27\n" \
  "vpxorq %%" #kind "21, %%" #kind "25, %%" #kind "21\n" \
  "vmovdqa64 %%" #kind "1, %%" #kind "25\n" \
  "vpternlogq $0xd2, %%" #kind "13, %%" #kind "7, %%" #kind "25\n" \
  "vmovdqa64 %%" #kind "22, %%" #kind "28\n" \
  "vpternlogq $0xd2, %%" #kind "9, %%" #kind "3, %%" #kind "28\n" \
  "vmovdqa64 %%" #kind "10, %%" #kind "29\n" \
  "vpternlogq $0xd2, %%" #kind "22, %%" #kind "16, %%" #kind "29\n" \
  "vprolq $2, %%" #kind "21, %%" #kind "21\n" \
  "vmovdqa64 %%" #kind "9, %%" #kind "30\n" \
  "vpternlogq $0xd2, %%" #kind "16, %%" #kind "10, %%" #kind "30\n" \
  "vpternlogq $0xa6, %%" #kind "20, %%" #kind "7, %%" #kind "1\n" \
  "vpternlogq $0xa6, %%" #kind "3, %%" #kind "10, %%" #kind "9\n" \
  "vmovdqa64 %%" #kind "0, %%" #kind "7\n" \
  "vpternlogq $0xd2, %%" #kind "12, %%" #kind "6, %%" #kind "7\n" \
  "vpternlogq $0xd2, %%" #kind "20, %%" #kind "19, %%" #kind "13\n" \
  "vmovdqa64 %%" #kind "24, %%" #kind "10\n" \
  "vpternlogq $0xd2, %%" #kind "6, %%" #kind "0, %%" #kind "10\n" \
  "vpternlogq $0x9c, %%" #kind "24, %%" #kind "18, %%" #kind "0\n" \
  "vprolq $41, %%" #kind "15, %%" #kind "15\n" \
  "vmovdqa64 %%" #kind "21, %%" #kind "19\n" \
  "vpternlogq $0xd2, %%" #kind "8, %%" #kind "2, %%" #kind "19\n" \
  "vpternlogq $0x9c, %%" #kind "18, %%" #kind "12, %%" #kind "24\n" \
  "vmovdqa64 %%" #kind "5, %%" #kind "20\n" \
  "vpternlogq $0xd2, %%" #kind "17, %%" #kind "11, %%" #kind "20\n" \
  "vpxorq (%[constant])%{1to" #lanes "%}, %%" #kind "7, %%" #kind "7\n" \
  "vmovdqa64 %%" #kind "15, %%" #kind "31\n" \
  "vpternlogq $0xd2, %%" #kind "2, %%" #kind "21, %%" #kind "31\n" \
  "vpternlogq $0xd2, %%" #kind "3, %%" #kind "22, %%" #kind "16\n" \
  "vpternlogq $0xd2, %%" #kind "18, %%" #kind "12, %%" #kind "6\n" \
  "vmovdqa64 %%" #kind "8, %%" #kind "3\n" \
  "vpternlogq $0xd2, %%" #kind "15, %%" #kind "14, %%" #kind "3\n" \
  "vmovdqa64 %%" #kind "0, %%" #kind "12\n" \
  "vpternlogq $0x96, %%" #kind "27, %%" #kind "16, %%" #kind "12\n" \
  "vmovdqa64 %%" #kind "4, %%" #kind "18\n" \
  "vpternlogq $0xd2, %%" #kind "11, %%" #kind "5, %%" #kind "18\n" \
  "vmovdqa64 %%" #kind "17, %%" #kind "22\n" \
  "vpternlogq $0xd2, %%" #kind "4, %%" #kind "23, %%" #kind "22\n" \
  "vpternlogq $0xd2, %%" #kind "14, %%" #kind "8, %%" #kind "2\n" \
  "vpternlogq $0xa6, %%" #kind "23, %%" #kind "5, %%" #kind "4\n" \
  "vmovdqa64 %%" #kind "24, %%" #kind "5\n" \
  "vpternlogq $0x96, %%" #kind "13, %%" #kind "29, %%" #kind "5\n" \
  "vpternlogq $0xd2, %%" #kind "23, %%" #kind "17, %%" #kind "11\n" \
  "vmovdqa64 %%" #kind "7, %%" #kind "8\n" \
  "vpternlogq $0x96, %%" #kind "25, %%" #kind "9, %%" #kind "8\n" \
  "vmovdqa64 %%" #kind "10, %%" #kind "17\n" \
  "vpternlogq $0x96, %%" #kind "1, %%" #kind "28, %%" #kind "17\n" \
  "vpternlogq $0x96, %%" #kind "2, %%" #kind "18, %%" #kind "8\n" \
  "vmovdqa64 %%" #kind "6, %%" #kind "23\n" \
  "vpternlogq $0x96, %%" #kind "26, %%" #kind "30, %%" #kind "23\n" \
  "vpternlogq $0xd2, %%" #kind "21, %%" #kind "15, %%" #kind "14\n" \
  "vpternlogq $0x96, %%" #kind "19, %%" #kind "4, %%" #kind "17\n" \
  "vpternlogq $0x96, %%" #kind "14, %%" #kind "11, %%" #kind "5\n" \
  "vpternlogq $0x96, %%" #kind "31, %%" #kind "22, %%" #kind "12\n" \
  "vpternlogq $0x96, %%" #kind "3, %%" #kind "20, %%" #kind "23\n" \
  "vmovdqa64 %%" #kind "18, %%" #kind "15\n" \
  "vmovdqa64 %%" #kind "22, %%" #kind "18\n" \
  "vmovdqa64 %%" #kind "3, %%" #kind "21\n" \
  "vmovdqa64 %%" #kind "0, %%" #kind "3\n" \
  "vmovdqa64 %%" #kind "7, %%" #kind "0\n" \
  "vmovdqa64 %%" #kind "29, %%" #kind "7\n" \
  "vmovdqa64 %%" #kind "14, %%" #kind "22\n" \
  "vmovdqa64 %%" #kind "1, %%" #kind "14\n" \
  "vmovdqa64 %%" #kind "6, %%" #kind "1\n" \
  "vmovdqa64 %%" #kind "30, %%" #kind "6\n" \
  "vmovdqa64 %%" #kind "17, %%" #kind "29\n" \
  "vmovdqa64 %%" #kind "11, %%" #kind "17\n" \
  "vmovdqa64 %%" #kind "26, %%" #kind "11\n" \
  "vmovdqa64 %%" #kind "23, %%" #kind "26\n" \
  "vmovdqa64 %%" #kind "31, %%" #kind "23\n" \
  "vmovdqa64 %%" #kind "24, %%" #kind "30\n" \
  "vmovdqa64 %%" #kind "19, %%" #kind "24\n" \
  "vmovdqa64 %%" #kind "4, %%" #kind "19\n" \
  "vmovdqa64 %%" #kind "10, %%" #kind "4\n" \
  "vmovdqa64 %%" #kind "25, %%" #kind "10\n" \
  "vmovdqa64 %%" #kind "8, %%" #kind "25\n" \
  "vmovdqa64 %%" #kind "16, %%" #kind "8\n" \
  "vmovdqa64 %%" #kind "20, %%" #kind "16\n" \
  "vmovdqa64 %%" #kind "2, %%" #kind "20\n" \
  "vmovdqa64 %%" #kind "30, %%" #kind "2\n" \
  "vmovdqa64 %%" #kind "9, %%" #kind "30\n" \
  "vmovdqa64 %%" #kind "28, %%" #kind "9\n" \
  "vmovdqa64 %%" #kind "12, %%" #kind "28\n" \
  "vmovdqa64 %%" #kind "13, %%" #kind "12\n" \
  "vmovdqa64 %%" #kind "27, %%" #kind "13\n" \
  "vmovdqa64 %%" #kind "5, %%" #kind "27\n" \
  "vmovdqa64 %%" #kind "30, %%" #kind "5\n" \
  "add $8, %[constant]\n" \
  "cmp %[constant], %[end]\n" \
  "jne 1b\n"

#define KECCAK_EACH_WORD(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7) step(8) step(9) step(10) step(11) step(12) step(13) step(14) step(15) step(16) step(17) step(18) step(19) step(20) step(21) step(22) step(23) step(24)

#define KECCAK_CLOBBERS "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25", "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31"
