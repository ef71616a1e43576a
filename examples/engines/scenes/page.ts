export const WIDTH = 960;
export const HEIGHT = 540;

export function addCanvas(): HTMLCanvasElement {
  return document.body.appendChild(Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }));
}

export function addBox(): HTMLDivElement {
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = `position: relative; width: ${WIDTH}px; height: ${HEIGHT}px`;
  return box;
}

/**
 * Engines load tiles and shaders as they draw. This draws from a timer until they have, because a sweep holds
 * animation frames back and records the first that it lets through.
 */
export async function drawUntil(isLoaded: (frames: number) => boolean, draw: () => void): Promise<void> {
  for (let frames = 0; !isLoaded(frames); frames++) {
    draw();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** For `drawback capture --when window.ready`. */
export function announceReady(): void {
  Object.assign(window, { ready: true });
}
