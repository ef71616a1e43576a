import { I32, type Int } from './scalars.ts';
import { F4, I4 } from './vectors.ts';

export interface WordViews {
  readonly u32: Uint32Array;
  readonly f32: Float32Array;
}

/** A number is an array of that many words. */
type FieldKind = 'int' | 'float' | number;

/** A record of 32-bit fields in memory, described once for both JavaScript and generated code. */
export class Struct<Field extends string> {
  /** A multiple of 16. */
  readonly bytes: number;
  readonly offset = {} as Record<Field, number>;

  constructor(private readonly fields: Record<Field, FieldKind>) {
    let end = 0;
    for (const name in fields) {
      const kind = fields[name];
      this.offset[name] = end;
      end += 4 * (typeof kind === 'number' ? kind : 1);
    }
    this.bytes = Math.ceil(end / 16) * 16;
  }

  write(views: WordViews, address: number, values: { [F in Field]?: number | ArrayLike<number> }): void {
    for (const name in values) {
      const value = values[name] ?? 0;
      const word = (address + this.offset[name]) >>> 2;
      if (typeof value !== 'number') views.u32.set(value, word);
      else if (this.fields[name] === 'float') views.f32[word] = value;
      else views.u32[word] = value;
    }
  }

  /** In generated code: the record at an address. */
  at(address: I32): StructAt<Field> {
    return new StructAt(address, this.offset);
  }
}

export class StructAt<Field extends string> {
  constructor(
    readonly address: I32,
    private readonly offset: Record<Field, number>,
  ) {}

  int(field: Field, word = 0): I32 {
    return I32.load(this.address, this.offset[field] + 4 * word);
  }
  /** One word in every lane. */
  ints(field: Field, word = 0): I4 {
    return I4.loadSplat(this.address, this.offset[field] + 4 * word);
  }
  floats(field: Field, word = 0): F4 {
    return F4.loadSplat(this.address, this.offset[field] + 4 * word);
  }
  /** Four consecutive words. */
  vector(field: Field, word = 0): I4 {
    return I4.load(this.address, this.offset[field] + 4 * word);
  }
  set(field: Field, value: Int | I4 | F4, word = 0): void {
    (typeof value === 'number' ? I32.of(value) : value).store(this.address, this.offset[field] + 4 * word);
  }
  setFromLane(field: Field, value: I4 | F4, word = 0): void {
    value.storeLane(0, this.address, this.offset[field] + 4 * word);
  }
  increase(field: Field, amount: Int): void {
    this.set(field, this.int(field).add(amount));
  }
}

export type At<S> = S extends Struct<infer Field> ? StructAt<Field> : never;
