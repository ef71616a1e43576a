/* Pictures painted on 2D canvases, in place of image files. */

export const PALETTE = ['#e4572e', '#f3a712', '#a8c686', '#29b6c6', '#669bbc', '#b56cd6'];

/** The `index`th of a sequence that spreads evenly from 0 to 1. Each `axis` has a sequence of its own. */
export function scatter(index: number, axis: 0 | 1 | 2 = 0): number {
  return (0.5 + index * [0.8191725134, 0.6710436067, 0.5497004779][axis]) % 1;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function paint(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  draw(canvas.getContext('2d')!);
  return canvas;
}

export function bricks(): HTMLCanvasElement {
  return paint(256, 256, (pen) => {
    pen.fillStyle = '#c9c2b4';
    pen.fillRect(0, 0, 256, 256);
    for (let row = 0; row < 8; row++) {
      for (let column = -1; column < 4; column++) {
        const brick = 4 * row + ((column + 4) % 4);
        pen.fillStyle = `hsl(${12 + 16 * scatter(brick)} 40% ${34 + 16 * scatter(brick, 1)}%)`;
        pen.fillRect(64 * column + 32 * (row % 2) + 2, 32 * row + 2, 60, 28);
      }
    }
  });
}

/** A normal map, which also serves to displace. */
export function ripples(): HTMLCanvasElement {
  return paint(128, 128, (pen) => {
    const image = pen.createImageData(128, 128);
    const wave = (position: number) => 128 + 50 * Math.sin((position * Math.PI) / 16);
    for (let i = 0; i < 128 * 128; i++) image.data.set([wave(i % 128), wave(i >> 7), 240, 255], 4 * i);
    pen.putImageData(image, 0, 0);
  });
}

export function spark(): HTMLCanvasElement {
  return paint(32, 32, (pen) => {
    const gradient = pen.createRadialGradient(16, 16, 1, 16, 16, 16);
    gradient.addColorStop(0, '#ffff');
    gradient.addColorStop(1, '#fff0');
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, 32, 32);
  });
}

export function star(): HTMLCanvasElement {
  return paint(64, 64, (pen) => {
    for (let corner = 0; corner < 10; corner++) {
      const [angle, radius] = [(corner * Math.PI) / 5, corner % 2 ? 13 : 29];
      pen.lineTo(32 + radius * Math.sin(angle), 33 - radius * Math.cos(angle));
    }
    pen.closePath();
    Object.assign(pen, { fillStyle: '#fff', strokeStyle: '#345', lineWidth: 3, lineJoin: 'round' });
    pen.fill();
    pen.stroke();
  });
}

/** A panorama: sky, sun and ground. */
export function sky(): HTMLCanvasElement {
  return paint(256, 128, (pen) => {
    const gradient = pen.createLinearGradient(0, 0, 0, 128);
    ['#1d3f7a', '#5b8fd0', '#f4d3a8', '#4b4238', '#221f1c'].forEach((color, i) => gradient.addColorStop(i / 4, color));
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, 256, 128);
    pen.drawImage(spark(), 150, 24);
  });
}

/** Heights in the Terrarium encoding: a range of hills that repeats once a tile. */
export function hills(): HTMLCanvasElement {
  return paint(256, 256, (pen) => {
    const image = pen.createImageData(256, 256);
    const wave = (position: number) => Math.sin((position * Math.PI) / 32);
    for (let i = 0; i < 256 * 256; i++) {
      const height = 32768 + 40 + 30 * wave(i % 256) * wave(i >> 8);
      image.data.set([height >> 8, height & 255, (height % 1) * 256, 255], 4 * i);
    }
    pen.putImageData(image, 0, 0);
  });
}
