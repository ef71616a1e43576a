// Runs before a scene's own scripts. It stops the clock, fixes the random numbers, and lets the benchmark step frames.
{
  const realNow = performance.now.bind(performance);
  performance.now = () => 1000;
  Date.now = () => 1_700_000_000_000;

  // Each call site has a sequence of its own, so the order in which models happen to load does not matter.
  const sequences = new Map();
  Math.random = () => {
    const site = new Error().stack.replaceAll(location.origin, '');
    let state =
      sequences.get(site) ?? [...site].reduce((hash, letter) => Math.imul(hash, 31) + letter.codePointAt(0), 0);
    sequences.set(site, (state = (state + 0x9e3779b9) | 0));
    state = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    state = Math.imul(state ^ (state >>> 15), 0x735a2d97);
    return ((state ^ (state >>> 15)) >>> 0) / 2 ** 32;
  };

  const callbacks = new Map();
  let lastId = 0;
  window.requestAnimationFrame = (callback) => (callbacks.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => callbacks.delete(id);

  let gl;
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind.startsWith('webgl')) gl = context;
    return context;
  };

  function step() {
    const due = [...callbacks.values()];
    callbacks.clear();
    for (const callback of due) callback(performance.now());
  }

  function read(width, height) {
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return { format: 'rgba8', width, height, bytes };
  }

  window.frozen = {
    isAnimating: () => callbacks.size > 0 && gl !== undefined,
    step,
    /** Reading a pixel waits for the GPU to finish. */
    timeStep(keepPicture) {
      const start = realNow();
      step();
      read(1, 1);
      const ms = realNow() - start;
      return { ms, picture: keepPicture ? read(gl.drawingBufferWidth, gl.drawingBufferHeight) : undefined };
    },
    renderer: () => gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
  };
}
