import { Code, current, within, type Slot } from './code.ts';
import { list, sized, text, unsigned, type ValueType } from './encoding.ts';
import type { Typed } from './scalars.ts';

/** One of the value classes, such as `I32` or `F4`. */
export interface Kind<T extends Typed = Typed> {
  readonly type: ValueType;
  new (slot: Slot): T;
}

type Instances<Kinds extends readonly Kind[]> = { -readonly [K in keyof Kinds]: InstanceType<Kinds[K]> };

export const PAGE_BYTES = 65536;
export const MAX_PAGES = 65536;

function signature(parameters: readonly ValueType[], results: readonly ValueType[]): number[] {
  return [0x60, ...sized(parameters), ...sized(results)];
}

/** A module that imports its memory as `env.memory`, and exports every function that it defines. */
export class ModuleBuilder {
  private readonly imports: { module: string; name: string; signature: number[] }[] = [];
  private readonly functions: { name: string; signature: number[]; body: number[] }[] = [];

  define<const Parameters extends readonly Kind[]>(
    name: string,
    parameters: Parameters,
    build: (...args: Instances<Parameters>) => Typed | readonly Typed[] | void,
  ): void {
    const types = parameters.map((kind) => kind.type);
    const code = new Code(types);
    const args = parameters.map((kind, i) => new kind(code.parameters[i])) as Instances<Parameters>;
    const returned = [within(code, () => build(...args)) ?? []].flat().map((value) => value.slot);
    const results = returned.map((slot) => slot.type);
    this.functions.push({ name, signature: signature(types, results), body: code.encode(returned) });
  }

  /** Calls a function of another module that has no side effects, importing it on first use. */
  call<T extends Typed>(module: string, name: string, args: readonly Typed[], results: readonly Kind<T>[]): T[] {
    const slots = args.map((arg) => arg.slot);
    let index = this.imports.findIndex((known) => known.module === module && known.name === name);
    if (index < 0) {
      const types = [slots, results].map((values) => values.map(({ type }) => type));
      index = this.imports.push({ module, name, signature: signature(types[0], types[1]) }) - 1;
    }
    const outputs = results.map((kind) => current().slot(kind.type));
    current().add([0x10, ...unsigned(index)], slots, outputs, true);
    return results.map((kind, i) => new kind(outputs[i]));
  }

  encode(sharedMemory: boolean): Uint8Array<ArrayBuffer> {
    const { imports, functions } = this;
    const index = (i: number): number[] => unsigned(imports.length + i);
    const section = (id: number, items: number[][]): number[] => [id].concat(sized(list(items)));
    const memory = [...text('env'), ...text('memory'), 2, sharedMemory ? 3 : 1, 1, ...unsigned(MAX_PAGES)];
    const names = section(
      1,
      functions.map(({ name }, i) => [...index(i), ...text(name)]),
    );
    const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const types = [...imports, ...functions].map((entry) => entry.signature);
    const imported = imports.map(({ module, name }, i) => [...text(module), ...text(name), 0, ...unsigned(i)]);
    const declared = functions.map((_, i) => index(i));
    const exported = functions.map(({ name }, i) => [...text(name), 0, ...index(i)]);
    const bodies = functions.map(({ body }) => sized(body));
    return new Uint8Array(
      header.concat(
        section(1, types),
        section(2, [memory, ...imported]),
        section(3, declared),
        section(7, exported),
        section(10, bodies),
        [0, ...sized([...text('name'), ...names])],
      ),
    );
  }
}
