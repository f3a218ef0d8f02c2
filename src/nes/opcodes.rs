//! The opcode table, laid out as on the data sheet.

/// An instruction's mnemonic.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Adc, And, Asl, Bcc, Bcs, Beq, Bit, Bmi, Bne, Bpl, Brk, Bvc, Bvs, Clc, Cld, Cli, Clv, Cmp, Cpx,
    Cpy, Dec, Dex, Dey, Eor, Inc, Inx, Iny, Jmp, Jsr, Lda, Ldx, Ldy, Lsr, Nop, Ora, Pha, Php, Pla,
    Plp, Rol, Ror, Rti, Rts, Sbc, Sec, Sed, Sei, Sta, Stx, Sty, Tax, Tay, Tsx, Txa, Txs, Tya,
    // Unofficial, and the same on every console (but for `LAX #`).
    Alr, Anc, Arr, Dcp, Isc, Jam, Las, Lax, Rla, Rra, Sax, Sbx, Slo, Sre,
    // Unofficial and unstable. Each does what most chips do.
    Ane, Sha, Shx, Shy, Tas,
}

/// An addressing mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    /// No operand.
    Imp,
    /// `A`
    Acc,
    /// `#$12`
    Imm,
    /// `$12`
    Zpg,
    /// `$12,X`
    Zpx,
    /// `$12,Y`
    Zpy,
    /// `$1234`
    Abs,
    /// `$1234,X`
    Abx,
    /// `$1234,Y`
    Aby,
    /// `($1234)`
    Ind,
    /// `($12,X)`
    Izx,
    /// `($12),Y`
    Izy,
    /// A branch's offset.
    Rel,
}

