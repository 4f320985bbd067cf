package healthvm

// instruction has the layout that gopher-lua's opcode.go describes.
type instruction uint32

// constantFlag marks an operand as the index of a constant, not of a register.
const constantFlag = 1 << 8

func (i instruction) op() int { return int(i >> 26) }
func (i instruction) a() int  { return int(i>>18) & 0xff }
func (i instruction) b() int  { return int(i) & 0x1ff }
func (i instruction) c() int  { return int(i>>9) & 0x1ff }
func (i instruction) bx() int { return int(i) & 0x3ffff }

func (i instruction) withOp(op int) instruction {
	return i&(1<<26-1) | instruction(op)<<26
}
