import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listCommands } from '../../src/frame/commands.ts';
import { withContexts } from '../../src/frame/derive-commands.ts';
import { stateRows } from '../../src/frame/settings.ts';
import { captureOf, commandTexts } from '../capture/script.ts';

const FRAGMENT = `precision highp float; uniform vec4 color; uniform sampler2D map;
  void main() { gl_FragColor = color + texture2D(map, vec2(0)); }`;

/** Returns the objects by the names that commands give them. */
function setUp(gl) {
  return gl.setUp(() => {
    const program = gl.program({ fragment: FRAGMENT });
    const [Oak, Ash] = [gl.texture(1, 1, { data: new Uint8Array(4) }), gl.texture(1, 1, { data: new Uint8Array(4) })];
    gl.label(Oak, 'Oak');
    gl.label(Ash, 'Ash');
    return { Oak, Ash, color: gl.getUniformLocation(program, 'color') };
  });
}

const LINES = [
  'enable(DEPTH_TEST)',
  'disable(DEPTH_TEST)',
  'enable(BLEND)',
  'disable(BLEND)',
  'depthFunc(LESS)',
  'depthFunc(EQUAL)',
  'blendFunc(ONE, ONE)',
  'blendFunc(ONE, ZERO)',
  'viewport(0, 0, 4, 4)',
  'viewport(0, 0, 16, 16)',
  'uniform4fv(color, [1, 0, 0, 1])',
  'uniform4fv(color, [0, 0, 0, 0])',
  'bindTexture(TEXTURE_2D, Oak)',
  'bindTexture(TEXTURE_2D, Ash)',
];

/** Runs commands from their text, so that what is derived can be read back as an app's own calls. */
const run = (lines) =>
  captureOf((gl) => {
    const objects = setUp(gl);
    for (const line of lines) {
      const [, name, list] = /^(\w+)\((.*)\)$/.exec(line);
      const quoted = list.replaceAll(/[A-Za-z]\w*/g, (word) => String(objects[word] ?? gl[word] ?? word));
      gl[name](...JSON.parse(`[${quoted}]`));
    }
  });

const frames = fc
  .array(fc.array(fc.constantFrom(...LINES), { maxLength: 5 }), { minLength: 1, maxLength: 8 })
  .map((groups) => run(groups.flatMap((lines, i) => [...lines, `drawArrays(POINTS, ${i}, 1)`])));

const values = (capture) =>
  capture.frames[0].draws.flatMap(({ operation, skipped }, i) =>
    operation.kind === 'draw' && !skipped
      ? [[operation.first, stateRows(capture, 0, i).map(({ value }) => value)]]
      : [],
  );
const commands = (capture) => capture.frames[0].draws.flatMap((context) => listCommands(context.commands));

it('leaves the commands of an unchanged frame as they were', () => {
  const property = fc.property(frames, (capture) => {
    expect(commands(withContexts(capture, 0, capture.frames[0].draws))).toEqual(commands(capture));
  });
  fc.assert(property, { seed: 6, numRuns: 100 });
});

it('derives commands that give shuffled and disabled draws the very state that they had', () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.boolean()), { minLength: 9, maxLength: 9 });
  const property = fc.property(frames, changes, fc.boolean(), (capture, choices, dropRedundant) => {
    const { draws } = capture.frames[0];
    const contexts = draws
      .map((context, i) => (choices[i][1] && i % 2 ? { ...context, skipped: 'Off' } : context))
      .toSorted((a, b) => choices[a.id][0] - choices[b.id][0]);
    const changed = withContexts(capture, 0, contexts, () => dropRedundant);
    expect(values(run(commands(changed).map(({ text }) => text)))).toEqual(values(changed));
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

it('moves state that a disabled draw set to the draw that inherited it', () => {
  const capture = run([
    'enable(DEPTH_TEST)',
    'viewport(0, 0, 4, 4)',
    'drawArrays(POINTS, 0, 1)',
    'viewport(0, 0, 4, 4)',
    'drawArrays(POINTS, 1, 1)',
  ]);
  const [first, ...rest] = capture.frames[0].draws;
  const [disabled, next] = withContexts(capture, 0, [{ ...first, skipped: 'Off' }, ...rest]).frames[0].draws;
  expect(commandTexts(disabled)).toEqual([]);
  expect(listCommands(next.commands).map(({ text, redundant }) => [text, redundant])).toEqual([
    ['viewport(0, 0, 4, 4)', false],
    ['enable(DEPTH_TEST)', false],
    ['drawArrays(POINTS, 1, 1)', false],
  ]);
});
