import { describe, expect, it } from 'vitest';
import { bytesOf } from '../../src/container/calls.ts';
import { GL } from '../../src/container/gl-enums.ts';
import { TEXTURED, captureOf, contextsOf, drawsOf } from './script.ts';

const uploaded = (script) => [...contextsOf(captureOf(script), 'uploadImage')[0].operation.read()];
const counting = (length) => Uint8Array.from({ length }, (_, i) => i);
const LUMINANCE = { internalFormat: GL.LUMINANCE, format: GL.LUMINANCE };

describe('an upload', () => {
  it.each([
    [{}, [0, 1, 4, 5]],
    [{ UNPACK_ALIGNMENT: 1 }, [0, 1, 2, 3]],
    [{ UNPACK_FLIP_Y_WEBGL: 1 }, [4, 5, 0, 1]],
    [{ UNPACK_ROW_LENGTH: 5, UNPACK_SKIP_ROWS: 1, UNPACK_SKIP_PIXELS: 2 }, [10, 11, 18, 19]],
    [{ UNPACK_SKIP_IMAGES: 1 }, [0, 1, 4, 5]],
  ])('follows the unpack state %o', (state, bytes) => {
    const script = (gl) => {
      for (const [name, value] of Object.entries(state)) gl.pixelStorei(gl[name], value);
      gl.texture(2, 2, { ...LUMINANCE, data: counting(20) });
    };
    expect(uploaded(script)).toEqual(bytes);
  });

  it('is premultiplied', () => {
    const script = (gl) => {
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
      gl.texture(1, 1, { data: Uint8Array.of(255, 100, 0, 51) });
    };
    expect(uploaded(script)).toEqual([51, 20, 0, 51]);
  });

  it('is converted to the format of its texture', () => {
    const half = { internalFormat: GL.R16F, format: GL.RED, type: GL.FLOAT, data: Float32Array.of(-2) };
    expect(uploaded((gl) => gl.texture(1, 1, half))).toEqual([0, 0xc0]);
  });

  it('of an image that the browser decoded ignores the unpack state', () => {
    const size = { width: 1, height: 2, depth: 1 };
    const data = { kind: 'image', format: GL.RGBA, type: GL.UNSIGNED_BYTE, ...size, bytes: bytesOf(counting(8)) };
    const script = (gl) => {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, 1);
      gl.texture(1, 2, { internalFormat: GL.RGB, format: GL.RGB, data });
    };
    expect(uploaded(script)).toEqual([0, 1, 2, 4, 5, 6]);
  });
});

describe('a sampled texture', () => {
  const binding = (script, options = {}) =>
    drawsOf((gl) => {
      gl.program({ fragment: TEXTURED });
      script(gl, (name, value) => gl.texParameteri(gl.TEXTURE_2D, gl[`TEXTURE_${name}`], gl[value] ?? value));
      gl.draw();
    }, options)[0].state.textures[0];
  const linear = (size, texture) => (gl, set) => {
    gl.texture(size, size, texture);
    set('MIN_FILTER', 'LINEAR');
  };
  const FLOAT = { internalFormat: GL.RGBA32F, type: GL.FLOAT };
  const INTEGER = { internalFormat: GL.R8UI, format: GL.RED_INTEGER };
  const DEPTH = { internalFormat: GL.DEPTH_COMPONENT16, format: GL.DEPTH_COMPONENT, type: GL.UNSIGNED_SHORT };

  it.each([
    ['has no image', (gl) => gl.bindTexture(gl.TEXTURE_2D, gl.createTexture()), 'webgl2'],
    ['level 1 is missing', (gl) => gl.texture(2, 2), 'webgl2'],
    ['power-of-two', linear(3), 'webgl'],
    ['needs an extension', linear(2, FLOAT), 'webgl2'],
    ['integer texture', linear(2, INTEGER), 'webgl2'],
    ['depth texture', linear(2, DEPTH), 'webgl2'],
  ])('is incomplete: %s', (words, script, api) => {
    expect(binding(script, { api }).incomplete).toContain(words);
  });

  it('is complete once the extension is on, even after a draw without it', () => {
    const [before, after] = drawsOf((gl) => {
      gl.program({ fragment: TEXTURED });
      gl.texture(1, 1, FLOAT);
      gl.draw();
      gl.getExtension('OES_texture_float_linear');
      gl.draw();
    }).map(({ state }) => state.textures[0].incomplete);
    expect([typeof before, after]).toEqual(['string', undefined]);
  });

  it('has the levels from its base to its maximum', () => {
    const { texture, incomplete } = binding((gl, set) => {
      gl.texture(16, 4);
      gl.generateMipmap(gl.TEXTURE_2D);
      set('BASE_LEVEL', 1);
      set('MAX_LEVEL', 3);
    });
    expect(incomplete).toBeUndefined();
    expect(texture.levels.map(([{ width, height }]) => `${width}×${height}`)).toEqual(['8×2', '4×1', '2×1']);
  });

  it('takes its filters from a sampler object, until that is deleted', () => {
    const bindSampler = (gl) => {
      const sampler = gl.createSampler();
      gl.texture(2, 2);
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      gl.bindSampler(0, sampler);
      return sampler;
    };
    expect(binding(bindSampler)).toMatchObject({ incomplete: undefined, sampler: { mipFilter: 'none' } });
    expect(binding((gl) => gl.deleteSampler(bindSampler(gl))).sampler.mipFilter).toBe('linear');
  });

  it('is the very image that was drawn to', () => {
    const [writer, reader] = drawsOf((gl) => {
      gl.program();
      gl.drawTo(gl.texture(1, 1));
      gl.draw();
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.program({ fragment: TEXTURED });
      gl.draw();
    });
    expect(reader.state.textures[0].texture.levels[0][0]).toBe(writer.state.targets.colors[0].image);
  });
});

describe('a transfer that GL would reject', () => {
  const DXT1 = GL.COMPRESSED_RGB_S3TC_DXT1_EXT;
  const compressed = (gl, bytes) => {
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.compressedTexImage2D(gl.TEXTURE_2D, 0, DXT1, 8, 8, 0, bytes, counting(bytes));
  };
  const pixelBuffer = (gl, target) => {
    gl.bindBuffer(target, gl.createBuffer());
    gl.bufferData(target, 16, gl.STREAM_COPY);
  };

  it.each([
    ['starts within a block', (gl) => gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 2, 0, 4, 4, DXT1, 8, counting(8))],
    ['another format', (gl) => gl.compressedTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 4, 4, DXT1 + 1, 8, counting(8))],
    ['is compressed', (gl) => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, counting(4))],
    ['outside the buffer', (gl) => (pixelBuffer(gl, gl.PIXEL_UNPACK_BUFFER), gl.texture(2, 2, { data: 4 }))],
    [
      'outside the buffer',
      (gl) => (pixelBuffer(gl, gl.PIXEL_PACK_BUFFER), gl.readPixels(0, 0, 5, 1, gl.RGBA, gl.UNSIGNED_BYTE, 0)),
    ],
  ])('is left out with a note: %s', (words, call) => {
    expect(captureOf((gl) => (compressed(gl, 32), call(gl))).notes).toEqual([expect.stringContaining(words)]);
  });

  it('damages the capture if it lacks blocks', () => {
    expect(() => captureOf((gl) => compressed(gl, 24))).toThrow('does not have its 32 bytes');
  });
});
