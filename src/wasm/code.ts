import { list, pushUnsigned, unsigned, type ValueType } from './encoding.ts';

interface Scope {
  open: boolean;
}

/** A value or a variable. Many slots share one local when their lives do not overlap. */
export class Slot {
  uses = 0;
  born = -1;
  dies = -1;
  local = -1;

  constructor(
    readonly type: ValueType,
    readonly scope: Scope | undefined,
    /** A constant has no local: this code is repeated at each use. */
    readonly literal?: readonly number[],
  ) {}
}

interface Instruction {
  readonly code: readonly number[];
  readonly args: readonly Slot[];
  readonly results: readonly Slot[];
  /** It can go if nothing uses its results. */
  readonly pure: boolean;
}

export type Structure = 'block' | 'loop' | 'if';

const OPEN = { block: [0x02, 0x40], loop: [0x03, 0x40], if: [0x04, 0x40] };
const ELSE = [0x05];
const END = [0x0b];
const END_LOOP = [0x0b];
const LOCAL_GET = 0x20;
const LOCAL_SET = 0x21;
const NONE: readonly Slot[] = [];

/** The body of one function: instructions in order, with dead ones dropped and locals shared on encoding. */
export class Code {
  readonly parameters: readonly Slot[];
  private readonly instructions: Instruction[] = [];
  private readonly scopes: Scope[] = [{ open: true }];

  constructor(parameterTypes: readonly ValueType[]) {
    this.parameters = parameterTypes.map((type, i) => Object.assign(this.slot(type), { local: i }));
  }

  get depth(): number {
    return this.scopes.length;
  }

  slot(type: ValueType): Slot {
    return new Slot(type, this.scopes[this.scopes.length - 1]);
  }

  add(code: readonly number[], args: readonly Slot[], results: readonly Slot[] = NONE, pure = false): void {
    for (const arg of args) {
      if (arg.scope?.open === false) throw new Error('A value is used outside the block that made it');
    }
    this.instructions.push({ code, args, results, pure });
  }

  nest(structure: Structure, args: readonly Slot[], body: () => void, otherwise?: () => void): void {
    this.add(OPEN[structure], args);
    this.scoped(body);
    if (otherwise) {
      this.add(ELSE, NONE);
      this.scoped(otherwise);
    }
    this.add(structure === 'loop' ? END_LOOP : END, NONE);
  }

  /** The function's locals and code, leaving `returned` on the stack. */
  encode(returned: readonly Slot[]): number[] {
    this.add(END, returned);
    const live = withoutDeadCode(this.instructions);
    const deaths = findDeaths(live);
    const locals: ValueType[] = [];
    const free = new Map<ValueType, number[]>();
    const bytes: number[] = [];
    let onStack: Slot | undefined;

    live.forEach(({ code, args, results }, position) => {
      for (const arg of args) {
        if (arg === onStack) continue;
        if (arg.literal) for (const byte of arg.literal) bytes.push(byte);
        else pushIndexed(bytes, LOCAL_GET, arg.local);
      }
      for (const byte of code) bytes.push(byte);
      for (const slot of deaths[position] ?? NONE) {
        if (slot.local >= 0) free.get(slot.type)?.push(slot.local);
      }

      const [first] = results;
      const passesStraightOn = results.length === 1 && first.born === position && first.dies === position + 1;
      onStack = passesStraightOn && first.uses === 1 && live[position + 1].args[0] === first ? first : undefined;
      for (let i = results.length - 1; i >= 0 && !onStack; i--) {
        const result = results[i];
        if (result.local < 0) {
          if (!free.has(result.type)) free.set(result.type, []);
          result.local = free.get(result.type)?.pop() ?? this.parameters.length + locals.push(result.type) - 1;
        }
        pushIndexed(bytes, LOCAL_SET, result.local);
      }
    });
    return list(locals.map((type) => [...unsigned(1), type])).concat(bytes);
  }

  private scoped(body: () => void): void {
    const scope = { open: true };
    this.scopes.push(scope);
    body();
    this.scopes.pop();
    scope.open = false;
  }
}

function pushIndexed(bytes: number[], opcode: number, index: number): void {
  bytes.push(opcode);
  pushUnsigned(bytes, index);
}

function withoutDeadCode(instructions: readonly Instruction[]): Instruction[] {
  const live: Instruction[] = [];
  for (let i = instructions.length - 1; i >= 0; i--) {
    const instruction = instructions[i];
    if (instruction.pure && instruction.results.every((result) => result.uses === 0)) continue;
    for (const arg of instruction.args) arg.uses++;
    live.push(instruction);
  }
  return live.reverse();
}

/** By position, the slots that are needed no longer. One that a loop inherits lives to the end of that loop. */
function findDeaths(instructions: readonly Instruction[]): (Slot[] | undefined)[] {
  const slots: Slot[] = [];
  const loops: { start: number; inherited: Slot[] }[] = [];
  const touch = (slot: Slot, position: number): void => {
    slot.dies = position;
    for (const loop of loops) {
      if (loop.start < slot.born) continue;
      loop.inherited.push(slot);
      break;
    }
  };

  instructions.forEach(({ code, args, results }, position) => {
    if (code === OPEN.loop) loops.push({ start: position, inherited: [] });
    if (code === END_LOOP) for (const slot of loops.pop()?.inherited ?? NONE) slot.dies = position;
    for (const arg of args) if (!arg.literal) touch(arg, position);
    for (const result of results) {
      if (result.born >= 0) touch(result, position);
      else {
        result.born = position;
        slots.push(result);
      }
    }
  });

  const deaths = Array.from<Slot[] | undefined>({ length: instructions.length });
  for (const slot of slots) if (slot.dies >= 0) (deaths[slot.dies] ??= []).push(slot);
  return deaths;
}

let building: Code | undefined;

/** Operations add themselves to the function being built, so that generators read like the maths they emit. */
export function current(): Code {
  if (!building) throw new Error('No function is being built');
  return building;
}

export function within<T>(code: Code, build: () => T): T {
  const outer = building;
  building = code;
  try {
    return build();
  } finally {
    building = outer;
  }
}

export function compute(type: ValueType, code: readonly number[], ...args: Slot[]): Slot {
  const result = current().slot(type);
  current().add(code, args, [result], true);
  return result;
}

export function perform(code: readonly number[], ...args: Slot[]): void {
  current().add(code, args);
}
