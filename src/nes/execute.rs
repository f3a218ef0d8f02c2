//! What each instruction does after its opcode is fetched, cycle by cycle.

use super::opcodes::{Addressing, Op};
use super::{Bus, Cpu, CpuFlags, Registers, Step};

/// Indexing adds to the low byte first, and reads there while it carries into the high one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fixup {
    /// A read that stays in its page is done by then.
    AcrossPages,
    /// A write must wait to be sure.
    Always,
}

impl Cpu {
    #[inline(always)]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, op: Op, mode: Addressing) -> Step {
        use Op::*;
        let Registers { a, x, y, p, .. } = self.registers;
        match op {
            Adc | Alr | Anc | And | Ane | Arr | Bit | Cmp | Cpx | Cpy | Eor | Las | Lax | Lda | Ldx | Ldy | Ora
            | Sbc | Sbx => {
                let address = self.address(bus, mode, Fixup::AcrossPages);
                let value = self.read(bus, address);
                self.registers.take(op, value);
            }
            Sta | Stx | Sty | Sax => {
                let address = self.address(bus, mode, Fixup::Always);
                let value = match op {
                    Sta => a,
                    Stx => x,
                    Sty => y,
                    _ => a & x,
                };
                self.write(bus, address, value);
            }
            Asl | Lsr | Rol | Ror if mode == Addressing::Acc => {
                self.idle(bus);
                self.registers.a = self.registers.modify(op, a);
            }
            Asl | Dcp | Dec | Inc | Isc | Lsr | Rla | Rol | Ror | Rra | Slo | Sre => {
                let address = self.address(bus, mode, Fixup::Always);
                let old = self.read(bus, address);
                self.write(bus, address, old);
                let new = self.registers.modify(op, old);
                self.write(bus, address, new);
            }
            Clc | Cld | Cli | Clv | Dex | Dey | Inx | Iny | Sec | Sed | Sei | Tax | Tay | Tsx | Txa | Txs | Tya => {
                self.idle(bus);
                self.registers.implied(op);
            }
            Nop => {
                let address = self.address(bus, mode, Fixup::AcrossPages);
                self.read(bus, address);
            }
            Bcc | Bcs => self.branch(bus, p.has(CpuFlags::CARRY) == (op == Bcs)),
            Bne | Beq => self.branch(bus, p.has(CpuFlags::ZERO) == (op == Beq)),
            Bpl | Bmi => self.branch(bus, p.has(CpuFlags::NEGATIVE) == (op == Bmi)),
            Bvc | Bvs => self.branch(bus, p.has(CpuFlags::OVERFLOW) == (op == Bvs)),
            Jmp => {
                self.registers.pc = self.fetch_word(bus);
                if mode == Addressing::Ind {
                    self.jump_through(bus, self.registers.pc);
                }
            }
            Jsr => {
                let low = self.fetch(bus);
                self.touch_stack(bus);
                self.push_pc(bus);
                self.registers.pc = u16::from_le_bytes([low, self.fetch(bus)]);
            }
            Pha | Php => {
                self.idle(bus);
                self.push(bus, if op == Pha { a } else { p.bits() | CpuFlags::BREAK });
            }
            Pla | Plp | Rti | Rts => self.unstack(bus, op),
            Brk => {
                self.fetch(bus);
                return self.enter_handler(bus, CpuFlags::BREAK).unwrap_or(Step::Instruction);
            }
            Sha => self.store_masked(bus, mode, a & x, y),
            Shx => self.store_masked(bus, mode, x, y),
            Shy => self.store_masked(bus, mode, y, x),
            Tas => {
                self.registers.s = a & x;
                self.store_masked(bus, mode, a & x, y);
            }
            Jam => return self.jam(),
        }
        Step::Instruction
    }

    /// Runs the cycles before the operand's own, and says where that is.
    #[inline(always)]
    fn address(&mut self, bus: &mut impl Bus, mode: Addressing, fixup: Fixup) -> u16 {
        let Registers { pc, x, y, .. } = self.registers;
        match mode {
            Addressing::Imp | Addressing::Acc => pc,
            Addressing::Imm | Addressing::Rel => {
                self.registers.pc = pc.wrapping_add(1);
                pc
            }
            Addressing::Zpg => self.fetch(bus).into(),
            Addressing::Zpx => self.zero_page_indexed(bus, x).into(),
            Addressing::Zpy => self.zero_page_indexed(bus, y).into(),
            Addressing::Abs | Addressing::Ind => self.fetch_word(bus),
            Addressing::Abx | Addressing::Aby => {
                let base = self.fetch_word(bus);
                self.indexed(bus, base, if mode == Addressing::Abx { x } else { y }, fixup)
            }
            Addressing::Izx => {
                let pointer = self.zero_page_indexed(bus, x);
                self.zero_page_word(bus, pointer)
            }
            Addressing::Izy => {
                let pointer = self.fetch(bus);
                let base = self.zero_page_word(bus, pointer);
                self.indexed(bus, base, y, fixup)
            }
        }
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, bus: &mut impl Bus, index: u8) -> u8 {
        let base = self.fetch(bus);
        self.read(bus, base.into());
        base.wrapping_add(index)
    }

    #[inline(always)]
    fn zero_page_word(&mut self, bus: &mut impl Bus, pointer: u8) -> u16 {
        u16::from_le_bytes([self.read(bus, pointer.into()), self.read(bus, pointer.wrapping_add(1).into())])
    }

    #[inline(always)]
    fn indexed(&mut self, bus: &mut impl Bus, base: u16, index: u8, fixup: Fixup) -> u16 {
        let address = base.wrapping_add(index.into());
        let uncarried = base & 0xFF00 | address & 0x00FF;
        if uncarried != address || fixup == Fixup::Always {
            self.read(bus, uncarried);
        }
        address
    }

    #[inline(always)]
    fn branch(&mut self, bus: &mut impl Bus, is_taken: bool) {
        let offset = self.fetch(bus).cast_signed();
        if !is_taken {
            return;
        }
        let from = self.registers.pc;
        let to = from.wrapping_add_signed(offset.into());
        // The third cycle does not poll, so a short branch can hold an interrupt back by an instruction.
        let was_due = self.interrupt_due;
        self.idle(bus);
        self.interrupt_due = was_due;
        if from & 0xFF00 != to & 0xFF00 {
            self.read(bus, from & 0xFF00 | to & 0x00FF);
            self.interrupt_due |= was_due;
        }
        self.registers.pc = to;
    }

    #[inline(always)]
    fn unstack(&mut self, bus: &mut impl Bus, op: Op) {
        self.idle(bus);
        self.touch_stack(bus);
        match op {
            Op::Pla => {
                let value = self.pull(bus);
                self.registers.take(Op::Lda, value);
            }
            Op::Plp => self.registers.p = CpuFlags::from_bits(self.pull(bus)),
            Op::Rti => {
                self.registers.p = CpuFlags::from_bits(self.pull(bus));
                self.pull_pc(bus);
            }
            _ => {
                self.pull_pc(bus);
                self.fetch(bus);
            }
        }
    }

    /// The value is ANDed with the base's high byte plus one, and across a page it replaces that byte.
    #[inline(always)]
    fn store_masked(&mut self, bus: &mut impl Bus, mode: Addressing, value: u8, index: u8) {
        let address = self.address(bus, mode, Fixup::Always);
        let [low, high] = address.to_le_bytes();
        let [_, base_high] = address.wrapping_sub(index.into()).to_le_bytes();
        let value = value & base_high.wrapping_add(1);
        self.write(bus, u16::from_le_bytes([low, if high == base_high { high } else { value }]), value);
    }
}

