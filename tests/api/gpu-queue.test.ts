import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { GpuQueue } from '../../src/api/gpu-queue.ts';

const at = (draw) => ({ frame: 0, draw });

function logged() {
  const log = [];
  const task = (name) => async (signal) => {
    log.push(`start ${name}`);
    await sleep(1);
    signal.throwIfAborted();
    log.push(`end ${name}`);
    return name;
  };
  return { queue: new GpuQueue(), log, task };
}

test('tasks run one at a time, and a failure stops no other', async () => {
  const { queue, log, task } = logged();
  const failing = () => Promise.reject(new Error('broken'));
  const results = await Promise.allSettled([queue.run(task('a')), queue.run(failing), queue.run(task('b'))]);
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual(['a', 'broken', 'b']);
  expect(log).toEqual(['start a', 'end a', 'start b', 'end b']);
});

test('a step cancels those to other draws, running or waiting, and none to its own', async () => {
  const { queue, log, task } = logged();
  const results = await Promise.allSettled([1, 2, 3, 3].map((draw, i) => queue.step(at(draw), task('abcd'[i]))));
  expect(results.map(({ value, reason }) => value ?? reason.name)).toEqual(['AbortError', 'AbortError', 'c', 'd']);
  expect(log).toEqual(['start a', 'start c', 'end c', 'start d', 'end d']);
});

test('a step interrupts other work, which then starts again', async () => {
  const { queue, log, task } = logged();
  expect(await Promise.all([queue.run(task('a')), queue.step(at(0), task('b'))])).toEqual(['a', 'b']);
  expect(log).toEqual(['start a', 'start b', 'end b', 'start a', 'end a']);
});

test('background work gives way to any request', async () => {
  const { queue, log, task } = logged();
  let request;
  await queue.background((signal) => {
    request ??= Promise.resolve().then(() => queue.run(task('request')));
    return task('background')(signal);
  });
  expect(log).toEqual(['start background', 'start request', 'end request', 'start background', 'end background']);
});

test('closing waits for the running task to stop, and refuses more', async () => {
  const { queue, log, task } = logged();
  const running = queue.run(task('a'));
  queue.close(() => log.push('closed'));
  expect(log).toEqual(['start a']);
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(log).toEqual(['start a', 'closed']);
  await expect(queue.run(task('b'))).rejects.toThrow('closed');
});
