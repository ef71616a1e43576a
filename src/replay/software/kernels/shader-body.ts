import type { Capabilities } from '../../../frame/frame.ts';
import type { Block, Body, If, Label, Loop, Output, Sample, Shader, Statement, Value } from '../../../shader/ir.ts';
import { isPlaceless } from '../../../shader/walk.ts';
import { block, loop, Variable, when } from '../../../wasm/control.ts';
import type { ModuleBuilder } from '../../../wasm/module.ts';
import { I32 } from '../../../wasm/scalars.ts';
import { I4 } from '../../../wasm/vectors.ts';
import { DRAW } from '../memory/records.ts';
import type { ProgramPlan } from './program-plan.ts';
import { needsLod, sampleTexture, type SampleVariant, type TextureVariant } from './sampler.ts';
import { ShaderValues, type LaneValues } from './shader-values.ts';
import { ShaderVariables, type Subscript } from './shader-variables.ts';
import { opaqueBlack } from './texels.ts';

/** Loop turns that one invocation may take in all. */
export const LOOP_FUEL = 1 << 20;

/** A call costs the caller its registers, but past this many filtered reads the code's size costs more. */
const INLINE_READS = 20;

/** A program with the textures that it is drawn with. */
export interface BoundProgram {
  readonly plan: ProgramPlan;
  readonly derivatives: Capabilities['derivatives'];
  /** By sampler; undefined where the texture is missing or incomplete. */
  readonly textures: readonly (TextureVariant | undefined)[];
  /** The import name of the module that holds this sampler. */
  samplerImport(variant: SampleVariant, argumentCount: number): string;
}

export interface Stage {
  readonly module: ModuleBuilder;
  readonly thread: I32;
  readonly draw: I32;
  readonly input: LaneValues['input'];
  /** A fragment shader's lanes that still count. Discarded ones run on, to give their neighbours derivatives. */
  readonly alive?: Variable<I4>;
  /** Called where no lane is alive any more. */
  readonly abandonIf?: (condition: I32) => void;
}

export type Outputs = Record<Output['target'], (I4 | undefined)[]>;

/** The lanes that are running: all, none, or those of a mask. */
type Running = 'all' | 'none' | I4;

export function runShader(shader: Shader, program: BoundProgram, stage: Stage): Outputs {
  return new BodyEmitter(shader, program, stage).run();
}

/** Runs structured control flow on four lanes at once, with masks, skipping whatever no lane takes. */
class BodyEmitter {
  private readonly values: ShaderValues;
  private readonly variables: ShaderVariables;
  private readonly outputs: Outputs = {
    position: [],
    pointSize: [],
    varying: [],
    clipDistance: [],
    cullDistance: [],
    feedback: [],
    color: [],
    secondColor: [],
    depth: [],
    sampleMask: [],
  };
  /** Per open block that needs it, the lanes that have left for its end. */
  private readonly arrivals = new Map<Label, Variable<I4>>();
  private readonly escapes = new Map<Statement, ReadonlySet<Label>>();
  private readonly fuel: Variable<I32>;

  constructor(
    private readonly shader: Shader,
    private readonly program: BoundProgram,
    private readonly stage: Stage,
  ) {
    this.variables = new ShaderVariables(shader.stage, stage.thread);
    this.values = new ShaderValues(program.plan, stage.draw, {
      coarseDerivatives: program.derivatives === 'coarse',
      input: stage.input,
      load: ({ variable, args }, lanes) => this.variables.load(variable, lanes && { value: args[0], lanes }),
      sample: (value, sampler, args) => this.sample(value, sampler, args),
    });
    // Once one invocation has run out, the rest of the draw gives up at once.
    this.fuel = new Variable(DRAW.at(stage.draw).int('outOfFuel').choose(I32.of(0), I32.of(LOOP_FUEL)));
  }

  run(): Outputs {
    for (const statement of this.shader.body) {
      this.variables.declareFor(statement);
      this.statement(statement, 'all');
    }
    return this.outputs;
  }

  private statement(statement: Statement, running: 'all' | I4): Running {
    const mask = running === 'all' ? undefined : running;
    switch (statement.op) {
      case 'store': {
        const index = statement.index && this.subscript(statement.index);
        this.variables.store(statement.variable, index, this.values.get(statement.value), mask);
        return running;
      }
      case 'output':
        this.outputs[statement.target][statement.slot] = this.values.get(statement.value);
        return running;
      case 'if':
        return this.branch(statement, running);
      case 'block':
        return this.block(statement, running);
      case 'loop':
        return this.loop(statement, running);
      case 'exit':
        this.arrivals.get(statement.label)?.update((lanes) => lanes.or(lanesOf(running)));
        return 'none';
      case 'discard':
        this.stage.alive?.update((lanes) => lanes.andNot(lanesOf(running)));
        if (this.stage.alive) this.stage.abandonIf?.(this.stage.alive.get().any().isZero());
        return running;
      default:
        this.values.define(statement);
        return running;
    }
  }

