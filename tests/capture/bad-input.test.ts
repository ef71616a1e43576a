import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openCapture } from '../../src/capture/open.ts';
import { readWebGl } from '../../src/capture/webgl/read-webgl.ts';
import { CaptureError } from '../../src/container/capture-error.ts';
import { GL } from '../../src/container/gl-enums.ts';
import { readCaptureFile } from '../../src/container/read.ts';
import { SIGNATURES } from '../../src/container/signatures.ts';
import { listCommands } from '../../src/frame/commands.ts';
import { contextName } from '../../src/frame/names.ts';
import { passesOf } from '../../src/frame/passes.ts';
import { stateRows } from '../../src/frame/settings.ts';
import { TEXTURED, captureOf, fileOf } from './script.ts';

it.each([
  ['the width of Texture 1 is 2000000000', (gl) => gl.texture(2e9, 1)],
  ['the size of Texture 1 in bytes is 14400000000', (gl) => gl.texture(60000, 60000)],
  [
    'the size of Buffer 1 in bytes is -1',
    (gl) => (gl.positions([]), gl.bufferData(gl.ARRAY_BUFFER, -1, gl.STATIC_DRAW)),
  ],
  ['there is no texture with the number 99', (gl) => gl.bindTexture(gl.TEXTURE_2D, 99)],
  ['there is no texture with the number 1', (gl) => gl.bindTexture(gl.TEXTURE_2D, gl.createBuffer())],
  ['there is no uniform location with the number 7', (gl) => gl.uniform1f(7, 0)],
  ['needs 16 bytes but has 15', (gl) => gl.texture(2, 2, { data: new Uint8Array(15) })],
  ['a call of viewport has 2 arguments', (gl) => gl.viewport(0, 0)],
  ['a call of drawArrays has a bad count', (gl) => gl.drawArrays(gl.POINTS, 0, 'many')],
])('refuses a capture in which %s', (cause, script) => {
  const file = fileOf(script);
  expect(() => openCapture(file)).toThrow(CaptureError);
  expect(() => openCapture(file)).toThrow(cause);
});

it("notes the recorder's warnings, and the calls that were or would be rejected", () => {
  const script = (gl) => {
    gl.rejected(() => gl.texture(2e9, 1));
    gl.depthFunc(gl.RGBA);
  };
  expect(captureOf(script, { warnings: ['Mind the gap.'] }).notes).toEqual(
    expect.arrayContaining([
      'Mind the gap.',
      'The browser rejected a call of texImage2D with INVALID_OPERATION.',
      'A call of depthFunc was left out, as GL would reject it: RGBA is not allowed here.',
    ]),
  );
});

it('gives a Frame that can be shown, or a CaptureError, whatever calls are slipped in', () => {
  const { manifest, calls } = readCaptureFile(
    fileOf((gl) => {
      gl.getUniformLocation(gl.program({ fragment: TEXTURED }), 'map');
      gl.positions([0, 0, 0, 1, 1, 1, 0, 1, 0]);
      gl.drawTo(gl.texture(4, 4));
      gl.draw();
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.draw();
    }),
  );
  const number = fc.constantFrom(0, 1, 2, 4, -1, 33, 2 ** 31 - 1);
  const enums = ['TEXTURE_2D', 'RGBA', 'UNSIGNED_BYTE', 'FLOAT', 'ARRAY_BUFFER', 'FRAMEBUFFER', 'COLOR_ATTACHMENT0'];
  const anEnum = fc.oneof(fc.constantFrom(...enums.map((name) => GL[name])), fc.constantFrom(...Object.values(GL)));
  const list = (Values) => fc.array(number, { maxLength: 4 }).map((values) => Values.from(values));
  const bytes = fc.constant({ kind: 'bytes', byteLength: 64, read: () => new Uint8Array(64) });
  const byKind = {
    ...Object.fromEntries(['int', 'size', 'float', 'mode'].map((kind) => [kind, number])),
    ...Object.fromEntries(['enum', 'param', 'factor', 'mask'].map((kind) => [kind, anEnum])),
    uint: number.map((value) => value >>> 0),
    bool: fc.boolean(),
    string: fc.constantFrom('', 'map[99999999999]', 'constructor'),
    strings: fc.constant(['position']),
    floats: list(Float32Array),
    ints: list(Int32Array),
    uints: list(Uint32Array),
    enums: list(Uint32Array),
    data: fc.oneof(bytes, number, fc.constant(null)),
    image: fc.constant(null),
  };
  const call = fc.constantFrom(...SIGNATURES.values()).chain(({ name, parameters }) =>
    fc.record({
      name: fc.constant(name),
      args: fc.tuple(...parameters.map(({ kind }) => byKind[kind] ?? fc.option(fc.integer({ min: 1, max: 6 })))),
      error: fc.constantFrom(0, 0, GL.INVALID_VALUE),
      setup: fc.constantFrom(false, false, true),
    }),
  );
  let opened = 0;
  const property = fc.property(fc.array(fc.tuple(fc.nat(calls.length), call), { maxLength: 3 }), (extras) => {
    const changed = [...calls];
    for (const [at, extra] of extras) changed.splice(at, 0, { ...extra, result: null, context: 0 });
    let capture;
    try {
      capture = readWebGl({ manifest, calls: changed });
    } catch (error) {
      if (error instanceof CaptureError) return;
      throw error;
    }
    opened++;
    capture.frames.forEach((frame, index) => {
      expect(passesOf(frame).at(-1).last).toBe(frame.draws.length - 1);
      frame.draws.forEach((context, draw) => {
        expect(contextName(context)).not.toBe('');
        listCommands(context.commands);
        stateRows(capture, index, draw);
      });
    });
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
  expect(opened).toBeGreaterThan(750);
});
