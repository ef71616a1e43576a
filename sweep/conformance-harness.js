// Runs before a Khronos conformance page's own scripts, in the place of the suite's test runner.
{
  const progress = { isFinished: false, failures: 0, reads: 0 };
  window.webglTestHarness = {
    progress,
    reportResults: (_url, success) => void (progress.failures += success ? 0 : 1),
    notifyFinished: () => void (progress.isFinished = true),
  };

  // Counted apart from the recorder, so that a page whose reads it lost is not taken for one that reads nothing.
  const { prototype: webgl1 } = WebGLRenderingContext;
  const { prototype: webgl2 } = WebGL2RenderingContext;
  for (const [prototype, name] of [
    [webgl1, 'readPixels'],
    [webgl2, 'readPixels'],
    [webgl2, 'getBufferSubData'],
  ]) {
    prototype[name] = new Proxy(prototype[name], {
      apply(...call) {
        const result = Reflect.apply(...call);
        // The recorder reads too, to learn about the GPU. It is not a script from the page's server.
        const [, , caller] = new Error().stack.split('\n');
        if (caller?.includes(location.origin)) progress.reads++;
        return result;
      },
    });
  }
}
