// Runs after bench/frozen-page.js. Some engines draw nothing unless time passes, so each step lasts one frame.
{
  const { step } = window.frozen;
  const start = performance.now();
  let steps = 0;
  performance.now = () => start + (steps * 1000) / 60;
  window.frozen.step = () => {
    steps++;
    step();
  };
}
