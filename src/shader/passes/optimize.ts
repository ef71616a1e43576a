import type { ProgramCode } from '../program.ts';

export function optimizeProgram(code: ProgramCode): ProgramCode {
  return code;
}
