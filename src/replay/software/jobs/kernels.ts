import type { Views } from '../memory/views.ts';
import type { JobBoard } from './job-board.ts';

/** The exports of a generated module. Addresses come back signed. */
export type Kernel = Readonly<Record<string, (...args: number[]) => number>>;

/**
 * One thread's instances of the generated modules. Each thread compiles from the bytes in shared memory, since a
 * blocked thread cannot be sent a module; V8 recognises the bytes and shares the machine code.
 */
export class Kernels {
  private readonly instances: (Kernel | undefined)[] = [];

  constructor(
    private readonly views: Views,
    private readonly board: JobBoard,
  ) {}

  get(id: number): Kernel {
    return (this.instances[id] ??= this.instantiate(id));
  }

  private instantiate(id: number): Kernel {
    const { views } = this;
    const entry = this.board.kernelTable + 8 * id;
    const start = views.word(entry);
    const module = new WebAssembly.Module(views.u8.slice(start, start + views.word(entry + 4)));
    const imports: WebAssembly.Imports = { env: { memory: views.memory } };
    // A module imports from other kernels by their ids.
    for (const { module: name } of WebAssembly.Module.imports(module)) imports[name] ??= this.get(Number(name));
    return new WebAssembly.Instance(module, imports).exports as Kernel;
  }
}