impl Registers {
    /// An instruction that reads `value`.
    #[inline(always)]
    fn take(&mut self, op: Op, value: u8) {
        let Self { a, x, y, s, .. } = *self;
        match op {
            Op::Lda => self.a = self.flagged(value),
            Op::Ldx => self.x = self.flagged(value),
            Op::Ldy => self.y = self.flagged(value),
            Op::Lax => {
                self.a = self.flagged(value);
                self.x = value;
            }
            Op::Las => {
                self.a = self.flagged(value & s);
                self.x = value & s;
                self.s = value & s;
            }
            Op::And => self.a = self.flagged(a & value),
            Op::Ora => self.a = self.flagged(a | value),
            Op::Eor => self.a = self.flagged(a ^ value),
            Op::Adc => self.add(value),
            Op::Sbc => self.add(!value),
            Op::Cmp => _ = self.compare(a, value),
            Op::Cpx => _ = self.compare(x, value),
            Op::Cpy => _ = self.compare(y, value),
            Op::Sbx => self.x = self.compare(a & x, value),
            Op::Bit => {
                self.p.set(CpuFlags::ZERO, a & value == 0);
                self.p.set(CpuFlags::OVERFLOW, value & 0x40 != 0);
                self.p.set(CpuFlags::NEGATIVE, value & 0x80 != 0);
            }
            Op::Alr => self.a = self.shifted_right(a & value, false),
            Op::Anc => {
                self.a = self.flagged(a & value);
                self.p.set(CpuFlags::CARRY, self.a & 0x80 != 0);
            }
            Op::Arr => {
                self.a = self.shifted_right(a & value, self.p.has(CpuFlags::CARRY));
                self.p.set(CpuFlags::CARRY, self.a & 0x40 != 0);
                self.p.set(CpuFlags::OVERFLOW, (self.a ^ self.a << 1) & 0x40 != 0);
            }
            Op::Ane => self.a = self.flagged((a | 0xEE) & x & value),
            _ => {}
        }
    }

