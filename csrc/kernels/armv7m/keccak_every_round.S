// Written by generate_keccak.py.
  .syntax unified
  .thumb
  .section .text.dl_armv7m_permute_every_round, "ax", %progbits
  .balign 4
.Lconstants:
  .word 0x00000001, 0x00000000
  .word 0x00000000, 0x00000089
  .word 0x00000000, 0x8000008b
  .word 0x00000000, 0x80008080
  .word 0x00000001, 0x0000008b
  .word 0x00000001, 0x00008000
  .word 0x00000001, 0x80008088
  .word 0x00000001, 0x80000082
  .word 0x00000000, 0x0000000b
  .word 0x00000000, 0x0000000a
  .word 0x00000001, 0x00008082
  .word 0x00000000, 0x00008003
  .word 0x00000001, 0x0000808b
  .word 0x00000001, 0x8000000b
  .word 0x00000001, 0x8000008a
  .word 0x00000001, 0x80000081
  .word 0x00000000, 0x80000081
  .word 0x00000000, 0x80000008
  .word 0x00000000, 0x00000083
  .word 0x00000000, 0x80008003
  .word 0x00000001, 0x80008088
  .word 0x00000000, 0x80000088
  .word 0x00000001, 0x00008000
  .word 0x00000000, 0x80008082
  .global dl_armv7m_permute_every_round
  .type dl_armv7m_permute_every_round, %function
