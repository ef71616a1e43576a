import type { StateKey } from '../../frame/commands.ts';
import type { Capabilities } from '../../frame/frame.ts';
import type { Program, Resource } from '../../frame/resources.ts';
import { linkProgram, type LinkOptions } from '../../shader/glsl/link.ts';
import { ShaderError, type UniformInfo } from '../../shader/program.ts';
import { checkSize } from './errors.ts';
import { sharedList } from './sharing.ts';

const MOST_UNIFORM_WORDS = 2 ** 20;

export class GlProgram {
  /** What the last link made. A failed link leaves the one before it in use. */
  executable: Executable | undefined;
  constructor(readonly resource: Resource) {}
}

/** One uniform, or one array of them. It learns its size from what is written, so that writing needs no compiler. */
export class UniformSlot {
  words: Uint32Array = new Uint32Array(0);
  private holdsFloats = false;
  private resolved: Uint32Array | undefined;

  constructor(readonly key: StateKey) {}

  /** Returns whether that changed anything. `values` may be kept. */
  write(values: Uint32Array, offset: number, floats: boolean): boolean {
    const old = this.words;
    let same = 0;
    while (same < values.length && values[same] === (old[offset + same] ?? 0)) same++;
    if (same === values.length) return false;
    if (offset === 0 && values.length >= old.length) {
      this.words = values;
    } else {
      checkSize('the length of a uniform array', offset + values.length, MOST_UNIFORM_WORDS);
      this.words = new Uint32Array(Math.max(old.length, offset + values.length));
      this.words.set(old);
      this.words.set(values, offset);
    }
    this.holdsFloats = floats;
    this.resolved = undefined;
    return true;
  }

  resolve({ type, rows, columns, arrayLength = 1 }: UniformInfo): Uint32Array {
    if (this.resolved) return this.resolved;
    let { words } = this;
    const length = rows * columns * arrayLength;
    if (words.length !== length) {
      words = new Uint32Array(length);
      words.set(this.words.subarray(0, length));
    }
    // As a float, -0 is false.
    if (type === 'bool') words = words.map((word) => Number((this.holdsFloats ? word << 1 : word) !== 0));
    return (this.resolved = words);
  }
}

/** What the driver reported of a link. */
export interface LinkReport {
  readonly source: Program['source'];
  readonly linked: boolean;
  readonly log: string;
  readonly attributeLocations: ReadonlyMap<string, number>;
  readonly blockNames: readonly string[];
  readonly feedback: LinkOptions['feedback'];
  readonly capabilities: Capabilities;
}

/** A program compiled for replay, with where each of its inputs comes from. */
export interface Compiled {
  readonly program: Program;
  /** These run parallel to the program's interface. An attribute that the driver optimised away is at -1. */
  readonly locations: readonly number[];
  readonly uniforms: readonly UniformSlot[];
  readonly samplers: readonly { readonly slot: UniformSlot; readonly element: number }[];
}

export class Executable {
  readonly blockBindings = new Map<string, number>();
  /** Undefined until a draw uses it. */
  compiled: Compiled | undefined;
  private readonly slots = new Map<string, UniformSlot>();
  private lastUniforms: readonly Uint32Array[] | undefined;

  constructor(
    readonly resource: Resource,
    readonly report: LinkReport,
    private readonly keyOf: (uniform: string) => StateKey,
  ) {}

  slot(name: string): UniformSlot {
    let slot = this.slots.get(name);
    if (!slot) this.slots.set(name, (slot = new UniformSlot(this.keyOf(name))));
    return slot;
  }

  compile(): Compiled {
    if (this.compiled) return this.compiled;
    const program = this.link();
    const { attributes = [], uniforms = [], samplers = [] } = program.linked ?? {};
    return (this.compiled = {
      program,
      locations: attributes.map(({ name, column }) => {
        const location = this.report.attributeLocations.get(name) ?? -1;
        return location < 0 ? -1 : location + column;
      }),
      uniforms: uniforms.map(({ name }) => this.slot(name)),
      samplers: samplers.map((sampler) => {
        const { name, element } = splitElement(sampler.name);
        return { slot: this.slot(name), element };
      }),
    });
  }

  uniforms(): readonly Uint32Array[] {
    const { program, uniforms } = this.compile();
    const words = uniforms.map((slot, i) => slot.resolve(program.linked!.uniforms[i]));
    return (this.lastUniforms = sharedList(this.lastUniforms, words));
  }

  private link(): Program {
    const { source, log, linked, feedback, capabilities } = this.report;
    const options = { ...linkOptions(capabilities), feedback };
    const { resource } = this;
    try {
      return { resource, source, log, linked: linked ? linkProgram(source, options) : undefined };
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      return { resource, source, log: error.message, linked: undefined };
    }
  }
}

/** A shader knows `MAX_DRAW_BUFFERS` as `gl_MaxDrawBuffers`, and counts its inputs and outputs in vectors. */
function linkOptions({ extensions, limits }: Capabilities): LinkOptions {
  const constants: Record<string, number> = {};
  for (const [limit, value] of Object.entries(limits)) {
    if (typeof value !== 'number') continue;
    const name = limit.replace(/_WEBGL$/, '').replace(/PUT_COMPONENTS$/, 'PUT_VECTORS');
    const words = name.split('_').map((word) => word.slice(0, 1) + word.slice(1).toLowerCase());
    constants[`gl_${words.join('')}`] = Math.floor(limit.endsWith('PUT_COMPONENTS') ? value / 4 : value);
  }
  return { extensions, constants };
}

/** `weights[2]` is element 2 of `weights`, and `lights[1].color` is element 0 of itself. */
export function splitElement(text: string): { name: string; element: number } {
  const match = /\[(\d+)\]$/.exec(text);
  return match ? { name: text.slice(0, match.index), element: Number(match[1]) } : { name: text, element: 0 };
}

/** Engines say what a shader is for in these definitions. */
export function nameInSource({ vertex, fragment }: Program['source']): string | undefined {
  const defined = (macro: string) => {
    const pattern = new RegExp(`^#define ${macro}[ \\t]+(\\S.{0,79})`, 'm');
    return (pattern.exec(fragment) ?? pattern.exec(vertex))?.[1].trim();
  };
  return defined('SHADER_NAME') ?? defined('SHADER_TYPE');
}