    /// A read-modify-write instruction. The unofficial ones then take their result as a second one would.
    #[inline(always)]
    fn modify(&mut self, op: Op, old: u8) -> u8 {
        let carry = self.p.has(CpuFlags::CARRY);
        let new = match op {
            Op::Asl | Op::Slo => self.shifted_left(old, false),
            Op::Rol | Op::Rla => self.shifted_left(old, carry),
            Op::Lsr | Op::Sre => self.shifted_right(old, false),
            Op::Ror | Op::Rra => self.shifted_right(old, carry),
            Op::Inc | Op::Isc => self.flagged(old.wrapping_add(1)),
            _ => self.flagged(old.wrapping_sub(1)),
        };
        match op {
            Op::Slo => self.take(Op::Ora, new),
            Op::Rla => self.take(Op::And, new),
            Op::Sre => self.take(Op::Eor, new),
            Op::Rra => self.take(Op::Adc, new),
            Op::Isc => self.take(Op::Sbc, new),
            Op::Dcp => self.take(Op::Cmp, new),
            _ => {}
        }
        new
    }

    #[inline(always)]
    fn implied(&mut self, op: Op) {
        let Self { a, x, y, s, .. } = *self;
        match op {
            Op::Clc | Op::Sec => self.p.set(CpuFlags::CARRY, op == Op::Sec),
            Op::Cld | Op::Sed => self.p.set(CpuFlags::DECIMAL, op == Op::Sed),
            Op::Cli | Op::Sei => self.p.set(CpuFlags::NO_IRQ, op == Op::Sei),
            Op::Clv => self.p.set(CpuFlags::OVERFLOW, false),
            Op::Dex => self.x = self.flagged(x.wrapping_sub(1)),
            Op::Dey => self.y = self.flagged(y.wrapping_sub(1)),
            Op::Inx => self.x = self.flagged(x.wrapping_add(1)),
            Op::Iny => self.y = self.flagged(y.wrapping_add(1)),
            Op::Tax => self.x = self.flagged(a),
            Op::Tay => self.y = self.flagged(a),
            Op::Tsx => self.x = self.flagged(s),
            Op::Txa => self.a = self.flagged(x),
            Op::Tya => self.a = self.flagged(y),
            Op::Txs => self.s = x,
            _ => {}
        }
    }

    /// Sets the zero and negative flags from `value`, and hands it on.
    #[inline(always)]
    fn flagged(&mut self, value: u8) -> u8 {
        self.p.set(CpuFlags::ZERO, value == 0);
        self.p.set(CpuFlags::NEGATIVE, value & 0x80 != 0);
        value
    }

    #[inline(always)]
    fn add(&mut self, value: u8) {
        let (sum, carry) = self.a.carrying_add(value, self.p.has(CpuFlags::CARRY));
        self.p.set(CpuFlags::CARRY, carry);
        self.p.set(CpuFlags::OVERFLOW, (self.a ^ sum) & (value ^ sum) & 0x80 != 0);
        self.a = self.flagged(sum);
    }

    #[inline(always)]
    fn compare(&mut self, register: u8, value: u8) -> u8 {
        self.p.set(CpuFlags::CARRY, register >= value);
        self.flagged(register.wrapping_sub(value))
    }

    #[inline(always)]
    fn shifted_left(&mut self, value: u8, low_bit: bool) -> u8 {
        self.p.set(CpuFlags::CARRY, value & 0x80 != 0);
        self.flagged(value << 1 | u8::from(low_bit))
    }

    #[inline(always)]
    fn shifted_right(&mut self, value: u8, high_bit: bool) -> u8 {
        self.p.set(CpuFlags::CARRY, value & 1 != 0);
        self.flagged(value >> 1 | u8::from(high_bit) << 7)
    }
}