  /** Adds the lanes that reach the end of the body to `finished`. */
  private body(body: Body, entering: 'all' | I4, finished?: Variable<I4>): void {
    block((end) => {
      let running = entering;
      for (const [i, statement] of body.entries()) {
        const after = this.statement(statement, running);
        if (after === 'none') return;
        if (after !== running && i + 1 < body.length) end.jumpIf(lanesOf(after).any().isZero());
        running = after;
      }
      finished?.update((lanes) => lanes.or(lanesOf(running)));
    });
  }

  private branch(statement: If, running: 'all' | I4): Running {
    const { condition, whenTrue, whenFalse } = statement;
    const truth = this.values.get(condition);
    const finished = this.escapesOf(statement).size > 0 ? new Variable(I4.of(0)) : undefined;
    if (isPlaceless(condition) || this.program.plan.invariants.has(condition)) {
      const side = (body: Body) => () => this.body(body, running, finished);
      when(truth.any(), side(whenTrue), side(whenFalse));
    } else {
      const taken = running === 'all' ? truth : running.and(truth);
      const sides = [
        { body: whenTrue, lanes: taken },
        { body: whenFalse, lanes: lanesOf(running).andNot(truth) },
      ];
      for (const { body, lanes } of sides) {
        if (body.length > 0) when(lanes.any(), () => this.body(body, lanes, finished));
        else finished?.update((before) => before.or(lanes));
      }
    }
    return finished?.get() ?? running;
  }

  private block(statement: Block, running: 'all' | I4): Running {
    const finished = this.escapesOf(statement).size > 0 ? new Variable(I4.of(0)) : undefined;
    if (finished) this.arrivals.set(statement.label, finished);
    this.body(statement.body, running, finished);
    this.arrivals.delete(statement.label);
    return finished?.get() ?? running;
  }

  private loop(statement: Loop, running: 'all' | I4): Running {
    const looping = new Variable(lanesOf(running));
    loop((again) => {
      const entering = looping.get();
      looping.set(I4.of(0));
      this.body(statement.body, entering, looping);
      // A loop that only a discard ends is over once none of its lanes counts.
      const { alive } = this.stage;
      const wanted = alive && this.program.plan.discards ? looping.get().and(alive.get()) : looping.get();
      when(wanted.any(), () => {
        this.fuel.update((left) => left.sub(1));
        again.jumpIf(this.fuel.get().gt(0));
        DRAW.at(this.stage.draw).set('outOfFuel', 1);
      });
    });
    return 'none';
  }

  /** The labels outside a statement that it can exit to. */
  private escapesOf(statement: If | Block | Loop): ReadonlySet<Label> {
    const known = this.escapes.get(statement);
    if (known) return known;
    const labels = new Set<Label>();
    for (const inner of statement.op === 'if' ? [...statement.whenTrue, ...statement.whenFalse] : statement.body) {
      if (inner.op === 'exit') labels.add(inner.label);
      if (inner.op === 'if' || inner.op === 'block' || inner.op === 'loop') {
        for (const label of this.escapesOf(inner)) labels.add(label);
      }
    }
    if (statement.op === 'block') labels.delete(statement.label);
    this.escapes.set(statement, labels);
    return labels;
  }

  private subscript(value: Value): Subscript {
    return { value, lanes: this.values.get(value) };
  }

  private sample({ sampler, mode, offset, type }: Sample, address: I32, args: I4[]): I4[] {
    const black = opaqueBlack(type !== 'float');
    const texture = this.program.textures[sampler];
    if (!texture || mode === 'size') return black;
    const variant = { ...texture, mode, offset };
    const few = this.program.plan.sampleCount[this.shader.stage] <= INLINE_READS;
    const inline = mode === 'fetch' ? few : !needsLod(texture) && (few || texture.magFilter === 'nearest');
    const channels = inline
      ? sampleTexture(variant, address, args)
      : this.stage.module.call(
          this.program.samplerImport(variant, args.length),
          'sample',
          [address, ...args],
          [I4, I4, I4, I4],
        );
    const choices = [...channels, black[0], black[3]];
    return Array.from(texture.swizzle, (letter) => choices['rgba01'.indexOf(letter)]);
  }
}

function lanesOf(running: 'all' | I4): I4 {
  return running === 'all' ? I4.of(-1) : running;
}