#[rustfmt::skip]
pub static OPCODES: [(Op, Addressing); 256] = {
    use {Addressing::*, Op::*};
    [
        /* 00 */ (Brk, Imp), (Ora, Izx), (Jam, Imp), (Slo, Izx), (Nop, Zpg), (Ora, Zpg), (Asl, Zpg), (Slo, Zpg),
        /* 08 */ (Php, Imp), (Ora, Imm), (Asl, Acc), (Anc, Imm), (Nop, Abs), (Ora, Abs), (Asl, Abs), (Slo, Abs),
        /* 10 */ (Bpl, Rel), (Ora, Izy), (Jam, Imp), (Slo, Izy), (Nop, Zpx), (Ora, Zpx), (Asl, Zpx), (Slo, Zpx),
        /* 18 */ (Clc, Imp), (Ora, Aby), (Nop, Imp), (Slo, Aby), (Nop, Abx), (Ora, Abx), (Asl, Abx), (Slo, Abx),
        /* 20 */ (Jsr, Abs), (And, Izx), (Jam, Imp), (Rla, Izx), (Bit, Zpg), (And, Zpg), (Rol, Zpg), (Rla, Zpg),
        /* 28 */ (Plp, Imp), (And, Imm), (Rol, Acc), (Anc, Imm), (Bit, Abs), (And, Abs), (Rol, Abs), (Rla, Abs),
        /* 30 */ (Bmi, Rel), (And, Izy), (Jam, Imp), (Rla, Izy), (Nop, Zpx), (And, Zpx), (Rol, Zpx), (Rla, Zpx),
        /* 38 */ (Sec, Imp), (And, Aby), (Nop, Imp), (Rla, Aby), (Nop, Abx), (And, Abx), (Rol, Abx), (Rla, Abx),
        /* 40 */ (Rti, Imp), (Eor, Izx), (Jam, Imp), (Sre, Izx), (Nop, Zpg), (Eor, Zpg), (Lsr, Zpg), (Sre, Zpg),
        /* 48 */ (Pha, Imp), (Eor, Imm), (Lsr, Acc), (Alr, Imm), (Jmp, Abs), (Eor, Abs), (Lsr, Abs), (Sre, Abs),
        /* 50 */ (Bvc, Rel), (Eor, Izy), (Jam, Imp), (Sre, Izy), (Nop, Zpx), (Eor, Zpx), (Lsr, Zpx), (Sre, Zpx),
        /* 58 */ (Cli, Imp), (Eor, Aby), (Nop, Imp), (Sre, Aby), (Nop, Abx), (Eor, Abx), (Lsr, Abx), (Sre, Abx),
        /* 60 */ (Rts, Imp), (Adc, Izx), (Jam, Imp), (Rra, Izx), (Nop, Zpg), (Adc, Zpg), (Ror, Zpg), (Rra, Zpg),
        /* 68 */ (Pla, Imp), (Adc, Imm), (Ror, Acc), (Arr, Imm), (Jmp, Ind), (Adc, Abs), (Ror, Abs), (Rra, Abs),
        /* 70 */ (Bvs, Rel), (Adc, Izy), (Jam, Imp), (Rra, Izy), (Nop, Zpx), (Adc, Zpx), (Ror, Zpx), (Rra, Zpx),
        /* 78 */ (Sei, Imp), (Adc, Aby), (Nop, Imp), (Rra, Aby), (Nop, Abx), (Adc, Abx), (Ror, Abx), (Rra, Abx),
        /* 80 */ (Nop, Imm), (Sta, Izx), (Nop, Imm), (Sax, Izx), (Sty, Zpg), (Sta, Zpg), (Stx, Zpg), (Sax, Zpg),
        /* 88 */ (Dey, Imp), (Nop, Imm), (Txa, Imp), (Ane, Imm), (Sty, Abs), (Sta, Abs), (Stx, Abs), (Sax, Abs),
        /* 90 */ (Bcc, Rel), (Sta, Izy), (Jam, Imp), (Sha, Izy), (Sty, Zpx), (Sta, Zpx), (Stx, Zpy), (Sax, Zpy),
        /* 98 */ (Tya, Imp), (Sta, Aby), (Txs, Imp), (Tas, Aby), (Shy, Abx), (Sta, Abx), (Shx, Aby), (Sha, Aby),
        /* A0 */ (Ldy, Imm), (Lda, Izx), (Ldx, Imm), (Lax, Izx), (Ldy, Zpg), (Lda, Zpg), (Ldx, Zpg), (Lax, Zpg),
        /* A8 */ (Tay, Imp), (Lda, Imm), (Tax, Imp), (Lax, Imm), (Ldy, Abs), (Lda, Abs), (Ldx, Abs), (Lax, Abs),
        /* B0 */ (Bcs, Rel), (Lda, Izy), (Jam, Imp), (Lax, Izy), (Ldy, Zpx), (Lda, Zpx), (Ldx, Zpy), (Lax, Zpy),
        /* B8 */ (Clv, Imp), (Lda, Aby), (Tsx, Imp), (Las, Aby), (Ldy, Abx), (Lda, Abx), (Ldx, Aby), (Lax, Aby),
        /* C0 */ (Cpy, Imm), (Cmp, Izx), (Nop, Imm), (Dcp, Izx), (Cpy, Zpg), (Cmp, Zpg), (Dec, Zpg), (Dcp, Zpg),
        /* C8 */ (Iny, Imp), (Cmp, Imm), (Dex, Imp), (Sbx, Imm), (Cpy, Abs), (Cmp, Abs), (Dec, Abs), (Dcp, Abs),
        /* D0 */ (Bne, Rel), (Cmp, Izy), (Jam, Imp), (Dcp, Izy), (Nop, Zpx), (Cmp, Zpx), (Dec, Zpx), (Dcp, Zpx),
        /* D8 */ (Cld, Imp), (Cmp, Aby), (Nop, Imp), (Dcp, Aby), (Nop, Abx), (Cmp, Abx), (Dec, Abx), (Dcp, Abx),
        /* E0 */ (Cpx, Imm), (Sbc, Izx), (Nop, Imm), (Isc, Izx), (Cpx, Zpg), (Sbc, Zpg), (Inc, Zpg), (Isc, Zpg),
        /* E8 */ (Inx, Imp), (Sbc, Imm), (Nop, Imp), (Sbc, Imm), (Cpx, Abs), (Sbc, Abs), (Inc, Abs), (Isc, Abs),
        /* F0 */ (Beq, Rel), (Sbc, Izy), (Jam, Imp), (Isc, Izy), (Nop, Zpx), (Sbc, Zpx), (Inc, Zpx), (Isc, Zpx),
        /* F8 */ (Sed, Imp), (Sbc, Aby), (Nop, Imp), (Isc, Aby), (Nop, Abx), (Sbc, Abx), (Inc, Abx), (Isc, Abx),
    ]
};

/// An instruction's cycles, without those for a taken branch or for crossing a page.
pub fn base_cycles(opcode: u8) -> u64 {
    use {Addressing::*, Op::*};
    let (op, mode) = OPCODES[usize::from(opcode)];
    let reading = match mode {
        Imp | Acc | Imm | Rel => 2,
        Zpg => 3,
        Zpx | Zpy | Abs | Abx | Aby => 4,
        Izy | Ind => 5,
        Izx => 6,
    };
    let writing = reading + u64::from(matches!(mode, Abx | Aby | Izy));
    match op {
        Sta | Stx | Sty | Sax | Sha | Shx | Shy | Tas => writing,
        Asl | Dcp | Dec | Inc | Isc | Lsr | Rla | Rol | Ror | Rra | Slo | Sre if mode != Acc => writing + 2,
        Pha | Php => 3,
        Jmp if mode == Abs => 3,
        Pla | Plp => 4,
        Jsr | Rti | Rts => 6,
        Brk => 7,
        _ => reading,
    }
}
