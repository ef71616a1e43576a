/** The number and vector encodings of the WebAssembly binary format. */

export const VALUE_TYPE = { i32: 0x7f, i64: 0x7e, v128: 0x7b } as const;
export type ValueType = (typeof VALUE_TYPE)[keyof typeof VALUE_TYPE];

export function pushUnsigned(bytes: number[], value: number): void {
  for (value >>>= 0; value > 0x7f; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
}

export function unsigned(value: number): number[] {
  const bytes: number[] = [];
  pushUnsigned(bytes, value);
  return bytes;
}

export function signed(value: number): number[] {
  const bytes: number[] = [];
  for (value |= 0; value < -0x40 || value > 0x3f; value >>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value & 0x7f);
  return bytes;
}

export function simd(opcode: number): number[] {
  return [0xfd, ...unsigned(opcode)];
}

export function sized(bytes: readonly number[]): number[] {
  return unsigned(bytes.length).concat(bytes);
}

export function list(items: readonly (readonly number[])[]): number[] {
  return unsigned(items.length).concat(...items);
}

export function text(value: string): number[] {
  return sized([...new TextEncoder().encode(value)]);
}
