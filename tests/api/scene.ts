import { CommandLogBuilder, NO_KEY } from '../../src/frame/commands.ts';
import * as make from '../replay/frames.ts';

export const SIZE = 20;
export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];

/** Completes hand-made frames with what the API needs beyond the replay: a command for each context. */
export function captureOf(...frames) {
  const log = new CommandLogBuilder((row) => `call${row}()`);
  const withCommand = (context) => {
    log.add('draw', NO_KEY, 8, false);
    return { ...context, commands: log.take() };
  };
  const capture = make.capture(...frames.map((contexts) => contexts.map(withCommand)));
  return { ...capture, resources: [], notes: [], dialect: { settingsOf: () => [] } };
}

export function present(target, recorded) {
  return make.context(
    { kind: 'present', image: target.colors[0].image, recorded: recorded && (() => recorded) },
    target,
  );
}

/** A blue clear, a far red draw over the top half, and a near green one over the top left quarter. */
export function scene() {
  const target = make.targets(SIZE, SIZE);
  const contexts = [
    make.clear(target, [0, 0, 1, 1]),
    make.draw(target, make.rectangle(-1, 0, 1, 1, 0.5), { program: make.program('color = vec4(1, 0, 0, 1);') }),
    make.draw(target, make.rectangle(-1, 0, 0, 1, -0.5), { program: make.program('color = vec4(0, 1, 0, 1);') }),
  ];
  return { target, contexts };
}

/** What `scene` should give, worked out without the replay. Rows run from the bottom. */
export function scenePixels() {
  const colors = Array.from({ length: SIZE * SIZE }, (_, i) =>
    i < (SIZE * SIZE) / 2 ? BLUE : i % SIZE < SIZE / 2 ? GREEN : RED,
  );
  return { format: 'rgba8', width: SIZE, height: SIZE, bytes: Uint8Array.from(colors.flat()) };
}

export function pixelAt({ width, rgba }, x, y) {
  return [...rgba.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}
