import type { Call } from '../container/calls.ts';
import type { Signature } from '../container/signatures.ts';
import type { TrackedContext } from './idle/context.ts';

/** Whether these succeed depends on what is bound, and not on their arguments alone. */
const DEPENDS_ON_BINDINGS = /^(framebuffer|texParameter|drawBuffers|readBuffer|vertexAttribI?Pointer)|Feedback/;
const NULL_IF_REJECTED = /^get.*(Parameter|ObjectEXT)$/;
/** After these, a call that was accepted before may be rejected. */
const CHANGES_VERDICTS = /^(delete|linkProgram)|Feedback/;

function stateConditions(name: string, args: Call['args']): string {
  // A rectangle is rejected only for a negative size.
  return (name === 'viewport' || name === 'scissor' ? args.slice(2).map((size) => Number(size) < 0) : args).join();
}

/**
 * Learns which calls the browser rejected. `getError` waits for the GPU process, about 0.1 ms each time, so it is not
 * asked about a state change or uniform that has been accepted before under the same conditions. That is most calls.
 */
export class Rejections {
  private readonly context: TrackedContext;
  private readonly accepted = new Set<string>();
  private program: unknown;

  constructor(context: TrackedContext) {
    this.context = context;
  }

  /** The GL error of the call that has just run, or 0. `encode` gives its arguments, and must not use the context. */
  errorOf({ core, category, parameters }: Signature, result: unknown, encode: () => Call['args']): number {
    // Apps poll with these, by the ten thousand.
    if (core === 'flush' || core === 'finish' || (NULL_IF_REJECTED.test(core) && result !== null)) return 0;
    if (CHANGES_VERDICTS.test(core)) this.accepted.clear();
    const isRepeatable = category === 'uniform' || (category === 'state' && !DEPENDS_ON_BINDINGS.test(core));
    if (!isRepeatable || parameters.length === 0) return this.context.takeAppErrors();

    const args = encode();
    const key = `${core} ${category === 'uniform' ? this.uniformConditions(core, args) : stateConditions(core, args)}`;
    const error = this.accepted.has(key) ? 0 : this.context.takeAppErrors();
    if (error !== 0) return error;
    this.accepted.add(key);
    if (core === 'useProgram') this.program = args[0];
    return 0;
  }

  private uniformConditions(name: string, args: Call['args']): string {
    // Values matter only to a sampler, whose unit must exist.
    if (name.startsWith('uniform1i')) return `${this.program} ${args.join()}`;
    const values = args.at(-1);
    const shape = ArrayBuffer.isView(values) ? `${values.length} ${args[1] === true}` : '';
    return `${this.program} ${args[0]} ${shape}`;
  }
}
