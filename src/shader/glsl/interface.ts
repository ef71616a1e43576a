/** Matches the two stages' declarations, and gives each one its slots. */
import type { AttributeInfo, BlockInfo, ColorOutputInfo, ProgramInterface } from '../program.ts';
import type { SamplerInfo, UniformInfo, VaryingInfo } from '../program.ts';
import { BUILTIN_OUTPUTS } from './builtins/variables.ts';
import { fail, inStage, LIMITS } from './fault.ts';
import { describeBlock } from './std140.ts';
import type { UniformBlock, Unit, VariableSymbol } from './tree.ts';
import { componentName, elementOf, forEachLeaf, matchAcrossStages, scalarTypesOf, type Type } from './types.ts';

export interface Binding {
  /** The first uniform word, block, attribute, varying or colour location, by the variable's kind. */
  readonly slot: number;
  /** The first sampler, for a uniform that holds any. */
  readonly sampler: number;
}

export interface Linkage {
  readonly program: ProgramInterface;
  readonly varyings: readonly VaryingInfo[];
  readonly bindings: ReadonlyMap<VariableSymbol, Binding>;
  /** What transform feedback takes, in order: `count` scalars of a vertex output, from `first`. */
  readonly captured: readonly { readonly symbol: VariableSymbol; readonly first: number; readonly count: number }[];
  readonly perSample: boolean;
}

/** The vertex outputs that transform feedback takes, as the API names them, with a list for each buffer. */
export type FeedbackNames = readonly (readonly string[])[];

function checkCount(count: number, limit: number, what: string, line: number): void {
  if (count > limit) fail(line, `the program has too many ${what}`);
}

class Linker {
  readonly attributes: AttributeInfo[] = [];
  readonly uniforms: UniformInfo[] = [];
  readonly blocks: BlockInfo[] = [];
  readonly samplers: SamplerInfo[] = [];
  readonly colorOutputs: ColorOutputInfo[] = [];
  readonly varyings: VaryingInfo[] = [];
  readonly bindings = new Map<VariableSymbol, Binding>();
  uniformWords = 0;
  private blockScalars = 0;
  private readonly uniformsByName = new Map<string, VariableSymbol>();
  private readonly blocksByName = new Map<string, { block: UniformBlock; slot: number }>();

  uniform(symbol: VariableSymbol): void {
    const { name, type, line, block } = symbol;
    if (block) return this.bind(symbol, this.blockSlot(block));
    const earlier = this.uniformsByName.get(name);
    if (earlier) {
      if (!matchAcrossStages(earlier.type, type)) fail(line, `uniform '${name}' has another type in the vertex shader`);
      this.bindings.set(symbol, this.bindings.get(earlier)!);
      return;
    }
    checkCount(this.uniformWords + type.size, LIMITS.scalars, 'uniforms', line);
    checkCount(this.samplers.length + type.samplers, LIMITS.samplers, 'samplers', line);
    this.uniformsByName.set(name, symbol);
    this.bind(symbol, this.uniformWords);
    this.addUniform(type, name);
  }

  attribute(symbol: VariableSymbol): void {
    const { name, type, line, location } = symbol;
    if (type.kind !== 'numeric') return;
    this.bind(symbol, this.attributes.length);
    for (let column = 0; column < type.columns; column++) {
      const fixed = location === undefined ? {} : { location: location + column };
      this.attributes.push({ name, column, type: type.scalar, components: type.rows, ...fixed });
    }
    checkCount(4 * this.attributes.length, LIMITS.interfaceScalars, 'attributes', line);
  }

  varying(output: VariableSymbol): void {
    const { interpolation = 'smooth', at = 'centre' } = output;
    checkCount(this.varyings.length + output.type.size, LIMITS.interfaceScalars, 'varyings', output.line);
    this.bind(output, this.varyings.length);
    forEachLeaf(output.type, output.name, (leaf, name) => {
      for (let i = 0; leaf.kind === 'numeric' && i < leaf.size; i++) {
        this.varyings.push({ name: componentName(name, leaf, i), type: leaf.scalar, interpolation, at });
      }
    });
  }

  fragmentInput(input: VariableSymbol, output: VariableSymbol | undefined): void {
    const { name, type, line, interpolation = 'smooth', at = 'centre' } = input;
    if (!output) fail(line, `the vertex shader does not declare '${name}'`);
    if (!matchAcrossStages(type, output.type)) fail(line, `'${name}' is ${output.type.name} in the vertex shader`);
    if ((interpolation === 'flat') !== (output.interpolation === 'flat')) {
      fail(line, `'${name}' is flat in only one of the shaders`);
    }
    if (!this.bindings.has(output)) this.varying(output);
    const { slot } = this.bindings.get(output)!;
    this.bind(input, slot);
    // Only the fragment shader's qualifiers count.
    for (let i = slot; i < slot + type.size; i++) this.varyings[i] = { ...this.varyings[i], interpolation, at };
  }

  colorOutput(symbol: VariableSymbol): void {
    let location = symbol.location ?? 0;
    this.bind(symbol, location);
    if (symbol.second) return;
    forEachLeaf(symbol.type, symbol.name, (leaf, name) => {
      if (location >= LIMITS.drawBuffers) fail(symbol.line, `the location of '${name}' is too high`);
      const rival = this.colorOutputs.find((output) => output.location === location);
      if (rival) fail(symbol.line, `'${name}' and '${rival.name}' are both at location ${location}`);
      if (leaf.kind !== 'numeric' || leaf.scalar === 'bool') return;
      this.colorOutputs.push({ name, location: location++, type: leaf.scalar });
    });
  }

