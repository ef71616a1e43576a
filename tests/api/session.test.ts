import { decode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { RequestError } from '../../src/api/errors.ts';
import { Session, openSession } from '../../src/api/session.ts';
import { nodeThreads } from '../../src/workers/node-threads.ts';
import * as make from '../replay/frames.ts';
import { BLUE, GREEN, RED, SIZE, captureOf, pixelAt, present, scene, scenePixels } from './scene.ts';

function open(contexts, options) {
  const session = new Session(captureOf(contexts), options);
  onTestFinished(() => session.dispose());
  return session;
}

function openScene(options) {
  const { target, contexts } = scene();
  return open([...contexts, present(target, scenePixels())], options);
}

const corners = (picture) => [pixelAt(picture, 0, 0), pixelAt(picture, SIZE - 1, 0), pixelAt(picture, 0, SIZE - 1)];

test('bytes of another kind are refused', () => {
  expect(() => openSession(new TextEncoder().encode('hello'))).toThrow(/capture/);
});

test('pictures count from the top left, and overlapping requests each get their own draw', async () => {
  const session = openScene({ threads: nodeThreads(2) });
  const pictures = await Promise.all([session.picture(), session.picture({ draw: 0 }), session.picture({ draw: 1 })]);
  expect(pictures.map(corners)).toEqual([
    [GREEN, RED, BLUE],
    [BLUE, BLUE, BLUE],
    [RED, RED, BLUE],
  ]);
  expect([...decode(await session.png()).data]).toEqual([...pictures[0].rgba]);
});

test('the final picture is the one presented, whatever is drawn after it', async () => {
  const { target, contexts } = scene();
  const session = open([...contexts, present(target), make.clear(make.targets(4, 4))]);
  expect(corners(await session.picture())).toEqual([GREEN, RED, BLUE]);
  expect(await session.picture({ draw: 4 })).toMatchObject({ width: 4, height: 4 });
});

test.each([
  [{ frame: 1 }, 'There is no frame 1: this capture has only frame 0.'],
  [{ draw: 4 }, 'There is no draw 4: frame 0 has draws 0 to 3.'],
  [{ draw: -1 }, 'There is no draw -1: frame 0 has draws 0 to 3.'],
  [{ draw: 0.5 }, 'There is no draw 0.5: frame 0 has draws 0 to 3.'],
])('%o is out of range', async (request, message) => {
  await expect(openScene().picture(request)).rejects.toEqual(new RequestError(message));
});

test('every answer survives being sent to another thread', async () => {
  const session = openScene();
  const questions = ['info', 'outline', 'commands', 'details', 'state', 'textures', 'whatIfs', 'counters', 'verify'];
  for (const question of [...questions, 'target', 'overdraw', 'comparison']) {
    const answer = await session[question]({ draw: 3 });
    expect(structuredClone(answer)).toEqual(answer);
  }
});

test('a newer step cancels an older one', async () => {
  const session = openScene();
  const [, older, newer] = await Promise.allSettled([0, 1, 2].map((draw) => session.target({ draw })));
  expect(older.reason.name).toBe('AbortError');
  expect(corners(newer.value)).toEqual([GREEN, RED, BLUE]);
});

test('depth comes with exact values, and is stretched to what was drawn', async () => {
  const depth = await openScene().target({ draw: 2, attachment: 'Depth' });
  expect(depth.attachments).toEqual(['Colour', 'Depth', 'Stencil']);
  expect(depth.texels.values[SIZE * SIZE - 1]).toBeCloseTo(0.75, 6);
  expect(corners(depth).map(([grey]) => grey)).toEqual([0, 255, 255]);
});

test('overdraw counts the fragments shaded up to a draw', async () => {
  const session = openScene();
  expect(await session.overdraw({ draw: 1 })).toMatchObject({ factor: 1, fragments: 200, most: 1 });
  expect(await session.overdraw()).toMatchObject({ factor: 1.5, fragments: 300, coveredPixels: 200, most: 2 });
});

test('overdraw after any steps is what it is when asked afresh', async () => {
  const { target, contexts } = scene();
  const state = { program: make.program('color = at;'), depth: { test: false } };
  const more = [0.1, 0.3, 0.5, 0.7].map((size) => make.draw(target, make.rectangle(-size, -1, size, size), state));
  const walker = open([...contexts, ...more]);
  for (const draw of [6, 5, 5, 3, 4, 0, 6]) {
    expect(await walker.overdraw({ draw })).toEqual(await open([...contexts, ...more]).overdraw({ draw }));
  }
});

test('a texture is shown as it is at the draw', async () => {
  const { target, contexts } = scene();
  const program = make.program('color = texture(map, at.xy);', 'uniform sampler2D map;');
  const copy = make.draw(make.targets(4, 4), make.rectangle(-1, -1, 1, 1), {
    program,
    textures: [make.sampling(target)],
  });
  const session = open([...contexts, copy]);
  const [{ id: texture, ...info }] = session.textures();
  expect(info).toMatchObject({ description: '20×20 rgba8', bytes: 1600, sampledBy: [3], writtenBy: [0, 1, 2] });
  expect(session.details({ draw: 3 }).textures).toMatchObject([{ sampler: 'map', texture }]);
  for (const question of ['texture', 'thumbnail']) {
    expect(corners(await session[question]({ texture, draw: 1 }))).toEqual([RED, RED, BLUE]);
    expect(corners(await session[question]({ texture, draw: 3 }))).toEqual([GREEN, RED, BLUE]);
  }
  await expect(session.texture({ texture, level: 1 })).rejects.toThrow('There is no level 1');
});

test('index pages follow the index array, through restarts and past the ends of buffers', async () => {
  const indices = { buffer: make.buffer(Uint16Array.of(5, 2, 65535, 6)), bytesPerIndex: 2, restart: true };
  const state = { program: make.program('color = at;') };
  const session = open([make.draw(make.targets(4, 4), make.rectangle(-1, -2, 3, 4), state, { indices, count: 5 })]);
  const page = await session.geometry({ table: 'indices', start: 1 });
  expect(page.totals).toEqual({ vertices: 5, indices: 5, instances: 0 });
  expect(page.columns).toMatchObject([{ name: 'position', format: 'float32x4' }]);
  expect(page.rows).toEqual([
    { element: 2, values: [[3, 4, 0, 1]] },
    { element: 'restart', values: [] },
    { element: 6, values: [undefined] },
    { element: 'missing', values: [] },
  ]);
  expect((await session.geometry({ table: 'vertices', count: 2 })).rows.map(({ element }) => element)).toEqual([2, 3]);
});

test('a marker groups several draws, names a single one, and is dropped when it is the pass', () => {
  const [clear, draw] = scene().contexts;
  const marked = [[], ['Boats', 'Ferry'], ['Boats'], ['Gull']].map((markers, i) => ({
    ...(i === 0 ? clear : draw),
    markers: ['Opaque', ...markers],
  }));
  const { passes, summaries } = open(marked).outline();
  expect(passes).toMatchObject([{ name: 'Opaque', first: 0, last: 3, draws: 3 }]);
  expect(summaries.slice(1).map(({ name, groups }) => [name, groups])).toEqual([
    ['Ferry · test', ['Boats']],
    ['test', ['Boats']],
    ['Gull · test', []],
  ]);
});

test('what-ifs apply in order, each against the one before, and leave the capture as it was', async () => {
  const session = openScene();
  const report = await session.whatIf({
    steps: ['sort-front-to-back', { name: 'disable-draws', parameters: { draws: '1' } }],
  });
  expect(report.baseline).toMatchObject({ commands: 4, draws: 2, triangles: 4, fragmentsShaded: 300 });
  expect(report.steps).toMatchObject([
    { after: { draws: 2, fragments: 300, fragmentsShaded: 200 }, differingPixels: 0 },
    { before: { fragmentsShaded: 200 }, after: { commands: 3, draws: 1, fragments: 200 }, differingPixels: 100 },
  ]);
  expect(corners(report.pictures.after)).toEqual([RED, RED, BLUE]);
  expect(corners(await session.picture())).toEqual([GREEN, RED, BLUE]);
  const changed = await session.whatIf({
    steps: ['remove-redundancy', { name: 'disable-draws', parameters: { draws: '1' } }],
  });
  expect(corners(changed.pictures.after)).toEqual([GREEN, BLUE, BLUE]);
  await expect(session.whatIf({ steps: ['go-faster'] })).rejects.toThrow(RequestError);
});

test('each timed repeat runs the whole frame, even after checkpoints have been laid', async () => {
  const { target, contexts } = scene();
  let runs = 0;
  const destination = make.buffer(Uint8Array.of(0));
  const upload = { kind: 'uploadBuffer', read: () => Uint8Array.of(1) };
  Object.defineProperty(upload, 'destination', { get: () => (runs++, destination) });
  const session = open([make.context(upload, target), ...contexts]);
  const runsOfTen = async () => {
    runs = 0;
    expect(await session.time({ repeat: 10 })).toHaveLength(10);
    return runs;
  };
  expect(await runsOfTen()).toBeGreaterThanOrEqual(10);
  await session.target();
  runs = 0;
  await expect.poll(() => runs, { timeout: 30_000 }).toBeGreaterThan(0);
  expect(await runsOfTen()).toBeGreaterThanOrEqual(10);
});
