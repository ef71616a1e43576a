/** The functions that take a varying somewhere other than where its declaration says. */
import { constant } from '../../fold.ts';
import { FOUR_SAMPLES, type Value } from '../../ir.ts';
import type { Vector, VectorMath } from '../../vector-math.ts';
import { fail } from '../fault.ts';
import { overloads, type BuiltinFunction } from './overloads.ts';

const TRAITS = { stage: 'fragment', extension: 'GL_OES_shader_multisample_interpolation', impure: true } as const;

/** An input array with a variable index has become selects among its elements. */
function moved(math: VectorMath, value: Value, [x, y]: Vector): Value {
  const { builder } = math;
  if (value.op === 'varying') return builder.interpolate(value, x, y);
  if (value.op !== 'select') fail(builder.line, 'only an input of the fragment shader can be interpolated');
  const [condition, yes, no] = value.args;
  return builder.select(condition, moved(math, yes, [x, y]), moved(math, no, [x, y]));
}

function atOffset(math: VectorMath, input: Vector, offset: Vector): Vector {
  return input.map((value) => moved(math, value, offset));
}

function atCentroid(math: VectorMath, input: Vector): Vector {
  return atOffset(math, input, [
    math.builder.builtin('centroidX', 'float'),
    math.builder.builtin('centroidY', 'float'),
  ]);
}

function atSample(math: VectorMath, input: Vector, sample: Vector): Vector {
  const centre: Vector = [constant('float', 0), constant('float', 0)];
  const ofFour = FOUR_SAMPLES.reduce((others, eighths, index) => {
    const offset = eighths.map((along) => constant('float', along / 8 - 0.5));
    return math.select(math.binary('eq', sample, index), offset, others);
  }, centre);
  const isAlone = math.binary('eq', [math.builder.builtin('sampleCount', 'int')], 1);
  return atOffset(math, input, math.select(isAlone, centre, ofFour));
}

export const INTERPOLATION_FUNCTIONS: readonly BuiltinFunction[] = [
  ...overloads('interpolateAtCentroid', 'F: F', atCentroid, TRAITS),
  ...overloads('interpolateAtSample', 'F: F int', atSample, TRAITS),
  ...overloads('interpolateAtOffset', 'F: F vec2', atOffset, TRAITS),
];
