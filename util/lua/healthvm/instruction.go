package healthvm

// Instruction is one word of bytecode. gopher-lua describes its layout in opcode.go, and exports no way to read it.
type Instruction uint32

// ConstantFlag marks an operand as the index of a constant, not of a register.
const ConstantFlag = 1 << 8

// Op is the opcode.
func (i Instruction) Op() int { return int(i >> 26) }

// A is the first operand.
func (i Instruction) A() int { return int(i>>18) & 0xff }

// B is the second operand.
func (i Instruction) B() int { return int(i) & 0x1ff }

// C is the third operand.
func (i Instruction) C() int { return int(i>>9) & 0x1ff }

// Bx is B and C as one number.
func (i Instruction) Bx() int { return int(i) & 0x3ffff }

func (i Instruction) withOp(op int) Instruction {
	return i&(1<<26-1) | Instruction(op)<<26
}
