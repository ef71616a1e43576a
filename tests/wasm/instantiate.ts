import { MAX_PAGES, ModuleBuilder } from '../../src/wasm/module.ts';

export function instantiate(define, imports = {}) {
  const module = new ModuleBuilder();
  define(module);
  const memory = new WebAssembly.Memory({ initial: 16, maximum: MAX_PAGES });
  const bytes = module.encode(false);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory }, ...imports });
  return { exports, memory, bytes };
}