dl_armv7m_permute_every_round:
  push {r4-r11, lr}
  sub sp, #44
  adr r1, .Lconstants
  str r1, [sp, #40]
  // Round 0 of four.
  ldr r1, [r0, #0]
  ldr r2, [r0, #40]
  ldr r3, [r0, #80]
  ldr r4, [r0, #120]
  ldr r5, [r0, #160]
  eor r1, r1, r2
  eor r1, r1, r3
  eor r1, r1, r4
  eor r1, r1, r5
  ldr r2, [r0, #4]
  ldr r3, [r0, #44]
  ldr r4, [r0, #84]
  ldr r5, [r0, #124]
  ldr r6, [r0, #164]
  eor r2, r2, r3
  eor r2, r2, r4
  eor r2, r2, r5
  eor r2, r2, r6
  ldr r3, [r0, #16]
  ldr r4, [r0, #56]
  ldr r5, [r0, #96]
  ldr r6, [r0, #136]
  ldr r7, [r0, #176]
  eor r3, r3, r4
  eor r3, r3, r5
  eor r3, r3, r6
  eor r3, r3, r7
  ldr r4, [r0, #20]
  ldr r5, [r0, #60]
  ldr r6, [r0, #100]
  ldr r7, [r0, #140]
  ldr r8, [r0, #180]
  eor r4, r4, r5
  eor r4, r4, r6
  eor r4, r4, r7
  eor r4, r4, r8
  eor r5, r1, r4, ror #31
  eor r6, r2, r3
  ldr r7, [r0, #32]
  ldr r8, [r0, #72]
  ldr r9, [r0, #112]
  ldr r10, [r0, #152]
  ldr r11, [r0, #192]
  eor r7, r7, r8
  eor r7, r7, r9
  eor r7, r7, r10
  eor r7, r7, r11
  ldr r8, [r0, #36]
  ldr r9, [r0, #76]
  ldr r10, [r0, #116]
  ldr r11, [r0, #156]
  ldr r12, [r0, #196]
  eor r8, r8, r9
  eor r8, r8, r10
  eor r8, r8, r11
  eor r8, r8, r12
  eor r3, r3, r8, ror #31
  eor r4, r4, r7
  ldr r9, [r0, #8]
  ldr r10, [r0, #48]
  ldr r11, [r0, #88]
  ldr r12, [r0, #128]
  ldr lr, [r0, #168]
  eor r9, r9, r10
  eor r9, r9, r11
  eor r9, r9, r12
  eor r9, r9, lr
  ldr r10, [r0, #12]
  ldr r11, [r0, #52]
  ldr r12, [r0, #92]
  ldr lr, [r0, #132]
  str r6, [sp, #0]
  ldr r6, [r0, #172]
  eor r10, r10, r11
  eor r10, r10, r12
  eor r10, r10, lr
  eor r6, r10, r6
  eor r7, r7, r6, ror #31
  eor r8, r8, r9
  ldr r10, [r0, #24]
  ldr r11, [r0, #64]
  ldr r12, [r0, #104]
  ldr lr, [r0, #144]
  str r8, [sp, #4]
  ldr r8, [r0, #184]
  eor r10, r10, r11
  eor r10, r10, r12
  eor r10, r10, lr
  eor r8, r10, r8
  ldr r10, [r0, #28]
  ldr r11, [r0, #68]
  ldr r12, [r0, #108]
  ldr lr, [r0, #148]
  str r3, [sp, #8]
  ldr r3, [r0, #188]
  eor r10, r10, r11
  eor r10, r10, r12
  eor r10, r10, lr
  eor r3, r10, r3
  eor r9, r9, r3, ror #31
  eor r6, r6, r8
  eor r2, r8, r2, ror #31
  eor r1, r3, r1
  ldr r3, [r0, #0]
  ldr r8, [r0, #48]
  ldr r10, [r0, #100]
  ldr r11, [r0, #148]
  ldr r12, [r0, #192]
  eor r3, r7, r3
  eor r8, r5, r8
  eor r10, r6, r10
  eor r11, r4, r11
  eor r12, r2, r12
  bic lr, r10, r8
  eor lr, r3, lr, ror #10
  str r9, [sp, #12]
  ldr r9, [sp, #40]
  ldr r9, [r9, #0]
  eor r9, lr, r9
  str r9, [r0, #0]
  bic r9, r11, r10, ror #21
  eor r9, r8, r9, ror #11
  str r9, [r0, #48]
  bic r9, r12, r11, ror #28
  eor r9, r10, r9, ror #15
  str r9, [r0, #100]
  bic r9, r3, r12, ror #25
  eor r9, r9, r11, ror #21
  str r9, [r0, #148]
  bic r3, r8, r3, ror #22
  eor r3, r12, r3, ror #17
  str r3, [r0, #192]
  ldr r3, [r0, #36]
  ldr r8, [r0, #40]
  ldr r9, [r0, #88]
  ldr r10, [r0, #140]
  ldr r11, [r0, #184]
  eor r3, r1, r3
  eor r8, r7, r8
  eor r9, r5, r9
  eor r10, r6, r10
  ldr r12, [sp, #8]
  eor r11, r12, r11
  bic lr, r9, r8, ror #19
  eor lr, r3, lr, ror #9
  str lr, [r0, #40]
  bic lr, r10, r9, ror #3
  eor lr, r8, lr, ror #10
  str lr, [r0, #88]
  bic lr, r11, r10, ror #20
  eor r9, r9, lr, ror #9
  str r9, [r0, #140]
  bic r9, r3, r11, ror #18
  eor r9, r10, r9, ror #26
  str r9, [r0, #184]
  bic r3, r8, r3, ror #4
  eor r3, r11, r3, ror #10
  str r3, [r0, #36]
  ldr r3, [r0, #8]
  ldr r8, [r0, #60]
  ldr r9, [r0, #104]
  ldr r10, [r0, #156]
  ldr r11, [r0, #164]
  eor r3, r5, r3
  eor r8, r6, r8
  eor r9, r12, r9
  eor r10, r1, r10
  ldr lr, [sp, #4]
  eor r11, lr, r11
  str r5, [sp, #16]
  bic r5, r9, r8, ror #9
  eor r5, r3, r5, ror #20
  str r5, [r0, #164]
  bic r5, r10, r9, ror #24
  eor r5, r8, r5, ror #31
  str r5, [r0, #8]
  bic r5, r11, r10, ror #5
  eor r5, r9, r5, ror #3
  str r5, [r0, #60]
  bic r5, r3, r11, ror #23
  eor r5, r5, r10, ror #28
  str r5, [r0, #104]
  bic r3, r8, r3, ror #3
  eor r3, r11, r3, ror #6
  str r3, [r0, #156]
  ldr r3, [r0, #20]
  ldr r5, [r0, #64]
  ldr r8, [r0, #112]
  ldr r9, [r0, #120]
  ldr r10, [r0, #172]
  eor r3, r6, r3
  eor r5, r12, r5
  eor r8, r2, r8
  eor r9, r7, r9
  ldr r11, [sp, #0]
  eor r10, r11, r10
  str r7, [sp, #20]
  bic r7, r8, r5, ror #24
  eor r7, r3, r7, ror #12
  str r7, [r0, #120]
  bic r7, r9, r8, ror #1
  eor r7, r5, r7, ror #7
  str r7, [r0, #172]
  bic r7, r10, r9, ror #13
  eor r7, r8, r7, ror #18
  str r7, [r0, #20]
  bic r7, r3, r10, ror #30
  eor r7, r9, r7, ror #21
  str r7, [r0, #64]
  bic r3, r5, r3, ror #28
  eor r3, r10, r3, ror #6
  str r3, [r0, #112]
  ldr r3, [r0, #24]
  ldr r5, [r0, #72]
  ldr r7, [r0, #84]
  ldr r8, [r0, #132]
  ldr r9, [r0, #180]
  eor r3, r12, r3
  eor r5, r2, r5
  eor r7, lr, r7
  eor r8, r11, r8
  eor r6, r6, r9
  bic r9, r7, r5, ror #24
  eor r9, r3, r9, ror #12
  str r9, [r0, #84]
  bic r9, r8, r7, ror #21
  eor r9, r5, r9, ror #19
  str r9, [r0, #132]
  bic r9, r6, r8, ror #8
  eor r7, r7, r9, ror #3
  str r7, [r0, #180]
  bic r7, r3, r6, ror #15
  eor r7, r8, r7, ror #9
  str r7, [r0, #24]
  bic r3, r5, r3, ror #28
  eor r3, r6, r3, ror #21
  str r3, [r0, #72]
  ldr r3, [r0, #28]
  ldr r5, [r0, #76]
  ldr r6, [r0, #80]
  ldr r7, [r0, #128]
  ldr r8, [r0, #176]
  eor r3, r4, r3
  eor r5, r1, r5
  ldr r9, [sp, #20]
  eor r6, r9, r6
  ldr r10, [sp, #16]
  eor r7, r10, r7
  ldr r12, [sp, #12]
  eor r8, r12, r8
  bic r9, r6, r5, ror #23
  eor r9, r3, r9, ror #13
  str r9, [r0, #80]
  bic r9, r7, r6, ror #21
  eor r9, r5, r9, ror #20
  str r9, [r0, #128]
  bic r9, r8, r7, ror #8
  eor r6, r6, r9, ror #3
  str r6, [r0, #176]
  bic r6, r3, r8, ror #16
  eor r6, r7, r6, ror #8
  str r6, [r0, #28]
  bic r3, r5, r3, ror #28
  eor r3, r8, r3, ror #20
  str r3, [r0, #76]
  ldr r3, [r0, #16]
  ldr r5, [r0, #68]
  ldr r6, [r0, #116]
  ldr r7, [r0, #124]
  ldr r8, [r0, #168]
  eor r3, r12, r3
  eor r5, r4, r5
  eor r6, r1, r6
  eor r7, lr, r7
  eor r8, r10, r8
  bic r9, r6, r5, ror #24
  eor r9, r3, r9, ror #11
  str r9, [r0, #124]
  bic r9, r7, r6, ror #1
  eor r9, r5, r9, ror #7
  str r9, [r0, #168]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #19
  str r6, [r0, #16]
  bic r6, r3, r8, ror #30
  eor r6, r7, r6, ror #22
  str r6, [r0, #68]
  bic r3, r5, r3, ror #29
  eor r3, r8, r3, ror #5
  str r3, [r0, #116]
  ldr r3, [r0, #12]
  ldr r5, [r0, #56]
  ldr r6, [r0, #108]
  ldr r7, [r0, #152]
  ldr r8, [r0, #160]
  eor r3, r11, r3
  eor r5, r12, r5
  eor r6, r4, r6
  eor r7, r2, r7
  ldr r9, [sp, #20]
  eor r8, r9, r8
  bic r9, r6, r5, ror #10
  eor r9, r3, r9, ror #20
  str r9, [r0, #160]
  bic r9, r7, r6, ror #23
  eor r9, r5, r9, ror #31
  str r9, [r0, #12]
  bic r9, r8, r7, ror #5
  eor r6, r6, r9, ror #4
  str r6, [r0, #56]
  bic r6, r3, r8, ror #24
  eor r6, r7, r6, ror #3
  str r6, [r0, #108]
  bic r3, r5, r3, ror #2
  eor r3, r8, r3, ror #6
  str r3, [r0, #152]
  ldr r3, [r0, #32]
  ldr r5, [r0, #44]
  ldr r6, [r0, #92]
  ldr r7, [r0, #136]
  ldr r8, [r0, #188]
  eor r2, r2, r3
  eor r3, lr, r5
  eor r5, r11, r6
  eor r6, r12, r7
  eor r4, r4, r8
  bic r7, r5, r3, ror #19
  eor r7, r2, r7, ror #8
  str r7, [r0, #44]
  bic r7, r6, r5, ror #2
  eor r7, r3, r7, ror #11
  str r7, [r0, #92]
  bic r7, r4, r6, ror #21
  eor r5, r5, r7, ror #9
  str r5, [r0, #136]
  bic r5, r2, r4, ror #17
  eor r5, r6, r5, ror #26
  str r5, [r0, #188]
  bic r2, r3, r2, ror #5
  eor r2, r4, r2, ror #10
  str r2, [r0, #32]
  ldr r2, [r0, #4]
  ldr r3, [r0, #52]
  ldr r4, [r0, #96]
  ldr r5, [r0, #144]
  ldr r6, [r0, #196]
  eor r2, lr, r2
  eor r3, r11, r3
  eor r4, r12, r4
  ldr r7, [sp, #8]
  eor r5, r7, r5
  eor r1, r1, r6
  bic r6, r4, r3, ror #31
  eor r6, r2, r6, ror #11
  ldr r7, [sp, #40]
  ldr r7, [r7, #4]
  eor r6, r6, r7
  str r6, [r0, #4]
  bic r6, r5, r4, ror #21
  eor r6, r3, r6, ror #12
  str r6, [r0, #52]
  bic r6, r1, r5, ror #29
  eor r4, r4, r6, ror #14
  str r4, [r0, #96]
  bic r4, r2, r1, ror #25
  eor r4, r4, r5, ror #22
  str r4, [r0, #144]
  bic r2, r3, r2, ror #22
  eor r1, r1, r2, ror #17
  str r1, [r0, #196]
.Lloop:
  // Round 1 of four.
  ldr r1, [r0, #0]
  ldr r2, [r0, #84]
  ldr r3, [r0, #160]
  ldr r4, [r0, #40]
  ldr r5, [r0, #124]
  eor r1, r1, r2, ror #18
  eor r1, r1, r3, ror #31
  eor r1, r1, r4, ror #18
  eor r1, r1, r5, ror #1
  ldr r2, [r0, #4]
  ldr r3, [r0, #80]
  ldr r4, [r0, #164]
  ldr r5, [r0, #44]
  ldr r6, [r0, #120]
  eor r2, r2, r3, ror #18
  eor r2, r2, r4
  eor r2, r2, r5, ror #19
  eor r2, r2, r6, ror #1
  ldr r3, [r0, #100]
  ldr r4, [r0, #180]
  ldr r5, [r0, #56]
  ldr r6, [r0, #140]
  ldr r7, [r0, #16]
  eor r3, r3, r4, ror #20
  eor r3, r3, r5, ror #9
  eor r3, r3, r6, ror #17
  eor r3, r3, r7, ror #2
  ldr r4, [r0, #96]
  ldr r5, [r0, #176]
  ldr r6, [r0, #60]
  ldr r7, [r0, #136]
  ldr r8, [r0, #20]
  eor r4, r4, r5, ror #20
  eor r4, r4, r6, ror #9
  eor r4, r4, r7, ror #16
  eor r4, r4, r8, ror #2
  eor r5, r1, r4, ror #10
  eor r6, r2, r3, ror #10
  ldr r7, [r0, #192]
  ldr r8, [r0, #72]
  ldr r9, [r0, #152]
  ldr r10, [r0, #36]
  ldr r11, [r0, #116]
  eor r7, r7, r8, ror #8
  eor r7, r7, r9, ror #30
  eor r7, r7, r10, ror #11
  eor r7, r7, r11, ror #6
  ldr r8, [r0, #196]
  ldr r9, [r0, #76]
  ldr r10, [r0, #156]
  ldr r11, [r0, #32]
  ldr r12, [r0, #112]
  eor r8, r8, r9, ror #9
  eor r8, r8, r10, ror #30
  eor r8, r8, r11, ror #11
  eor r8, r8, r12, ror #6
  eor r3, r3, r8, ror #14
  eor r4, r4, r7, ror #14
  ldr r9, [r0, #48]
  ldr r10, [r0, #132]
  ldr r11, [r0, #12]
  ldr r12, [r0, #88]
  ldr lr, [r0, #168]
  eor r9, r9, r10, ror #12
  eor r9, r9, r11, ror #19
  eor r9, r9, r12, ror #4
  eor r9, r9, lr, ror #26
  ldr r10, [r0, #52]
  ldr r11, [r0, #128]
  ldr r12, [r0, #8]
  ldr lr, [r0, #92]
  str r6, [sp, #0]
  ldr r6, [r0, #172]
  eor r10, r10, r11, ror #12
  eor r10, r10, r12, ror #19
  eor r10, r10, lr, ror #4
  eor r6, r10, r6, ror #27
  eor r7, r7, r6, ror #16
  eor r8, r8, r9, ror #17
  ldr r10, [r0, #148]
  ldr r11, [r0, #24]
  ldr r12, [r0, #108]
  ldr lr, [r0, #184]
  str r8, [sp, #4]
  ldr r8, [r0, #68]
  eor r10, r10, r11, ror #9
  eor r10, r10, r12, ror #28
  eor r10, r10, lr, ror #24
  eor r8, r10, r8, ror #11
  ldr r10, [r0, #144]
  ldr r11, [r0, #28]
  ldr r12, [r0, #104]
  ldr lr, [r0, #188]
  str r3, [sp, #8]
  ldr r3, [r0, #64]
  eor r10, r10, r11, ror #10
  eor r10, r10, r12
  eor r10, r10, lr, ror #25
  eor r3, r10, r3, ror #12
  eor r9, r9, r3, ror #21
  eor r6, r8, r6, ror #10
  eor r2, r8, r2, ror #31
  eor r1, r3, r1
  ldr r3, [r0, #0]
  ldr r8, [r0, #132]
  ldr r10, [r0, #60]
  ldr r11, [r0, #188]
  ldr r12, [r0, #116]
  eor r3, r3, r7, ror #25
  eor r8, r5, r8, ror #22
  eor r10, r6, r10, ror #20
  eor r11, r4, r11, ror #14
  eor r12, r2, r12, ror #31
  bic lr, r10, r8
  eor lr, r3, lr, ror #10
  str r9, [sp, #12]
  ldr r9, [sp, #40]
  ldr r9, [r9, #8]
  eor r9, lr, r9
  str r9, [r0, #0]
  bic r9, r11, r10, ror #10
  eor r9, r9, r8, ror #10
  str r9, [r0, #132]
  bic r9, r12, r11, ror #7
  eor r9, r10, r9, ror #15
  str r9, [r0, #60]
  bic r9, r3, r12, ror #25
  eor r9, r11, r9
  str r9, [r0, #188]
  bic r3, r8, r3, ror #22
  eor r3, r12, r3, ror #17
  str r3, [r0, #116]
  ldr r3, [r0, #196]
  ldr r8, [r0, #84]
  ldr r9, [r0, #12]
  ldr r10, [r0, #136]
  ldr r11, [r0, #68]
  eor r3, r1, r3, ror #25
  eor r8, r7, r8, ror #25
  eor r9, r5, r9, ror #29
  eor r10, r6, r10, ror #27
  ldr r12, [sp, #8]
  eor r11, r12, r11, ror #1
  bic lr, r9, r8, ror #12
  eor lr, r3, lr, ror #9
  str lr, [r0, #84]
  bic lr, r10, r9, ror #3
  eor lr, r8, lr, ror #17
  str lr, [r0, #12]
  bic lr, r11, r10, ror #10
  eor r9, r9, lr, ror #19
  str r9, [r0, #136]
  bic r9, r3, r11, ror #28
  eor r9, r10, r9, ror #26
  str r9, [r0, #68]
  bic r3, r8, r3, ror #11
  eor r3, r11, r3, ror #25
  str r3, [r0, #196]
  ldr r3, [r0, #48]
  ldr r8, [r0, #176]
  ldr r9, [r0, #108]
  ldr r10, [r0, #32]
  ldr r11, [r0, #120]
  eor r3, r5, r3, ror #10
  eor r8, r6, r8, ror #31
  eor r9, r12, r9, ror #18
  eor r10, r1, r10, ror #4
  ldr lr, [sp, #4]
  eor r11, lr, r11, ror #8
  str r5, [sp, #16]
  bic r5, r9, r8, ror #31
  eor r5, r3, r5, ror #30
  str r5, [r0, #120]
  bic r5, r10, r9, ror #2
  eor r5, r8, r5, ror #31
  str r5, [r0, #48]
  bic r5, r11, r10, ror #12
  eor r5, r9, r5, ror #18
  str r5, [r0, #176]
  bic r5, r3, r11, ror #16
  eor r5, r5, r10, ror #28
  str r5, [r0, #108]
  bic r3, r8, r3, ror #3
  eor r3, r11, r3, ror #13
  str r3, [r0, #32]
  ldr r3, [r0, #96]
  ldr r5, [r0, #24]
  ldr r8, [r0, #152]
  ldr r9, [r0, #40]
  ldr r10, [r0, #172]
  eor r3, r6, r3, ror #11
  eor r5, r12, r5, ror #31
  eor r8, r2, r8, ror #23
  eor r9, r7, r9, ror #25
  ldr r11, [sp, #0]
  eor r10, r11, r10, ror #5
  str r7, [sp, #20]
  bic r7, r8, r5, ror #2
  eor r7, r3, r7, ror #12
  str r7, [r0, #40]
  bic r7, r9, r8, ror #8
  eor r7, r5, r7, ror #22
  str r7, [r0, #172]
  bic r7, r10, r9, ror #6
  eor r7, r8, r7, ror #18
  str r7, [r0, #96]
  bic r7, r3, r10, ror #30
  eor r7, r9, r7, ror #28
  str r7, [r0, #24]
  bic r3, r5, r3, ror #18
  eor r3, r10, r3, ror #16
  str r3, [r0, #152]
  ldr r3, [r0, #148]
  ldr r5, [r0, #72]
  ldr r7, [r0, #164]
  ldr r8, [r0, #92]
  ldr r9, [r0, #20]
  eor r3, r3, r12, ror #10
  eor r5, r2, r5, ror #1
  eor r7, r7, lr, ror #25
  eor r8, r11, r8, ror #14
  eor r6, r6, r9, ror #13
  bic r9, r7, r5, ror #24
  eor r9, r3, r9, ror #12
  str r9, [r0, #164]
  bic r9, r8, r7, ror #21
  eor r9, r5, r9, ror #19
  str r9, [r0, #92]
  bic r9, r6, r8, ror #8
  eor r7, r7, r9, ror #3
  str r7, [r0, #20]
  bic r7, r3, r6, ror #15
  eor r7, r8, r7, ror #9
  str r7, [r0, #148]
  bic r3, r5, r3, ror #28
  eor r3, r6, r3, ror #21
  str r3, [r0, #72]
  ldr r3, [r0, #144]
  ldr r5, [r0, #76]
  ldr r6, [r0, #160]
  ldr r7, [r0, #88]
  ldr r8, [r0, #16]
  eor r3, r3, r4, ror #11
  eor r5, r1, r5, ror #2
  ldr r9, [sp, #20]
  eor r6, r9, r6, ror #6
  ldr r10, [sp, #16]
  eor r7, r10, r7, ror #14
  ldr r12, [sp, #12]
  eor r8, r12, r8, ror #2
  bic r9, r6, r5, ror #30
  eor r9, r3, r9, ror #6
  str r9, [r0, #160]
  bic r9, r7, r6, ror #14
  eor r9, r5, r9, ror #20
  str r9, [r0, #88]
  bic r9, r8, r7, ror #30
  eor r6, r6, r9, ror #20
  str r6, [r0, #16]
  bic r6, r3, r8, ror #26
  eor r6, r7, r6, ror #8
  str r6, [r0, #144]
  bic r3, r5, r3, ror #28
  eor r3, r8, r3, ror #10
  str r3, [r0, #76]
  ldr r3, [r0, #100]
  ldr r5, [r0, #28]
  ldr r6, [r0, #156]
  ldr r7, [r0, #44]
  ldr r8, [r0, #168]
  eor r3, r12, r3
  eor r5, r4, r5, ror #31
  eor r6, r1, r6, ror #23
  eor r7, lr, r7, ror #26
  eor r8, r10, r8, ror #4
  bic r9, r6, r5, ror #3
  eor r9, r3, r9, ror #1
  str r9, [r0, #44]
  bic r9, r7, r6, ror #8
  eor r9, r5, r9, ror #21
  str r9, [r0, #168]
  bic r9, r8, r7, ror #5
  eor r6, r6, r9, ror #19
  str r6, [r0, #100]
  bic r6, r3, r8, ror #20
  eor r6, r7, r6, ror #7
  str r6, [r0, #28]
  bic r3, r5, r3, ror #28
  eor r3, r8, r3, ror #16
  str r3, [r0, #156]
  ldr r3, [r0, #52]
  ldr r5, [r0, #180]
  ldr r6, [r0, #104]
  ldr r7, [r0, #36]
  ldr r8, [r0, #124]
  eor r3, r11, r3, ror #10
  eor r5, r12, r5, ror #20
  eor r6, r6, r4, ror #11
  eor r7, r2, r7, ror #4
  ldr r9, [sp, #20]
  eor r8, r9, r8, ror #8
  bic r9, r6, r5, ror #20
  eor r9, r3, r9, ror #20
  str r9, [r0, #124]
  bic r9, r7, r6, ror #23
  eor r9, r5, r9, ror #21
  str r9, [r0, #52]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #29
  str r6, [r0, #180]
  bic r6, r3, r8, ror #17
  eor r6, r7, r6, ror #3
  str r6, [r0, #104]
  bic r3, r5, r3, ror #24
  eor r3, r8, r3, ror #23
  str r3, [r0, #36]
  ldr r3, [r0, #192]
  ldr r5, [r0, #80]
  ldr r6, [r0, #8]
  ldr r7, [r0, #140]
  ldr r8, [r0, #64]
  eor r2, r2, r3, ror #25
  eor r3, lr, r5, ror #25
  eor r5, r11, r6, ror #29
  eor r6, r12, r7, ror #17
  eor r4, r4, r8, ror #1
  bic r7, r5, r3, ror #12
  eor r7, r2, r7, ror #8
  str r7, [r0, #80]
  bic r7, r6, r5, ror #24
  eor r7, r3, r7, ror #28
  str r7, [r0, #8]
  bic r7, r4, r6, ror #20
  eor r5, r5, r7, ror #20
  str r5, [r0, #140]
  bic r5, r2, r4, ror #28
  eor r5, r6, r5, ror #16
  str r5, [r0, #64]
  bic r2, r3, r2, ror #12
  eor r2, r4, r2, ror #24
  str r2, [r0, #192]
  ldr r2, [r0, #4]
  ldr r3, [r0, #128]
  ldr r4, [r0, #56]
  ldr r5, [r0, #184]
  ldr r6, [r0, #112]
  eor r2, r2, lr, ror #25
  eor r3, r11, r3, ror #22
  eor r4, r12, r4, ror #9
  ldr r7, [sp, #8]
  eor r5, r7, r5, ror #14
  eor r1, r1, r6, ror #31
  bic r6, r4, r3, ror #21
  eor r6, r2, r6, ror #21
  ldr r7, [sp, #40]
  ldr r7, [r7, #12]
  eor r6, r6, r7
  str r6, [r0, #4]
  bic r6, r5, r4, ror #21
  eor r6, r6, r3, ror #10
  str r6, [r0, #128]
  bic r6, r1, r5, ror #7
  eor r4, r4, r6, ror #4
  str r4, [r0, #56]
  bic r4, r2, r1, ror #25
  eor r4, r5, r4
  str r4, [r0, #184]
  bic r2, r3, r2, ror #22
  eor r1, r1, r2, ror #17
  str r1, [r0, #112]
  // Round 2 of four.
  ldr r1, [r0, #0]
  ldr r2, [r0, #164]
  ldr r3, [r0, #124]
  ldr r4, [r0, #84]
  ldr r5, [r0, #44]
  eor r1, r1, r2, ror #18
  eor r1, r1, r3, ror #31
  eor r1, r1, r4, ror #18
  eor r1, r1, r5, ror #11
  ldr r2, [r0, #4]
  ldr r3, [r0, #160]
  ldr r4, [r0, #120]
  ldr r5, [r0, #80]
  ldr r6, [r0, #40]
  eor r2, r2, r3, ror #18
  eor r2, r2, r4
  eor r2, r2, r5, ror #19
  eor r2, r2, r6, ror #1
  ldr r3, [r0, #60]
  ldr r4, [r0, #20]
  ldr r5, [r0, #180]
  ldr r6, [r0, #136]
  ldr r7, [r0, #100]
  eor r3, r3, r4, ror #20
  eor r3, r3, r5, ror #9
  eor r3, r3, r6, ror #17
  eor r3, r3, r7, ror #2
  ldr r4, [r0, #56]
  ldr r5, [r0, #16]
  ldr r6, [r0, #176]
  ldr r7, [r0, #140]
  ldr r8, [r0, #96]
  eor r4, r4, r5, ror #3
  eor r4, r4, r6, ror #9
  eor r4, r4, r7, ror #6
  eor r4, r4, r8, ror #24
  eor r5, r1, r4, ror #20
  eor r6, r2, r3, ror #10
  ldr r7, [r0, #116]
  ldr r8, [r0, #72]
  ldr r9, [r0, #36]
  ldr r10, [r0, #196]
  ldr r11, [r0, #156]
  eor r7, r7, r8, ror #8
  eor r7, r7, r9, ror #23
  eor r7, r7, r10, ror #21
  eor r7, r7, r11, ror #6
  ldr r8, [r0, #112]
  ldr r9, [r0, #76]
  ldr r10, [r0, #32]
  ldr r11, [r0, #192]
  ldr r12, [r0, #152]
  eor r8, r8, r9, ror #19
  eor r8, r8, r10, ror #23
  eor r8, r8, r11, ror #22
  eor r8, r8, r12, ror #6
  eor r3, r3, r8, ror #14
  eor r4, r4, r7, ror #4
  ldr r9, [r0, #132]
  ldr r10, [r0, #92]
  ldr r11, [r0, #52]
  ldr r12, [r0, #12]
  ldr lr, [r0, #168]
  eor r9, r9, r10, ror #22
  eor r9, r9, r11, ror #7
  eor r9, r9, r12, ror #7
  eor r9, r9, lr, ror #15
  ldr r10, [r0, #128]
  ldr r11, [r0, #88]
  ldr r12, [r0, #48]
  ldr lr, [r0, #8]
  str r6, [sp, #0]
  ldr r6, [r0, #172]
  eor r10, r10, r11, ror #22
  eor r10, r10, r12, ror #29
  eor r10, r10, lr, ror #7
  eor r6, r10, r6, ror #15
  eor r7, r7, r6, ror #6
  eor r8, r9, r8, ror #25
  ldr r10, [r0, #188]
  ldr r11, [r0, #148]
  ldr r12, [r0, #104]
  ldr lr, [r0, #68]
  str r8, [sp, #4]
  ldr r8, [r0, #28]
  eor r10, r10, r11, ror #9
  eor r10, r10, r12, ror #28
  eor r10, r10, lr, ror #24
  eor r8, r10, r8, ror #4
  ldr r10, [r0, #184]
  ldr r11, [r0, #144]
  ldr r12, [r0, #108]
  ldr lr, [r0, #64]
  str r3, [sp, #8]
  ldr r3, [r0, #24]
  eor r10, r10, r11, ror #10
  eor r10, r10, r12
  eor r10, r10, lr, ror #3
  eor r3, r10, r3, ror #5
  eor r9, r9, r3, ror #31
  eor r6, r6, r8
  eor r2, r8, r2, ror #31
  eor r1, r3, r1
  ldr r3, [r0, #0]
  ldr r8, [r0, #92]
  ldr r10, [r0, #176]
  ldr r11, [r0, #64]
  ldr r12, [r0, #156]
  eor r3, r3, r7, ror #25
  eor r8, r5, r8, ror #22
  eor r10, r6, r10, ror #30
  eor r11, r4, r11, ror #14
  eor r12, r2, r12, ror #31
  bic lr, r10, r8
  eor lr, r3, lr, ror #10
  str r9, [sp, #12]
  ldr r9, [sp, #40]
  ldr r9, [r9, #16]
  eor r9, lr, r9
  str r9, [r0, #0]
  bic r9, r11, r10
  eor r9, r8, r9
  str r9, [r0, #92]
  bic r9, r12, r11, ror #17
  eor r9, r10, r9, ror #15
  str r9, [r0, #176]
  bic r9, r3, r12, ror #25
  eor r9, r9, r11, ror #10
  str r9, [r0, #64]
  bic r3, r8, r3, ror #22
  eor r3, r12, r3, ror #17
  str r3, [r0, #156]
  ldr r3, [r0, #112]
  ldr r8, [r0, #164]
  ldr r9, [r0, #52]
  ldr r10, [r0, #140]
  ldr r11, [r0, #28]
  eor r3, r1, r3, ror #25
  eor r8, r7, r8, ror #25
  eor r9, r5, r9, ror #7
  eor r10, r6, r10, ror #27
  ldr r12, [sp, #8]
  eor r11, r12, r11, ror #26
  bic lr, r9, r8, ror #12
  eor lr, r3, lr, ror #9
  str lr, [r0, #164]
  bic lr, r10, r9, ror #3
  eor lr, r8, lr, ror #17
  str lr, [r0, #52]
  bic lr, r11, r10, ror #10
  eor r9, r9, lr, ror #19
  str r9, [r0, #140]
  bic r9, r3, r11, ror #28
  eor r9, r10, r9, ror #26
  str r9, [r0, #28]
  bic r3, r8, r3, ror #11
  eor r3, r11, r3, ror #25
  str r3, [r0, #112]
  ldr r3, [r0, #132]
  ldr r8, [r0, #16]
  ldr r9, [r0, #104]
  ldr r10, [r0, #192]
  ldr r11, [r0, #40]
  eor r3, r5, r3
  eor r8, r6, r8, ror #24
  eor r9, r12, r9, ror #18
  eor r10, r1, r10, ror #15
  ldr lr, [sp, #4]
  eor r11, lr, r11, ror #1
  str r5, [sp, #16]
  bic r5, r9, r8, ror #31
  eor r5, r3, r5, ror #30
  str r5, [r0, #40]
  bic r5, r10, r9, ror #2
  eor r5, r8, r5, ror #31
  str r5, [r0, #132]
  bic r5, r11, r10, ror #5
  eor r5, r9, r5, ror #25
  str r5, [r0, #16]
  bic r5, r3, r11, ror #23
  eor r5, r5, r10, ror #28
  str r5, [r0, #104]
  bic r3, r8, r3, ror #3
  eor r3, r11, r3, ror #6
  str r3, [r0, #192]
  ldr r3, [r0, #56]
  ldr r5, [r0, #148]
  ldr r8, [r0, #36]
  ldr r9, [r0, #84]
  ldr r10, [r0, #172]
  eor r3, r6, r3, ror #21
  eor r5, r12, r5, ror #31
  eor r8, r2, r8, ror #16
  eor r9, r7, r9, ror #25
  ldr r11, [sp, #0]
  eor r10, r11, r10, ror #15
  str r7, [sp, #20]
  bic r7, r8, r5, ror #2
  eor r7, r3, r7, ror #12
  str r7, [r0, #84]
  bic r7, r9, r8, ror #8
  eor r7, r5, r7, ror #22
  str r7, [r0, #172]
  bic r7, r10, r9, ror #6
  eor r7, r8, r7, ror #18
  str r7, [r0, #56]
  bic r7, r3, r10, ror #30
  eor r7, r9, r7, ror #28
  str r7, [r0, #148]
  bic r3, r5, r3, ror #18
  eor r3, r10, r3, ror #16
  str r3, [r0, #36]
  ldr r3, [r0, #188]
  ldr r5, [r0, #72]
  ldr r7, [r0, #120]
  ldr r8, [r0, #8]
  ldr r9, [r0, #96]
  eor r3, r3, r12, ror #10
  eor r5, r2, r5, ror #1
  eor r7, lr, r7
  eor r8, r11, r8, ror #7
  eor r6, r6, r9, ror #13
  bic r9, r7, r5, ror #24
  eor r9, r3, r9, ror #12
  str r9, [r0, #120]
  bic r9, r8, r7, ror #21
  eor r9, r5, r9, ror #19
  str r9, [r0, #8]
  bic r9, r6, r8, ror #8
  eor r7, r7, r9, ror #3
  str r7, [r0, #96]
  bic r7, r3, r6, ror #15
  eor r7, r8, r7, ror #9
  str r7, [r0, #188]
  bic r3, r5, r3, ror #28
  eor r3, r6, r3, ror #21
  str r3, [r0, #72]
  ldr r3, [r0, #184]
  ldr r5, [r0, #76]
  ldr r6, [r0, #124]
  ldr r7, [r0, #12]
  ldr r8, [r0, #100]
  eor r3, r3, r4, ror #21
  eor r5, r1, r5, ror #12
  ldr r9, [sp, #20]
  eor r6, r9, r6, ror #6
  ldr r10, [sp, #16]
  eor r7, r10, r7, ror #7
  ldr r12, [sp, #12]
  eor r8, r12, r8, ror #12
  bic r9, r6, r5, ror #30
  eor r9, r3, r9, ror #6
  str r9, [r0, #124]
  bic r9, r7, r6, ror #14
  eor r9, r5, r9, ror #20
  str r9, [r0, #12]
  bic r9, r8, r7, ror #8
  eor r6, r6, r9, ror #10
  str r6, [r0, #100]
  bic r6, r3, r8, ror #16
  eor r6, r7, r6, ror #8
  str r6, [r0, #184]
  bic r3, r5, r3, ror #28
  eor r3, r8, r3, ror #20
  str r3, [r0, #76]
  ldr r3, [r0, #60]
  ldr r5, [r0, #144]
  ldr r6, [r0, #32]
  ldr r7, [r0, #80]
  ldr r8, [r0, #168]
  eor r3, r12, r3, ror #10
  eor r5, r4, r5, ror #21
  eor r6, r1, r6, ror #16
  eor r7, lr, r7, ror #19
  eor r8, r10, r8, ror #15
  bic r9, r6, r5, ror #13
  eor r9, r3, r9, ror #11
  str r9, [r0, #80]
  bic r9, r7, r6, ror #1
  eor r9, r5, r9, ror #18
  str r9, [r0, #168]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #19
  str r6, [r0, #60]
  bic r6, r3, r8, ror #30
  eor r6, r7, r6, ror #22
  str r6, [r0, #144]
  bic r3, r5, r3, ror #8
  eor r3, r8, r3, ror #26
  str r3, [r0, #32]
  ldr r3, [r0, #128]
  ldr r5, [r0, #20]
  ldr r6, [r0, #108]
  ldr r7, [r0, #196]
  ldr r8, [r0, #44]
  eor r3, r11, r3
  eor r5, r12, r5, ror #30
  eor r6, r6, r4, ror #21
  eor r7, r2, r7, ror #14
  ldr r9, [sp, #20]
  eor r8, r9, r8, ror #18
  bic r9, r6, r5, ror #10
  eor r9, r3, r9, ror #20
  str r9, [r0, #44]
  bic r9, r7, r6, ror #23
  eor r9, r5, r9, ror #31
  str r9, [r0, #128]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #29
  str r6, [r0, #20]
  bic r6, r3, r8, ror #17
  eor r6, r7, r6, ror #3
  str r6, [r0, #108]
  bic r3, r5, r3, ror #2
  eor r3, r8, r3, ror #13
  str r3, [r0, #196]
  ldr r3, [r0, #116]
  ldr r5, [r0, #160]
  ldr r6, [r0, #48]
  ldr r7, [r0, #136]
  ldr r8, [r0, #24]
  eor r2, r2, r3, ror #25
  eor r3, lr, r5, ror #18
  eor r5, r11, r6, ror #29
  eor r6, r12, r7, ror #27
  eor r4, r4, r8, ror #16
  bic r7, r5, r3, ror #19
  eor r7, r2, r7, ror #8
  str r7, [r0, #160]
  bic r7, r6, r5, ror #2
  eor r7, r3, r7, ror #11
  str r7, [r0, #48]
  bic r7, r4, r6
  eor r5, r5, r7, ror #30
  str r5, [r0, #136]
  bic r5, r2, r4, ror #6
  eor r5, r6, r5, ror #26
  str r5, [r0, #24]
  bic r2, r3, r2, ror #5
  eor r2, r4, r2, ror #21
  str r2, [r0, #116]
  ldr r2, [r0, #4]
  ldr r3, [r0, #88]
  ldr r4, [r0, #180]
  ldr r5, [r0, #68]
  ldr r6, [r0, #152]
  eor r2, lr, r2
  eor r3, r11, r3, ror #22
  eor r4, r12, r4, ror #19
  ldr r7, [sp, #8]
  eor r5, r7, r5, ror #14
  eor r1, r1, r6, ror #31
  bic r6, r4, r3, ror #31
  eor r6, r2, r6, ror #11
  ldr r7, [sp, #40]
  ldr r7, [r7, #20]
  eor r6, r6, r7
  str r6, [r0, #4]
  bic r6, r5, r4, ror #11
  eor r6, r6, r3, ror #10
  str r6, [r0, #88]
  bic r6, r1, r5, ror #7
  eor r4, r4, r6, ror #14
  str r4, [r0, #180]
  bic r4, r2, r1, ror #25
  eor r4, r5, r4
  str r4, [r0, #68]
  bic r2, r3, r2, ror #22
  eor r1, r1, r2, ror #17
  str r1, [r0, #152]
  ldr r1, [sp, #40]
  movw r2, #:lower16:.Lconstants + 160
  movt r2, #:upper16:.Lconstants + 160
  cmp r1, r2
  beq .Llast
  // Round 3 of four.
  ldr r1, [r0, #0]
  ldr r2, [r0, #120]
  ldr r3, [r0, #44]
  ldr r4, [r0, #164]
  ldr r5, [r0, #80]
  eor r1, r1, r2, ror #18
  eor r1, r1, r3, ror #31
  eor r1, r1, r4, ror #18
  eor r1, r1, r5, ror #1
  ldr r2, [r0, #4]
  ldr r3, [r0, #124]
  ldr r4, [r0, #40]
  ldr r5, [r0, #160]
  ldr r6, [r0, #84]
  eor r2, r2, r3, ror #18
  eor r2, r2, r4
  eor r2, r2, r5, ror #19
  eor r2, r2, r6, ror #1
  ldr r3, [r0, #176]
  ldr r4, [r0, #96]
  ldr r5, [r0, #20]
  ldr r6, [r0, #140]
  ldr r7, [r0, #60]
  eor r3, r3, r4, ror #20
  eor r3, r3, r5, ror #9
  eor r3, r3, r6, ror #17
  eor r3, r3, r7, ror #2
  ldr r4, [r0, #180]
  ldr r5, [r0, #100]
  ldr r6, [r0, #16]
  ldr r7, [r0, #136]
  ldr r8, [r0, #56]
  eor r4, r4, r5, ror #13
  eor r4, r4, r6, ror #19
  eor r4, r4, r7, ror #16
  eor r4, r4, r8, ror #2
  eor r5, r1, r4, ror #10
  eor r6, r2, r3, ror #10
  ldr r7, [r0, #156]
  ldr r8, [r0, #72]
  ldr r9, [r0, #196]
  ldr r10, [r0, #112]
  ldr r11, [r0, #32]
  eor r7, r7, r8, ror #8
  eor r7, r7, r9, ror #23
  eor r7, r7, r10, ror #21
  eor r7, r7, r11, ror #6
  ldr r8, [r0, #152]
  ldr r9, [r0, #76]
  ldr r10, [r0, #192]
  ldr r11, [r0, #116]
  ldr r12, [r0, #36]
  eor r8, r8, r9, ror #9
  eor r8, r8, r10, ror #30
  eor r8, r8, r11
  eor r8, r8, r12, ror #6
  eor r3, r3, r8, ror #14
  eor r4, r4, r7, ror #14
  ldr r9, [r0, #92]
  ldr r10, [r0, #8]
  ldr r11, [r0, #128]
  ldr r12, [r0, #52]
  ldr lr, [r0, #168]
  eor r9, r9, r10, ror #12
  eor r9, r9, r11, ror #19
  eor r9, r9, r12, ror #29
  eor r9, r9, lr, ror #15
  ldr r10, [r0, #88]
  ldr r11, [r0, #12]
  ldr r12, [r0, #132]
  ldr lr, [r0, #48]
  str r6, [sp, #0]
  ldr r6, [r0, #172]
  eor r10, r10, r11, ror #22
  eor r10, r10, r12, ror #29
  eor r10, r10, lr, ror #14
  eor r6, r10, r6, ror #15
  eor r7, r7, r6, ror #6
  eor r8, r8, r9, ror #17
  ldr r10, [r0, #64]
  ldr r11, [r0, #188]
  ldr r12, [r0, #108]
  ldr lr, [r0, #28]
  str r8, [sp, #4]
  ldr r8, [r0, #144]
  eor r10, r10, r11, ror #9
  eor r10, r10, r12, ror #28
  eor r10, r10, lr, ror #24
  eor r8, r10, r8, ror #11
  ldr r10, [r0, #68]
  ldr r11, [r0, #184]
  ldr r12, [r0, #104]
  ldr lr, [r0, #24]
  str r3, [sp, #8]
  ldr r3, [r0, #148]
  eor r10, r10, r11, ror #10
  eor r10, r10, r12
  eor r10, r10, lr, ror #25
  eor r3, r10, r3, ror #5
  eor r9, r9, r3, ror #21
  eor r6, r6, r8
  eor r2, r8, r2, ror #31
  eor r1, r3, r1
  ldr r3, [r0, #0]
  ldr r8, [r0, #8]
  ldr r10, [r0, #16]
  ldr r11, [r0, #24]
  ldr r12, [r0, #32]
  eor r3, r3, r7, ror #25
  eor r8, r5, r8, ror #22
  eor r10, r6, r10, ror #30
  eor r11, r4, r11, ror #14
  eor r12, r2, r12, ror #31
  bic lr, r10, r8
  eor lr, r3, lr, ror #10
  str r9, [sp, #12]
  ldr r9, [sp, #40]
  ldr r9, [r9, #24]
  eor r9, lr, r9
  str r9, [r0, #0]
  bic r9, r11, r10, ror #10
  eor r9, r9, r8, ror #10
  str r9, [r0, #8]
  bic r9, r12, r11, ror #7
  eor r9, r10, r9, ror #15
  str r9, [r0, #16]
  bic r9, r3, r12, ror #25
  eor r9, r11, r9
  str r9, [r0, #24]
  bic r3, r8, r3, ror #22
  eor r3, r12, r3, ror #17
  str r3, [r0, #32]
  ldr r3, [r0, #152]
  ldr r8, [r0, #120]
  ldr r9, [r0, #128]
  ldr r10, [r0, #136]
  ldr r11, [r0, #144]
  eor r3, r1, r3, ror #25
  eor r8, r7, r8, ror #25
  eor r9, r5, r9, ror #29
  eor r10, r6, r10, ror #27
  ldr r12, [sp, #8]
  eor r11, r12, r11, ror #1
  bic lr, r9, r8, ror #12
  eor lr, r3, lr, ror #9
  str lr, [r0, #120]
  bic lr, r10, r9, ror #3
  eor lr, r8, lr, ror #17
  str lr, [r0, #128]
  bic lr, r11, r10, ror #10
  eor r9, r9, lr, ror #19
  str r9, [r0, #136]
  bic r9, r3, r11, ror #28
  eor r9, r10, r9, ror #26
  str r9, [r0, #144]
  bic r3, r8, r3, ror #11
  eor r3, r11, r3, ror #25
  str r3, [r0, #152]
  ldr r3, [r0, #92]
  ldr r8, [r0, #100]
  ldr r9, [r0, #108]
  ldr r10, [r0, #116]
  ldr r11, [r0, #84]
  eor r3, r5, r3, ror #10
  eor r8, r6, r8, ror #24
  eor r9, r12, r9, ror #18
  eor r10, r1, r10, ror #25
  ldr lr, [sp, #4]
  eor r11, lr, r11, ror #8
  str r5, [sp, #16]
  bic r5, r9, r8, ror #31
  eor r5, r3, r5, ror #30
  str r5, [r0, #84]
  bic r5, r10, r9, ror #2
  eor r5, r8, r5, ror #31
  str r5, [r0, #92]
  bic r5, r11, r10, ror #12
  eor r5, r9, r5, ror #18
  str r5, [r0, #100]
  bic r5, r3, r11, ror #16
  eor r5, r5, r10, ror #28
  str r5, [r0, #108]
  bic r3, r8, r3, ror #3
  eor r3, r11, r3, ror #13
  str r3, [r0, #116]
  ldr r3, [r0, #180]
  ldr r5, [r0, #188]
  ldr r8, [r0, #196]
  ldr r9, [r0, #164]
  ldr r10, [r0, #172]
  eor r3, r6, r3, ror #11
  eor r5, r12, r5, ror #31
  eor r8, r2, r8, ror #16
  eor r9, r7, r9, ror #25
  ldr r11, [sp, #0]
  eor r10, r11, r10, ror #15
  str r7, [sp, #20]
  bic r7, r8, r5, ror #2
  eor r7, r3, r7, ror #12
  str r7, [r0, #164]
  bic r7, r9, r8, ror #8
  eor r7, r5, r7, ror #22
  str r7, [r0, #172]
  bic r7, r10, r9, ror #6
  eor r7, r8, r7, ror #18
  str r7, [r0, #180]
  bic r7, r3, r10, ror #30
  eor r7, r9, r7, ror #28
  str r7, [r0, #188]
  bic r3, r5, r3, ror #18
  eor r3, r10, r3, ror #16
  str r3, [r0, #196]
  ldr r3, [r0, #64]
  ldr r5, [r0, #72]
  ldr r7, [r0, #40]
  ldr r8, [r0, #48]
  ldr r9, [r0, #56]
  eor r3, r3, r12, ror #10
  eor r5, r2, r5, ror #1
  eor r7, r7, lr, ror #25
  eor r8, r11, r8, ror #14
  eor r6, r6, r9, ror #13
  bic r9, r7, r5, ror #24
  eor r9, r3, r9, ror #12
  str r9, [r0, #40]
  bic r9, r8, r7, ror #21
  eor r9, r5, r9, ror #19
  str r9, [r0, #48]
  bic r9, r6, r8, ror #8
  eor r7, r7, r9, ror #3
  str r7, [r0, #56]
  bic r7, r3, r6, ror #15
  eor r7, r8, r7, ror #9
  str r7, [r0, #64]
  bic r3, r5, r3, ror #28
  eor r3, r6, r3, ror #21
  str r3, [r0, #72]
  ldr r3, [r0, #68]
  ldr r5, [r0, #76]
  ldr r6, [r0, #44]
  ldr r7, [r0, #52]
  ldr r8, [r0, #60]
  eor r3, r3, r4, ror #11
  eor r5, r1, r5, ror #2
  ldr r9, [sp, #20]
  eor r6, r9, r6, ror #6
  ldr r10, [sp, #16]
  eor r7, r10, r7, ror #7
  ldr r12, [sp, #12]
  eor r8, r12, r8, ror #2
  bic r9, r6, r5, ror #30
  eor r9, r3, r9, ror #6
  str r9, [r0, #44]
  bic r9, r7, r6, ror #14
  eor r9, r5, r9, ror #20
  str r9, [r0, #52]
  bic r9, r8, r7, ror #30
  eor r6, r6, r9, ror #20
  str r6, [r0, #60]
  bic r6, r3, r8, ror #26
  eor r6, r7, r6, ror #8
  str r6, [r0, #68]
  bic r3, r5, r3, ror #28
  eor r3, r8, r3, ror #10
  str r3, [r0, #76]
  ldr r3, [r0, #176]
  ldr r5, [r0, #184]
  ldr r6, [r0, #192]
  ldr r7, [r0, #160]
  ldr r8, [r0, #168]
  eor r3, r12, r3
  eor r5, r4, r5, ror #31
  eor r6, r1, r6, ror #23
  eor r7, lr, r7, ror #26
  eor r8, r10, r8, ror #25
  bic r9, r6, r5, ror #3
  eor r9, r3, r9, ror #1
  str r9, [r0, #160]
  bic r9, r7, r6, ror #8
  eor r9, r5, r9, ror #21
  str r9, [r0, #168]
  bic r9, r8, r7, ror #5
  eor r6, r6, r9, ror #19
  str r6, [r0, #176]
  bic r6, r3, r8, ror #20
  eor r6, r7, r6, ror #7
  str r6, [r0, #184]
  bic r3, r5, r3, ror #28
  eor r3, r8, r3, ror #16
  str r3, [r0, #192]
  ldr r3, [r0, #88]
  ldr r5, [r0, #96]
  ldr r6, [r0, #104]
  ldr r7, [r0, #112]
  ldr r8, [r0, #80]
  eor r3, r11, r3
  eor r5, r12, r5, ror #20
  eor r6, r6, r4, ror #11
  eor r7, r2, r7, ror #14
  ldr r9, [sp, #20]
  eor r8, r9, r8, ror #8
  bic r9, r6, r5, ror #20
  eor r9, r3, r9, ror #20
  str r9, [r0, #80]
  bic r9, r7, r6, ror #23
  eor r9, r5, r9, ror #21
  str r9, [r0, #88]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #29
  str r6, [r0, #96]
  bic r6, r3, r8, ror #17
  eor r6, r7, r6, ror #3
  str r6, [r0, #104]
  bic r3, r5, r3, ror #24
  eor r3, r8, r3, ror #23
  str r3, [r0, #112]
  ldr r3, [r0, #156]
  ldr r5, [r0, #124]
  ldr r6, [r0, #132]
  ldr r7, [r0, #140]
  ldr r8, [r0, #148]
  eor r2, r2, r3, ror #25
  eor r3, lr, r5, ror #25
  eor r5, r11, r6, ror #29
  eor r6, r12, r7, ror #17
  eor r4, r4, r8, ror #26
  bic r7, r5, r3, ror #12
  eor r7, r2, r7, ror #8
  str r7, [r0, #124]
  bic r7, r6, r5, ror #24
  eor r7, r3, r7, ror #28
  str r7, [r0, #132]
  bic r7, r4, r6, ror #20
  eor r5, r5, r7, ror #20
  str r5, [r0, #140]
  bic r5, r2, r4, ror #28
  eor r5, r6, r5, ror #16
  str r5, [r0, #148]
  bic r2, r3, r2, ror #12
  eor r2, r4, r2, ror #24
  str r2, [r0, #156]
  ldr r2, [r0, #4]
  ldr r3, [r0, #12]
  ldr r4, [r0, #20]
  ldr r5, [r0, #28]
  ldr r6, [r0, #36]
  eor r2, r2, lr, ror #25
  eor r3, r11, r3, ror #22
  eor r4, r12, r4, ror #9
  ldr r7, [sp, #8]
  eor r5, r7, r5, ror #14
  eor r1, r1, r6, ror #31
  bic r6, r4, r3, ror #21
  eor r6, r2, r6, ror #21
  ldr r7, [sp, #40]
  ldr r7, [r7, #28]
  eor r6, r6, r7
  str r6, [r0, #4]
  bic r6, r5, r4, ror #21
  eor r6, r6, r3, ror #10
  str r6, [r0, #12]
  bic r6, r1, r5, ror #7
  eor r4, r4, r6, ror #4
  str r4, [r0, #20]
  bic r4, r2, r1, ror #25
  eor r4, r5, r4
  str r4, [r0, #28]
  bic r2, r3, r2, ror #22
  eor r1, r1, r2, ror #17
  str r1, [r0, #36]
  ldr r1, [sp, #40]
  adds r1, #32
  str r1, [sp, #40]
  // Round 0 of four.
  ldr r1, [r0, #0]
  ldr r2, [r0, #40]
  ldr r3, [r0, #80]
  ldr r4, [r0, #120]
  ldr r5, [r0, #160]
  eor r1, r1, r2, ror #18
  eor r1, r1, r3, ror #31
  eor r1, r1, r4, ror #18
  eor r1, r1, r5, ror #11
  ldr r2, [r0, #4]
  ldr r3, [r0, #44]
  ldr r4, [r0, #84]
  ldr r5, [r0, #124]
  ldr r6, [r0, #164]
  eor r2, r2, r3, ror #18
  eor r2, r2, r4
  eor r2, r2, r5, ror #19
  eor r2, r2, r6, ror #1
  ldr r3, [r0, #16]
  ldr r4, [r0, #56]
  ldr r5, [r0, #96]
  ldr r6, [r0, #136]
  ldr r7, [r0, #176]
  eor r3, r3, r4, ror #20
  eor r3, r3, r5, ror #9
  eor r3, r3, r6, ror #17
  eor r3, r3, r7, ror #2
  ldr r4, [r0, #20]
  ldr r5, [r0, #60]
  ldr r6, [r0, #100]
  ldr r7, [r0, #140]
  ldr r8, [r0, #180]
  eor r4, r4, r5, ror #3
  eor r4, r4, r6, ror #9
  eor r4, r4, r7, ror #6
  eor r4, r4, r8, ror #24
  eor r5, r1, r4, ror #20
  eor r6, r2, r3, ror #10
  ldr r7, [r0, #32]
  ldr r8, [r0, #72]
  ldr r9, [r0, #112]
  ldr r10, [r0, #152]
  ldr r11, [r0, #192]
  eor r7, r7, r8, ror #8
  eor r7, r7, r9, ror #23
  eor r7, r7, r10, ror #21
  eor r7, r7, r11, ror #6
  ldr r8, [r0, #36]
  ldr r9, [r0, #76]
  ldr r10, [r0, #116]
  ldr r11, [r0, #156]
  ldr r12, [r0, #196]
  eor r8, r8, r9, ror #19
  eor r8, r8, r10, ror #23
  eor r8, r8, r11, ror #22
  eor r8, r8, r12, ror #6
  eor r3, r3, r8, ror #14
  eor r4, r4, r7, ror #4
  ldr r9, [r0, #8]
  ldr r10, [r0, #48]
  ldr r11, [r0, #88]
  ldr r12, [r0, #128]
  ldr lr, [r0, #168]
  eor r9, r9, r10, ror #22
  eor r9, r9, r11, ror #7
  eor r9, r9, r12, ror #7
  eor r9, r9, lr, ror #15
  ldr r10, [r0, #12]
  ldr r11, [r0, #52]
  ldr r12, [r0, #92]
  ldr lr, [r0, #132]
  str r6, [sp, #0]
  ldr r6, [r0, #172]
  eor r10, r10, r11, ror #22
  eor r10, r10, r12, ror #29
  eor r10, r10, lr, ror #7
  eor r6, r10, r6, ror #15
  eor r7, r7, r6, ror #6
  eor r8, r9, r8, ror #25
  ldr r10, [r0, #24]
  ldr r11, [r0, #64]
  ldr r12, [r0, #104]
  ldr lr, [r0, #144]
  str r8, [sp, #4]
  ldr r8, [r0, #184]
  eor r10, r10, r11, ror #9
  eor r10, r10, r12, ror #28
  eor r10, r10, lr, ror #24
  eor r8, r10, r8, ror #4
  ldr r10, [r0, #28]
  ldr r11, [r0, #68]
  ldr r12, [r0, #108]
  ldr lr, [r0, #148]
  str r5, [sp, #8]
  ldr r5, [r0, #188]
  eor r10, r10, r11, ror #10
  eor r10, r10, r12
  eor r10, r10, lr, ror #3
  eor r5, r10, r5, ror #5
  eor r9, r9, r5, ror #31
  eor r6, r6, r8
  eor r2, r8, r2, ror #31
  eor r1, r5, r1
  ror r3, r3, #10
  ror r4, r4, #21
  ror r5, r7, #25
  ldr r7, [r0, #0]
  ldr r8, [r0, #48]
  ldr r10, [r0, #100]
  ldr r11, [r0, #148]
  ldr r12, [r0, #192]
  eor r7, r5, r7
  ldr lr, [sp, #8]
  eor r8, lr, r8, ror #22
  eor r10, r6, r10, ror #30
  eor r11, r4, r11, ror #3
  eor r12, r2, r12, ror #31
  str r9, [sp, #12]
  bic r9, r10, r8
  eor r9, r7, r9, ror #10
  str r4, [sp, #16]
  ldr r4, [sp, #40]
  ldr r4, [r4, #0]
  eor r4, r9, r4
  str r4, [r0, #0]
  bic r4, r11, r10, ror #21
  eor r4, r8, r4, ror #11
  str r4, [r0, #48]
  bic r4, r12, r11, ror #28
  eor r4, r10, r4, ror #15
  str r4, [r0, #100]
  bic r4, r7, r12, ror #25
  eor r4, r4, r11, ror #21
  str r4, [r0, #148]
  bic r4, r8, r7, ror #22
  eor r4, r12, r4, ror #17
  str r4, [r0, #192]
  ldr r4, [r0, #36]
  ldr r7, [r0, #40]
  ldr r8, [r0, #88]
  ldr r9, [r0, #140]
  ldr r10, [r0, #184]
  eor r4, r1, r4, ror #25
  eor r7, r5, r7, ror #18
  eor r8, lr, r8, ror #7
  eor r9, r6, r9, ror #27
  eor r10, r3, r10, ror #4
  bic r11, r8, r7, ror #19
  eor r11, r4, r11, ror #9
  str r11, [r0, #40]
  bic r11, r9, r8, ror #3
  eor r11, r7, r11, ror #10
  str r11, [r0, #88]
  bic r11, r10, r9, ror #20
  eor r8, r8, r11, ror #9
  str r8, [r0, #140]
  bic r8, r4, r10, ror #18
  eor r8, r9, r8, ror #26
  str r8, [r0, #184]
  bic r4, r7, r4, ror #4
  eor r4, r10, r4, ror #10
  str r4, [r0, #36]
  ldr r4, [r0, #8]
  ldr r7, [r0, #60]
  ldr r8, [r0, #104]
  ldr r9, [r0, #156]
  ldr r10, [r0, #164]
  eor r4, lr, r4
  eor r7, r6, r7, ror #24
  eor r8, r3, r8, ror #28
  eor r9, r1, r9, ror #15
  ldr r11, [sp, #4]
  eor r10, r11, r10, ror #1
  bic r12, r8, r7, ror #9
  eor r12, r4, r12, ror #20
  str r12, [r0, #164]
  bic r12, r9, r8, ror #24
  eor r12, r7, r12, ror #31
  str r12, [r0, #8]
  bic r12, r10, r9, ror #5
  eor r8, r8, r12, ror #3
  str r8, [r0, #60]
  bic r8, r4, r10, ror #23
  eor r8, r8, r9, ror #28
  str r8, [r0, #104]
  bic r4, r7, r4, ror #3
  eor r4, r10, r4, ror #6
  str r4, [r0, #156]
  ldr r4, [r0, #20]
  ldr r7, [r0, #64]
  ldr r8, [r0, #112]
  ldr r9, [r0, #120]
  ldr r10, [r0, #172]
  eor r4, r6, r4, ror #21
  eor r7, r3, r7, ror #9
  eor r8, r2, r8, ror #16
  eor r9, r5, r9, ror #18
  ldr r12, [sp, #0]
  eor r10, r12, r10, ror #15
  bic lr, r8, r7, ror #24
  eor lr, r4, lr, ror #12
  str lr, [r0, #120]
  bic lr, r9, r8, ror #1
  eor lr, r7, lr, ror #7
  str lr, [r0, #172]
  bic lr, r10, r9, ror #13
  eor r8, r8, lr, ror #18
  str r8, [r0, #20]
  bic r8, r4, r10, ror #30
  eor r8, r9, r8, ror #21
  str r8, [r0, #64]
  bic r4, r7, r4, ror #28
  eor r4, r10, r4, ror #6
  str r4, [r0, #112]
  ldr r4, [r0, #24]
  ldr r7, [r0, #72]
  ldr r8, [r0, #84]
  ldr r9, [r0, #132]
  ldr r10, [r0, #180]
  eor r4, r3, r4
  eor r7, r2, r7, ror #1
  eor r8, r11, r8
  eor r9, r12, r9, ror #7
  eor r6, r6, r10, ror #13
  bic r10, r8, r7, ror #24
  eor r10, r4, r10, ror #12
  str r10, [r0, #84]
  bic r10, r9, r8, ror #21
  eor r10, r7, r10, ror #19
  str r10, [r0, #132]
  bic r10, r6, r9, ror #8
  eor r8, r8, r10, ror #3
  str r8, [r0, #180]
  bic r8, r4, r6, ror #15
  eor r8, r9, r8, ror #9
  str r8, [r0, #24]
  bic r4, r7, r4, ror #28
  eor r4, r6, r4, ror #21
  str r4, [r0, #72]
  ldr r4, [r0, #28]
  ldr r6, [r0, #76]
  ldr r7, [r0, #80]
  ldr r8, [r0, #128]
  ldr r9, [r0, #176]
  ldr r10, [sp, #16]
  eor r4, r10, r4
  eor r6, r1, r6, ror #12
  eor r7, r5, r7, ror #31
  ldr lr, [sp, #8]
  eor r8, lr, r8, ror #7
  str r3, [sp, #20]
  ldr r3, [sp, #12]
  eor r9, r3, r9, ror #12
  str r5, [sp, #24]
  bic r5, r7, r6, ror #23
  eor r5, r4, r5, ror #13
  str r5, [r0, #80]
  bic r5, r8, r7, ror #21
  eor r5, r6, r5, ror #20
  str r5, [r0, #128]
  bic r5, r9, r8, ror #8
  eor r5, r7, r5, ror #3
  str r5, [r0, #176]
  bic r5, r4, r9, ror #16
  eor r5, r8, r5, ror #8
  str r5, [r0, #28]
  bic r4, r6, r4, ror #28
  eor r4, r9, r4, ror #20
  str r4, [r0, #76]
  ldr r4, [r0, #16]
  ldr r5, [r0, #68]
  ldr r6, [r0, #116]
  ldr r7, [r0, #124]
  ldr r8, [r0, #168]
  eor r4, r3, r4, ror #10
  eor r5, r10, r5, ror #10
  eor r6, r1, r6, ror #16
  eor r7, r11, r7, ror #19
  eor r8, lr, r8, ror #15
  bic r9, r6, r5, ror #24
  eor r9, r4, r9, ror #11
  str r9, [r0, #124]
  bic r9, r7, r6, ror #1
  eor r9, r5, r9, ror #7
  str r9, [r0, #168]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #19
  str r6, [r0, #16]
  bic r6, r4, r8, ror #30
  eor r6, r7, r6, ror #22
  str r6, [r0, #68]
  bic r4, r5, r4, ror #29
  eor r4, r8, r4, ror #5
  str r4, [r0, #116]
  ldr r4, [r0, #12]
  ldr r5, [r0, #56]
  ldr r6, [r0, #108]
  ldr r7, [r0, #152]
  ldr r8, [r0, #160]
  eor r4, r12, r4
  eor r5, r3, r5, ror #30
  eor r6, r10, r6
  eor r7, r2, r7, ror #14
  ldr r9, [sp, #24]
  eor r8, r9, r8, ror #11
  bic r9, r6, r5, ror #10
  eor r9, r4, r9, ror #20
  str r9, [r0, #160]
  bic r9, r7, r6, ror #23
  eor r9, r5, r9, ror #31
  str r9, [r0, #12]
  bic r9, r8, r7, ror #5
  eor r6, r6, r9, ror #4
  str r6, [r0, #56]
  bic r6, r4, r8, ror #24
  eor r6, r7, r6, ror #3
  str r6, [r0, #108]
  bic r4, r5, r4, ror #2
  eor r4, r8, r4, ror #6
  str r4, [r0, #152]
  ldr r4, [r0, #32]
  ldr r5, [r0, #44]
  ldr r6, [r0, #92]
  ldr r7, [r0, #136]
  ldr r8, [r0, #188]
  eor r2, r2, r4, ror #25
  eor r4, r11, r5, ror #18
  eor r5, r12, r6, ror #29
  eor r6, r3, r7, ror #27
  eor r7, r10, r8, ror #5
  bic r8, r5, r4, ror #19
  eor r8, r2, r8, ror #8
  str r8, [r0, #44]
  bic r8, r6, r5, ror #2
  eor r8, r4, r8, ror #11
  str r8, [r0, #92]
  bic r8, r7, r6, ror #21
  eor r5, r5, r8, ror #9
  str r5, [r0, #136]
  bic r5, r2, r7, ror #17
  eor r5, r6, r5, ror #26
  str r5, [r0, #188]
  bic r2, r4, r2, ror #5
  eor r2, r7, r2, ror #10
  str r2, [r0, #32]
  ldr r2, [r0, #4]
  ldr r4, [r0, #52]
  ldr r5, [r0, #96]
  ldr r6, [r0, #144]
  ldr r7, [r0, #196]
  eor r2, r11, r2
  eor r4, r12, r4, ror #22
  eor r3, r3, r5, ror #19
  ldr r5, [sp, #20]
  eor r5, r5, r6, ror #24
  eor r1, r1, r7, ror #31
  bic r6, r3, r4, ror #31
  eor r6, r2, r6, ror #11
  ldr r7, [sp, #40]
  ldr r7, [r7, #4]
  eor r6, r6, r7
  str r6, [r0, #4]
  bic r6, r5, r3, ror #21
  eor r6, r4, r6, ror #12
  str r6, [r0, #52]
  bic r6, r1, r5, ror #29
  eor r3, r3, r6, ror #14
  str r3, [r0, #96]
  bic r3, r2, r1, ror #25
  eor r3, r3, r5, ror #22
  str r3, [r0, #144]
  bic r2, r4, r2, ror #22
  eor r1, r1, r2, ror #17
  str r1, [r0, #196]
  b .Lloop
.Llast:
  // Round 3 of four.
  ldr r1, [r0, #0]
  ldr r2, [r0, #120]
  ldr r3, [r0, #44]
  ldr r4, [r0, #164]
  ldr r5, [r0, #80]
  eor r1, r1, r2, ror #18
  eor r1, r1, r3, ror #31
  eor r1, r1, r4, ror #18
  eor r1, r1, r5, ror #1
  ldr r2, [r0, #4]
  ldr r3, [r0, #124]
  ldr r4, [r0, #40]
  ldr r5, [r0, #160]
  ldr r6, [r0, #84]
  eor r2, r2, r3, ror #18
  eor r2, r2, r4
  eor r2, r2, r5, ror #19
  eor r2, r2, r6, ror #1
  ldr r3, [r0, #176]
  ldr r4, [r0, #96]
  ldr r5, [r0, #20]
  ldr r6, [r0, #140]
  ldr r7, [r0, #60]
  eor r3, r3, r4, ror #20
  eor r3, r3, r5, ror #9
  eor r3, r3, r6, ror #17
  eor r3, r3, r7, ror #2
  ldr r4, [r0, #180]
  ldr r5, [r0, #100]
  ldr r6, [r0, #16]
  ldr r7, [r0, #136]
  ldr r8, [r0, #56]
  eor r4, r4, r5, ror #13
  eor r4, r4, r6, ror #19
  eor r4, r4, r7, ror #16
  eor r4, r4, r8, ror #2
  eor r5, r1, r4, ror #10
  eor r6, r2, r3, ror #10
  ldr r7, [r0, #156]
  ldr r8, [r0, #72]
  ldr r9, [r0, #196]
  ldr r10, [r0, #112]
  ldr r11, [r0, #32]
  eor r7, r7, r8, ror #8
  eor r7, r7, r9, ror #23
  eor r7, r7, r10, ror #21
  eor r7, r7, r11, ror #6
  ldr r8, [r0, #152]
  ldr r9, [r0, #76]
  ldr r10, [r0, #192]
  ldr r11, [r0, #116]
  ldr r12, [r0, #36]
  eor r8, r8, r9, ror #9
  eor r8, r8, r10, ror #30
  eor r8, r8, r11
  eor r8, r8, r12, ror #6
  eor r3, r3, r8, ror #14
  eor r4, r4, r7, ror #14
  ldr r9, [r0, #92]
  ldr r10, [r0, #8]
  ldr r11, [r0, #128]
  ldr r12, [r0, #52]
  ldr lr, [r0, #168]
  eor r9, r9, r10, ror #12
  eor r9, r9, r11, ror #19
  eor r9, r9, r12, ror #29
  eor r9, r9, lr, ror #15
  ldr r10, [r0, #88]
  ldr r11, [r0, #12]
  ldr r12, [r0, #132]
  ldr lr, [r0, #48]
  str r6, [sp, #0]
  ldr r6, [r0, #172]
  eor r10, r10, r11, ror #22
  eor r10, r10, r12, ror #29
  eor r10, r10, lr, ror #14
  eor r6, r10, r6, ror #15
  eor r7, r7, r6, ror #6
  eor r8, r8, r9, ror #17
  ldr r10, [r0, #64]
  ldr r11, [r0, #188]
  ldr r12, [r0, #108]
  ldr lr, [r0, #28]
  str r8, [sp, #4]
  ldr r8, [r0, #144]
  eor r10, r10, r11, ror #9
  eor r10, r10, r12, ror #28
  eor r10, r10, lr, ror #24
  eor r8, r10, r8, ror #11
  ldr r10, [r0, #68]
  ldr r11, [r0, #184]
  ldr r12, [r0, #104]
  ldr lr, [r0, #24]
  str r3, [sp, #8]
  ldr r3, [r0, #148]
  eor r10, r10, r11, ror #10
  eor r10, r10, r12
  eor r10, r10, lr, ror #25
  eor r3, r10, r3, ror #5
  eor r9, r9, r3, ror #21
  eor r6, r6, r8
  eor r2, r8, r2, ror #31
  eor r1, r3, r1
  ldr r3, [r0, #0]
  ldr r8, [r0, #8]
  ldr r10, [r0, #16]
  ldr r11, [r0, #24]
  ldr r12, [r0, #32]
  eor r3, r3, r7, ror #25
  eor r8, r5, r8, ror #22
  eor r10, r6, r10, ror #30
  eor r11, r4, r11, ror #14
  eor r12, r2, r12, ror #31
  ror r8, r8, #10
  ror r10, r10, #10
  bic lr, r10, r8
  eor lr, r3, lr
  str r9, [sp, #12]
  ldr r9, [sp, #40]
  ldr r9, [r9, #24]
  eor r9, lr, r9
  str r9, [r0, #0]
  bic r9, r11, r10
  eor r9, r8, r9
  str r9, [r0, #8]
  bic r9, r12, r11, ror #7
  eor r9, r10, r9, ror #25
  str r9, [r0, #16]
  bic r9, r3, r12, ror #25
  eor r9, r11, r9
  str r9, [r0, #24]
  bic r3, r8, r3
  eor r3, r3, r12, ror #25
  str r3, [r0, #32]
  ldr r3, [r0, #152]
  ldr r8, [r0, #120]
  ldr r9, [r0, #128]
  ldr r10, [r0, #136]
  ldr r11, [r0, #144]
  eor r3, r1, r3, ror #25
  eor r8, r7, r8, ror #25
  eor r9, r5, r9, ror #29
  eor r10, r6, r10, ror #27
  ldr r12, [sp, #8]
  eor r11, r12, r11, ror #1
  ror r3, r3, #18
  ror r8, r8, #7
  ror r9, r9, #27
  bic lr, r9, r8
  eor lr, r3, lr
  str lr, [r0, #120]
  bic lr, r10, r9, ror #8
  eor lr, r8, lr, ror #24
  str lr, [r0, #128]
  bic lr, r11, r10, ror #10
  eor r9, r9, lr, ror #14
  str r9, [r0, #136]
  bic r9, r3, r11, ror #14
  eor r9, r9, r10, ror #24
  str r9, [r0, #144]
  bic r3, r8, r3
  eor r3, r3, r11, ror #14
  str r3, [r0, #152]
  ldr r3, [r0, #92]
  ldr r8, [r0, #100]
  ldr r9, [r0, #108]
  ldr r10, [r0, #116]
  ldr r11, [r0, #84]
  eor r3, r5, r3, ror #10
  eor r8, r6, r8, ror #24
  eor r9, r12, r9, ror #18
  eor r10, r1, r10, ror #25
  ldr lr, [sp, #4]
  eor r11, lr, r11, ror #8
  ror r8, r8, #29
  ror r9, r9, #30
  str r5, [sp, #16]
  bic r5, r9, r8
  eor r5, r3, r5
  str r5, [r0, #84]
  bic r5, r10, r9, ror #4
  eor r5, r8, r5, ror #28
  str r5, [r0, #92]
  bic r5, r11, r10, ror #12
  eor r5, r9, r5, ror #16
  str r5, [r0, #100]
  bic r5, r3, r11, ror #16
  eor r5, r5, r10, ror #28
  str r5, [r0, #108]
  bic r3, r8, r3
  eor r3, r3, r11, ror #16
  str r3, [r0, #116]
  ldr r3, [r0, #180]
  ldr r5, [r0, #188]
  ldr r8, [r0, #196]
  ldr r9, [r0, #164]
  ldr r10, [r0, #172]
  eor r3, r6, r3, ror #11
  eor r5, r12, r5, ror #31
  eor r8, r2, r8, ror #16
  eor r9, r7, r9, ror #25
  ldr r11, [sp, #0]
  eor r10, r11, r10, ror #15
  ror r3, r3, #1
  ror r5, r5, #15
  ror r8, r8, #13
  str r7, [sp, #20]
  bic r7, r8, r5
  eor r7, r3, r7
  str r7, [r0, #164]
  bic r7, r9, r8, ror #27
  eor r7, r5, r7, ror #5
  str r7, [r0, #172]
  bic r7, r10, r9, ror #6
  eor r7, r8, r7, ror #31
  str r7, [r0, #180]
  bic r7, r3, r10, ror #31
  eor r7, r7, r9, ror #5
  str r7, [r0, #188]
  bic r3, r5, r3
  eor r3, r3, r10, ror #31
  str r3, [r0, #196]
  ldr r3, [r0, #64]
  ldr r5, [r0, #72]
  ldr r7, [r0, #40]
  ldr r8, [r0, #48]
  ldr r9, [r0, #56]
  eor r3, r3, r12, ror #10
  eor r5, r2, r5, ror #1
  eor r7, r7, lr, ror #25
  eor r8, r11, r8, ror #14
  eor r6, r6, r9, ror #13
  ror r3, r3, #18
  ror r5, r5, #22
  ror r7, r7, #30
  bic r9, r7, r5
  eor r9, r3, r9
  str r9, [r0, #40]
  bic r9, r8, r7, ror #23
  eor r9, r5, r9, ror #9
  str r9, [r0, #48]
  bic r9, r6, r8, ror #8
  eor r7, r7, r9, ror #1
  str r7, [r0, #56]
  bic r7, r3, r6, ror #1
  eor r7, r7, r8, ror #9
  str r7, [r0, #64]
  bic r3, r5, r3
  eor r3, r3, r6, ror #1
  str r3, [r0, #72]
  ldr r3, [r0, #68]
  ldr r5, [r0, #76]
  ldr r6, [r0, #44]
  ldr r7, [r0, #52]
  ldr r8, [r0, #60]
  eor r3, r3, r4, ror #11
  eor r5, r1, r5, ror #2
  ldr r9, [sp, #20]
  eor r6, r9, r6, ror #6
  ldr r10, [sp, #16]
  eor r7, r10, r7, ror #7
  ldr r12, [sp, #12]
  eor r8, r12, r8, ror #2
  ror r3, r3, #18
  ror r5, r5, #22
  ror r6, r6, #24
  bic r9, r6, r5
  eor r9, r3, r9
  str r9, [r0, #44]
  bic r9, r7, r6, ror #22
  eor r9, r5, r9, ror #10
  str r9, [r0, #52]
  bic r9, r8, r7, ror #30
  eor r6, r6, r9, ror #12
  str r6, [r0, #60]
  bic r6, r3, r8, ror #12
  eor r6, r6, r7, ror #10
  str r6, [r0, #68]
  bic r3, r5, r3
  eor r3, r3, r8, ror #12
  str r3, [r0, #76]
  ldr r3, [r0, #176]
  ldr r5, [r0, #184]
  ldr r6, [r0, #192]
  ldr r7, [r0, #160]
  ldr r8, [r0, #168]
  eor r3, r12, r3
  eor r5, r4, r5, ror #31
  eor r6, r1, r6, ror #23
  eor r7, lr, r7, ror #26
  eor r8, r10, r8, ror #25
  ror r3, r3, #11
  ror r5, r5, #15
  ror r6, r6, #12
  bic r9, r6, r5
  eor r9, r3, r9
  str r9, [r0, #160]
  bic r9, r7, r6, ror #28
  eor r9, r5, r9, ror #4
  str r9, [r0, #168]
  bic r9, r8, r7, ror #5
  eor r6, r6, r9, ror #31
  str r6, [r0, #176]
  bic r6, r3, r8, ror #31
  eor r6, r6, r7, ror #4
  str r6, [r0, #184]
  bic r3, r5, r3
  eor r3, r3, r8, ror #31
  str r3, [r0, #192]
  ldr r3, [r0, #88]
  ldr r5, [r0, #96]
  ldr r6, [r0, #104]
  ldr r7, [r0, #112]
  ldr r8, [r0, #80]
  eor r3, r11, r3
  eor r5, r12, r5, ror #20
  eor r6, r6, r4, ror #11
  eor r7, r2, r7, ror #14
  ldr r9, [sp, #20]
  eor r8, r9, r8, ror #8
  ror r3, r3, #31
  ror r5, r5, #7
  ror r6, r6, #19
  bic r9, r6, r5
  eor r9, r3, r9
  str r9, [r0, #80]
  bic r9, r7, r6, ror #4
  eor r9, r5, r9, ror #28
  str r9, [r0, #88]
  bic r9, r8, r7, ror #12
  eor r6, r6, r9, ror #16
  str r6, [r0, #96]
  bic r6, r3, r8, ror #16
  eor r6, r6, r7, ror #28
  str r6, [r0, #104]
  bic r3, r5, r3
  eor r3, r3, r8, ror #16
  str r3, [r0, #112]
  ldr r3, [r0, #156]
  ldr r5, [r0, #124]
  ldr r6, [r0, #132]
  ldr r7, [r0, #140]
  ldr r8, [r0, #148]
  eor r2, r2, r3, ror #25
  eor r3, lr, r5, ror #25
  eor r5, r11, r6, ror #29
  eor r6, r12, r7, ror #17
  eor r4, r4, r8, ror #26
  ror r2, r2, #19
  ror r3, r3, #7
  ror r5, r5, #27
  bic r7, r5, r3
  eor r7, r2, r7
  str r7, [r0, #124]
  bic r7, r6, r5, ror #29
  eor r7, r3, r7, ror #3
  str r7, [r0, #132]
  bic r7, r4, r6, ror #20
  eor r5, r5, r7, ror #15
  str r5, [r0, #140]
  bic r5, r2, r4, ror #15
  eor r5, r5, r6, ror #3
  str r5, [r0, #148]
  bic r2, r3, r2
  eor r2, r2, r4, ror #15
  str r2, [r0, #156]
  ldr r2, [r0, #4]
  ldr r3, [r0, #12]
  ldr r4, [r0, #20]
  ldr r5, [r0, #28]
  ldr r6, [r0, #36]
  eor r2, r2, lr, ror #25
  eor r3, r11, r3, ror #22
  eor r4, r12, r4, ror #9
  ldr r7, [sp, #8]
  eor r5, r7, r5, ror #14
  eor r1, r1, r6, ror #31
  ror r3, r3, #10
  ror r4, r4, #21
  bic r6, r4, r3
  eor r6, r2, r6
  ldr r7, [sp, #40]
  ldr r7, [r7, #28]
  eor r6, r6, r7
  str r6, [r0, #4]
  bic r6, r5, r4
  eor r6, r3, r6
  str r6, [r0, #12]
  bic r6, r1, r5, ror #7
  eor r4, r4, r6, ror #25
  str r4, [r0, #20]
  bic r4, r2, r1, ror #25
  eor r4, r5, r4
  str r4, [r0, #28]
  bic r2, r3, r2
  eor r1, r2, r1, ror #25
  str r1, [r0, #36]
  add sp, #44
  pop {r4-r11, pc}
  .size dl_armv7m_permute_every_round, . - dl_armv7m_permute_every_round