  private bind(symbol: VariableSymbol, slot: number): void {
    this.bindings.set(symbol, { slot, sampler: this.samplers.length });
  }

  private addUniform(type: Type, name: string): void {
    const element = elementOf(type);
    if (element.kind === 'numeric') {
      const { scalar, rows, columns } = element;
      const arrayLength = type.kind === 'array' ? type.length : undefined;
      this.uniforms.push({ name, type: scalar, rows, columns, arrayLength, word: this.uniformWords });
      this.uniformWords += type.size;
    } else if (type.kind === 'array') {
      for (let i = 0; i < type.length; i++) this.addUniform(element, `${name}[${i}]`);
    } else if (type.kind === 'struct') {
      for (const field of type.fields) this.addUniform(field.type, `${name}.${field.name}`);
    } else if (type.kind === 'sampler') {
      this.samplers.push({ name, ...type.texture });
    }
  }

  private blockSlot(block: UniformBlock): number {
    const { name, type, line, arrayLength } = block;
    const earlier = this.blocksByName.get(name);
    if (earlier) {
      const other = earlier.block;
      if (other !== block && (other.arrayLength !== arrayLength || !matchAcrossStages(other.type, type))) {
        fail(line, `uniform block '${name}' is declared differently elsewhere`);
      }
      return earlier.slot;
    }
    const slot = this.blocks.length;
    this.blockScalars += type.size;
    checkCount(slot + (arrayLength ?? 1), LIMITS.blocks, 'uniform blocks', line);
    checkCount(this.blockScalars, 8 * LIMITS.scalars, 'uniforms in blocks', line);
    this.blocksByName.set(name, { block, slot });
    this.blocks.push(...describeBlock(block));
    return slot;
  }
}

const usedInterface = (unit: Unit) => unit.interface.filter((symbol) => unit.used.has(symbol));

/** A name may pick an element of an array or a member of a struct. */
function findCaptured(vertex: Unit, wanted: string): Linkage['captured'][number] {
  const builtins = [...BUILTIN_OUTPUTS].map(([name, { type }]): VariableSymbol => ({
    kind: 'variable',
    name,
    type,
    line: 0,
    storage: 'builtin',
    writable: true,
  }));
  const outputs = [...vertex.interface, ...vertex.used, ...builtins].filter(
    ({ storage }) => storage === 'out' || storage === 'builtin',
  );
  const symbol =
    outputs.find(({ name }) => name === wanted.split(/[.[]/)[0]) ?? fail(0, `there is no output '${wanted}'`);
  let [first, count] = [0, 0];
  forEachLeaf(symbol.type, symbol.name, (leaf, name) => {
    if (name.startsWith(wanted) && !/\w/.test(name.charAt(wanted.length))) count += leaf.size;
    else if (count === 0) first += leaf.size;
  });
  return count > 0 ? { symbol, first, count } : fail(0, `there is no output '${wanted}'`);
}

export function linkInterface(vertex: Unit, fragment: Unit, feedbackNames: FeedbackNames = []): Linkage {
  const linker = new Linker();
  inStage('vertex', () => {
    for (const symbol of usedInterface(vertex)) {
      if (symbol.storage === 'uniform') linker.uniform(symbol);
      else if (symbol.storage === 'in') linker.attribute(symbol);
      else linker.varying(symbol);
    }
  });

  const builtinColors = [...fragment.used].filter(({ name }) => BUILTIN_OUTPUTS.get(name)?.target === 'color');
  inStage('fragment', () => {
    if (vertex.dialect.version !== fragment.dialect.version) fail(0, 'the vertex shader has another #version');
    const outputs = new Map(vertex.interface.filter(({ storage }) => storage === 'out').map((out) => [out.name, out]));
    for (const symbol of [...usedInterface(fragment), ...builtinColors]) {
      if (symbol.storage === 'uniform') linker.uniform(symbol);
      else if (symbol.storage === 'in') linker.fragmentInput(symbol, outputs.get(symbol.name));
      else linker.colorOutput(symbol);
    }
  });

  const { attributes, uniforms, uniformWords, blocks, samplers, colorOutputs, varyings, bindings } = linker;
  const broadcastsColor =
    builtinColors[0]?.name === 'gl_FragColor' && fragment.dialect.extensions.has('GL_EXT_draw_buffers');
  const byBuffer = inStage('vertex', () =>
    feedbackNames.map((names) => names.map((name) => findCaptured(vertex, name))),
  );
  const feedback = byBuffer.map((parts) =>
    parts.flatMap(({ symbol, first, count }) => scalarTypesOf(symbol.type).slice(first, first + count)),
  );
  const program = { attributes, uniforms, uniformWords, blocks, samplers, colorOutputs, broadcastsColor, feedback };
  const perSample = [...fragment.used].some(({ name, at }) => at === 'sample' || /^gl_Sample(ID|Position)$/.test(name));
  return { program, varyings, bindings, captured: byBuffer.flat(), perSample };
}
