import { SoftwareGpu } from '../../src/replay/software/software-gpu.ts';
import { applyWhatIf, parseWhatIf } from '../../src/whatif/catalogue.ts';
import { captureOf } from '../capture/script.ts';

const gpu = new SoftwareGpu();

export async function replayed(capture) {
  const replay = gpu.load(capture);
  const { draws } = capture.frames[0];
  const result = await replay.result(0);
  await replay.seek({ frame: 0, draw: draws.length - 1 });
  const picture = [...replay.readSurface({ image: draws.at(-1).operation.image, layer: 0 }, 'color').bytes];
  replay.dispose();
  return { result, picture, shaded: result.counters.reduce((sum, { fragmentsShaded }) => sum + fragmentsShaded, 0) };
}

export const tried = (text, capture) =>
  applyWhatIf(parseWhatIf(text), { capture, frame: 0, result: async () => (await replayed(capture)).result });

/** Depth-tested rectangles, each of its own colour. `depths` are those of its left and right edges. */
export function rectangles(list, options = {}) {
  return captureOf((gl) => {
    const color = gl.setUp(() => {
      gl.enable(gl.DEPTH_TEST);
      gl.depthFunc(gl.LEQUAL);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.positions(
        list.flatMap(({ left = -1, right = 1, depths: [z, rightZ = z] }) =>
          [-1, 1].flatMap((y) => [left, y, z, right, y, rightZ]),
        ),
      );
      return gl.getUniformLocation(gl.program(), 'color');
    });
    list.forEach(({ before, after }, i) => {
      before?.(gl);
      gl.uniform4f(color, (i + 1) / 16, 1 - i / 16, 0.5, 0.5);
      gl.drawArrays(gl.TRIANGLE_STRIP, i * 4, 4);
      after?.(gl);
    });
  }, options);
}
