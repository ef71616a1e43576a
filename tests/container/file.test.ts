import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { openSession } from '../../src/api/session.ts';
import { bytesOf, isBytes, isImage } from '../../src/container/calls.ts';
import { CaptureError } from '../../src/container/capture-error.ts';
import { readCaptureFile } from '../../src/container/read.ts';
import { writeCaptureFile } from '../../src/container/write.ts';

/** Recorded from samples/version-1.html. It stands for what users have stored, and is never made again. */
const version1 = new Uint8Array(readFileSync(new URL('samples/version-1.drawback', import.meta.url)));
const { manifest } = readCaptureFile(version1);

const call = (name, ...args) => ({ name, args, result: null, context: 0, setup: false, error: 0 });

/** With bytes read, so that two can be compared. */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (isBytes(value)) return value.read();
  return isImage(value) ? { ...value, bytes: plain(value.bytes) } : value;
}
const plainCalls = (calls) => calls.map((each) => ({ ...each, args: plain(each.args), result: plain(each.result) }));

function failureOf(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(CaptureError);
    return error;
  }
  return undefined;
}

function rezipped(change) {
  const entries = unzipSync(version1);
  change(entries);
  return zipSync(entries);
}

const withManifest = (change) =>
  rezipped((entries) => {
    entries['manifest.json'] = strToU8(JSON.stringify(change(JSON.parse(strFromU8(entries['manifest.json'])))));
  });

test('any calls come back as they were written', () => {
  const bytes = fc.uint8Array({ maxLength: 2000, size: 'max' }).map(bytesOf);
  const size = fc.nat();
  const value = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, true, false, -0, 2 ** 32, 2 ** 32 - 1, '\uFEFFtext'),
      fc.double(),
      fc.integer(),
      fc.string({ unit: 'grapheme' }),
      fc.float32Array(),
      fc.int32Array(),
      fc.uint32Array(),
      bytes,
      fc.record({
        kind: fc.constant('image'),
        format: size,
        type: size,
        width: size,
        height: size,
        depth: size,
        bytes,
      }),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
  })).value;
  const anyCall = fc.record({
    name: fc.string(),
    args: fc.array(value, { maxLength: 4 }),
    result: value,
    context: fc.nat(1),
    setup: fc.boolean(),
    error: fc.nat(0x9242),
    cpuMs: fc.option(fc.double({ min: 0, max: 100 }), { nil: undefined }),
    stack: fc.option(fc.string(), { nil: undefined }),
  });
  const twoContexts = { ...manifest, contexts: [manifest.contexts[0], manifest.contexts[0]] };
  fc.assert(
    fc.property(fc.array(anyCall, { maxLength: 6 }), (calls) => {
      const file = readCaptureFile(writeCaptureFile({ manifest: twoContexts, calls }));
      expect(file.manifest).toEqual(twoContexts);
      expect(plainCalls(file.calls)).toEqual(plainCalls(calls));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('equal blobs are stored once', () => {
  const blob = (fill) => bytesOf(new Uint8Array(4096).fill(fill));
  const file = writeCaptureFile({ manifest, calls: [call('a', blob(1), blob(2)), call('b', blob(1))] });
  expect(Object.keys(unzipSync(file))).toEqual(['manifest.json', 'calls.bin', 'blobs/0', 'blobs/1']);
});

describe('a file of version 1', () => {
  test.each([
    ['as it was stored', version1],
    ['unpacked and zipped again, with a note added', rezipped((entries) => (entries['note.txt'] = strToU8('Hi')))],
    ['unpacked and zipped again with its folder', zipSync({ 'my frame': unzipSync(version1) })],
  ])('opens whole and replays, %s', async (_, file) => {
    const session = openSession(file);
    const { frames, resources } = session.info();
    expect(frames.map(({ passes }) => passes.map(({ name }) => name))).toEqual([
      expect.arrayContaining(['Offscreen', 'Screen']),
      expect.arrayContaining(['Offscreen', 'Screen']),
    ]);
    expect(resources.map(({ name }) => name)).toContain('Checker');
    const { ok, checks } = await session.verify({ tolerancePercent: 0 });
    expect([ok, checks.map(({ kind }) => kind)]).toEqual([true, ['readback', 'picture', 'readback', 'picture']]);
    session.dispose();
  });
});

describe('a bad file gets a message that names the cause', () => {
  test.each([
    ['empty', new Uint8Array(), 'cut-short', /empty/],
    ['a PNG', Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10), 'other-kind', /not a Drawback capture/],
    ['gzipped', gzipSync(version1), 'other-kind', /gzip/],
    ['zipped whole', zipSync({ 'a.drawback': version1 }), 'other-kind', /a\.drawback inside it\. Unzip/],
    ['another ZIP', zipSync({ 'a.txt': strToU8('a') }), 'other-kind', /not a Drawback capture/],
    ["another program's manifest", withManifest(() => ({ name: 'extension' })), 'other-kind', /not a Drawback/],
    ['newer', withManifest((json) => ({ ...json, version: 2, contexts: 0 })), 'newer-version', /newer.*version 2/],
    ['a broken manifest', withManifest((json) => ({ ...json, contexts: [{}] })), 'corrupt', /contexts\.0\.api/],
    ['a missing blob', rezipped((entries) => delete entries['blobs/0']), 'corrupt', /blobs\/0 is missing/],
    [
      'a broken call stream',
      rezipped((entries) => (entries['calls.bin'] = entries['calls.bin'].subarray(0, -1))),
      'corrupt',
      /middle of a call/,
    ],
  ])('%s', (_, file, reason, message) => {
    expect(failureOf(() => readCaptureFile(file))).toMatchObject({ reason, message: expect.stringMatching(message) });
  });

  test('cut anywhere', () => {
    for (let cut = 1; cut < version1.length; cut += cut < 60 ? 1 : 37) {
      expect(failureOf(() => readCaptureFile(version1.subarray(0, -cut)))?.reason).toBe('cut-short');
    }
  });

  test('changed anywhere', () => {
    for (let at = 0; at < version1.length; at += at > version1.length - 60 ? 1 : 11) {
      const damaged = version1.with(at, version1[at] ^ 0x10);
      expect(
        failureOf(() => readCaptureFile(damaged)),
        `byte ${at}`,
      ).toBeDefined();
    }
  });

  test('a damaged blob is named: on opening, or in a file that was zipped again, on reading it', () => {
    const damage = (file) => {
      const at = Buffer.from(file).indexOf('blobs/0') + 20;
      return file.with(at, file[at] ^ 1);
    };
    expect(failureOf(() => readCaptureFile(damage(version1))).message).toMatch(/corrupt: blobs\/0/);
    const { calls } = readCaptureFile(damage(rezipped(() => {})));
    expect(failureOf(() => plainCalls(calls)).message).toMatch(/corrupt: blobs\/0/);
  });
});
