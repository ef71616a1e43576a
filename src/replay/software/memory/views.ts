import { PAGE_BYTES } from '../../../wasm/module.ts';

/** Typed arrays over the GPU's memory. Growth replaces them, so never keep one across an allocation. */
export class Views {
  u8!: Uint8Array;
  i32!: Int32Array;
  u32!: Uint32Array;
  f32!: Float32Array;

  constructor(readonly memory: WebAssembly.Memory) {
    this.refresh();
  }

  get pages(): number {
    return this.u8.length / PAGE_BYTES;
  }

  /** Growing by nothing makes this thread see what another has added. */
  grow(pages: number): void {
    this.memory.grow(pages);
    this.refresh();
  }

  word(address: number): number {
    return this.u32[address >>> 2];
  }

  setWord(address: number, value: number): void {
    this.u32[address >>> 2] = value;
  }

  float(address: number): number {
    return this.f32[address >>> 2];
  }

  /** Element `i` of an array of unsigned integers. */
  index(address: number, bytes: number, i: number): number {
    const at = address + i * bytes;
    return bytes === 4 ? this.word(at) : bytes === 2 ? this.u8[at] | (this.u8[at + 1] << 8) : this.u8[at];
  }

  private refresh(): void {
    const { buffer } = this.memory;
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
  }
}
