/** The values built so far, numbered so that equal ones are found, and whether each is still in scope. */
import { constant, narrow } from '../fold.ts';
import type { ScalarType, Value } from '../ir.ts';

export interface Entry {
  readonly id: number;
  readonly value: Value;
  readonly args: readonly Entry[];
  /** Whether it depends only on constants and uniforms, and so is computed once a draw. */
  readonly uniform: boolean;
  /** Whether it is known never to be -0, which is the one float that adding 0 changes. */
  readonly neverMinusZero: boolean;
  visible: boolean;
}

export const NO_ENTRIES: readonly Entry[] = [];

const mix = (hash: number, word: number) => (Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + word) | 0;

/** What tells values of one operation, type and arguments apart. */
function detailOf(value: Value): number | string {
  switch (value.op) {
    case 'attribute':
    case 'varying':
    case 'uniform':
    case 'blockUniform':
      return value.slot;
    case 'channel':
      return value.channel;
    case 'builtin':
      return value.name;
    case 'sample':
      return `${value.sampler} ${value.mode} ${value.offset.join()}`;
    default:
      return 0;
  }
}

function hashText(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  return hash;
}

function hashOf(value: Value, args: readonly Entry[]): number {
  const detail = detailOf(value);
  let hash = mix(hashText(value.op), value.type.charCodeAt(0));
  hash = mix(hash, typeof detail === 'string' ? hashText(detail) : detail);
  for (const { id } of args) hash = mix(hash, id);
  // Small enough for V8 to keep unboxed.
  return mix(hash, 0) >> 2;
}

function isSame(entry: Entry, value: Value, args: readonly Entry[]): boolean {
  const known = entry.value;
  if (known.op !== value.op || known.type !== value.type || entry.args.length !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (entry.args[i] !== args[i]) return false;
  return detailOf(known) === detailOf(value);
}

function isUniform({ op }: Value, args: readonly Entry[]): boolean {
  if (op === 'uniform' && args.length === 0) return true;
  return (
    args.length > 0 &&
    op !== 'load' &&
    op !== 'sample' &&
    op !== 'varying' &&
    args.every((argument) => argument.uniform)
  );
}

function isNeverMinusZero(value: Value, [a, b]: readonly Entry[]): boolean {
  switch (value.op) {
    case 'constant':
      return !Object.is(value.value, -0);
    case 'add':
      return a.neverMinusZero || b.neverMinusZero;
    case 'sub':
      return a.neverMinusZero;
    case 'mul':
      return a === b;
    default:
      return value.op === 'abs' || value.op === 'convert';
  }
}

export class ValueTable {
  private count = 0;
  /** A clash of hashes only loses a chance to share. */
  private readonly byHash = new Map<number, Entry>();
  private readonly constants = { float: new Map(), int: new Map(), uint: new Map(), bool: new Map() } as Record<
    ScalarType,
    Map<number | '-0', Entry>
  >;
  private readonly uniforms = new Map<number, Entry>();
  private readonly inScope: Entry[] = [];

  constant(type: ScalarType, number: number): Entry {
    const value = narrow(type, number);
    const key = Object.is(value, -0) ? '-0' : value;
    let entry = this.constants[type].get(key);
    if (!entry) this.constants[type].set(key, (entry = this.create(constant(type, value), NO_ENTRIES, true)));
    return entry;
  }

  /** The entry of a value that stands in no body. */
  placeless(value: Value): Entry | undefined {
    if (value.op === 'constant') return this.constant(value.type, value.value);
    if (value.op !== 'uniform' || value.args.length > 0) return undefined;
    let entry = this.uniforms.get(value.slot);
    if (entry?.value.type !== value.type) this.uniforms.set(value.slot, (entry = this.create(value, NO_ENTRIES, true)));
    return entry;
  }

  /** A visible value that computes what `like` would from these arguments. */
  find(like: Value, args: readonly Entry[]): Entry | undefined {
    const entry = this.byHash.get(hashOf(like, args));
    return entry?.visible && isSame(entry, like, args) ? entry : undefined;
  }

  add(value: Value, args: readonly Entry[]): Entry {
    const entry = this.create(value, args, isUniform(value, args));
    if (value.op !== 'load') this.byHash.set(hashOf(value, args), entry);
    this.inScope.push(entry);
    return entry;
  }

  mark(): number {
    return this.inScope.length;
  }

  /** Ends the scope of the values added since `mark`, and gives them. */
  hideSince(mark: number): Entry[] {
    const hidden = this.inScope.splice(mark);
    for (const entry of hidden) entry.visible = false;
    return hidden;
  }

  /** Brings values back into scope, once their statements have moved out to the present body. */
  show(entries: readonly Entry[]): void {
    for (const entry of entries) {
      entry.visible = true;
      this.inScope.push(entry);
    }
  }

  private create(value: Value, args: readonly Entry[], uniform: boolean): Entry {
    return { id: this.count++, value, args, uniform, neverMinusZero: isNeverMinusZero(value, args), visible: true };
  }
}
