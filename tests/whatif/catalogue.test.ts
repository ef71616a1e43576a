import { describe, expect, it } from 'vitest';
import { totalCommands } from '../../src/frame/commands.ts';
import { parseWhatIf } from '../../src/whatif/catalogue.ts';
import { WhatIfError } from '../../src/whatif/what-if.ts';
import { rectangles, replayed, tried } from './replayed.ts';

const marked = { before: (gl) => gl.pushMarker('Glass: front, back'), after: (gl) => gl.popMarker() };
const five = rectangles([0.4, 0.3, 0.2, 0.1, 0].map((z, i) => ({ depths: [z], ...(i >= 3 && marked) })));

it.each([
  ['sort-front-to-back', {}],
  ['disable-draws:draws=3-40,52', { draws: '3-40,52' }],
  ['disable-draws:pass=Post: blur, x=1:draws=2', { pass: 'Post: blur, x=1', draws: '2' }],
])('parses %s', (text, parameters) => {
  expect(parseWhatIf(text)).toEqual({ name: text.split(':')[0], parameters });
});

it.each([
  ['sort', 'There is no what-if named "sort". Choose from: remove-redundancy,'],
  ['disable-draws', 'needs draws'],
  ['disable-draws:3-4', '"3-4" is not PARAMETER=VALUE. disable-draws takes draws= or pass=.'],
  ['disable-draws:draw=1', 'Unknown parameter "draw"'],
  ['disable-draws:draws=1:draws=2', 'given "draws" twice'],
  ['disable-draws:draws=one', '"one" is neither a draw index nor a range'],
  ['disable-draws:draws=3-1', 'runs backwards'],
  ['disable-draws:draws=2-99999999999', 'There is no draw 99999999999: this frame has 0 to 5.'],
  ['disable-draws:pass=Shadows', 'This frame has "Canvas 16×16", "Glass: front, back".'],
  ['remove-redundancy:only=some', 'only cannot be "some"'],
  ['sort-front-to-back:fast=yes', 'takes no parameters'],
])('refuses %s', async (text, message) => {
  const attempt = async () => tried(text, five);
  await expect(attempt).rejects.toThrow(WhatIfError);
  await expect(attempt).rejects.toThrow(message);
});

describe('disable-draws', () => {
  it.each([
    ['draws=0-1,3', [0, 1, 3]],
    ['draws= 0 – 1, 3 4-5,', [0, 1, 3, 4]],
    ['pass=glass: front, back', [3, 4]],
    ['pass=Canvas 16x16', [0, 1, 2, 3, 4]],
  ])('with %s switches off %j', async (parameters, off) => {
    const { capture, comment } = await tried(`disable-draws:${parameters}`, five);
    expect(capture.frames[0].draws.flatMap(({ skipped }, i) => (skipped ? i : []))).toEqual(off);
    expect(comment).toBe(`Disabled ${off.length} draws.`);
    expect((await replayed(capture)).shaded).toBe((5 - off.length) * 256);
  });

  it('says so when nothing chosen is a draw', async () => {
    expect(await tried('disable-draws:draws=5', five)).toEqual({
      capture: five,
      comment: expect.stringMatching(/^None/),
    });
  });
});

describe('remove-redundancy', () => {
  const before = (gl) => (gl.enable(gl.DEPTH_TEST), gl.bindFramebuffer(gl.FRAMEBUFFER, null));
  const wasteful = rectangles([0.5, 0].map((z) => ({ depths: [z], before })));

  it.each([
    ['', 4, 2 * 8 + 2 * 12],
    [':only=targets', 2, 2 * 12],
  ])('%s drops %i commands of %i bytes and keeps the picture', async (parameters, count, bytes) => {
    const { capture, comment } = await tried(`remove-redundancy${parameters}`, wasteful);
    const [was, is] = [wasteful, capture].map(({ frames }) => totalCommands(frames[0].draws));
    expect([was.count - is.count, was.bytes - is.bytes]).toEqual([count, bytes]);
    expect(comment).toBe(`Removed ${count} redundant commands (${bytes} bytes).`);
    expect((await replayed(capture)).picture).toEqual((await replayed(wasteful)).picture);
  });

  it('gains nothing where nothing is redundant', async () => {
    expect((await tried('remove-redundancy', five)).capture).toBe(five);
  });
});
