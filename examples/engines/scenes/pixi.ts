import 'pixi.js/advanced-blend-modes';
import * as PIXI from 'pixi.js';
import { bricks, PALETTE, ripples, scatter, sky, spark, star, times } from './art.ts';
import { addCanvas, announceReady, HEIGHT, WIDTH } from './page.ts';

/** Not awaited at the top level, where it would deadlock with the chunks that PixiJS imports as it starts. */
async function start(): Promise<void> {
  const app = new PIXI.Application();
  const size = { width: WIDTH, height: HEIGHT };
  await app.init({
    ...size,
    canvas: addCanvas(),
    preference: 'webgl',
    antialias: true,
    useBackBuffer: true,
    autoStart: false,
  });
  const [wall, starTexture, glow, waves] = [bricks, star, spark, ripples].map((art) => PIXI.Texture.from(art()));
  const show = <T extends PIXI.Container>(child: T) => app.stage.addChild(child);

  show(new PIXI.Sprite({ texture: PIXI.Texture.from(sky()), ...size }));
  const water = show(
    new PIXI.TilingSprite({ texture: wall, y: 400, width: WIDTH, height: 140, tileScale: { x: 0.6, y: 0.6 } }),
  );
  waves.source.addressMode = 'repeat';
  water.filters = new PIXI.DisplacementFilter({ sprite: show(new PIXI.Sprite(waves)), scale: 16 });

  const stars = (x: number) => {
    const children = times(30, (i) => {
      const position = { x: 170 * scatter(i), y: 170 * scatter(i, 1) };
      return new PIXI.Sprite({ texture: starTexture, position, anchor: 0.5, rotation: i, tint: PALETTE[i % 6] });
    });
    return show(new PIXI.Container({ x, y: 140, children }));
  };
  // Graphics mask through the stencil buffer, and sprites through a filter.
  stars(30).mask = show(new PIXI.Graphics().circle(115, 225, 85).fill());
  stars(260).mask = show(new PIXI.Sprite({ texture: glow, x: 235, y: 115, width: 220, height: 220 }));
  stars(490).filters = new PIXI.BlurFilter({ strength: 4 });
  const sepia = new PIXI.ColorMatrixFilter();
  sepia.sepia(false);
  stars(740).filters = sepia;

  const colorStops = PALETTE.map((color, i) => ({ color, offset: i / 5 }));
  show(new PIXI.Graphics())
    .roundRect(40, 350, 240, 90, 24)
    .fill(new PIXI.FillGradient({ end: { x: 1, y: 0 }, colorStops }))
    .stroke({ width: 5, color: 'white' })
    .moveTo(320, 430)
    .bezierCurveTo(380, 280, 440, 520, 520, 360)
    .stroke({ width: 12, color: PALETTE[3], cap: 'round', alpha: 0.8 });
  show(new PIXI.Graphics({ blendMode: 'color-dodge' }).circle(840, 410, 70).fill('#a08060'));
  const points = times(16, (i) => new PIXI.Point(550 + 13 * i, 380 + 25 * Math.sin(i / 2)));
  show(new PIXI.MeshRope({ texture: starTexture, points }));

  const particles = times(500, (i) => {
    const [x, y] = [WIDTH * scatter(i), HEIGHT * scatter(i, 1)];
    return new PIXI.Particle({ texture: glow, x, y, scaleX: 0.3, scaleY: 0.3, tint: PALETTE[i % 6] });
  });
  show(new PIXI.ParticleContainer({ texture: glow, particles, blendMode: 'add' })).update();

  const style = { fontFamily: 'sans-serif', fontSize: 48, fill: 'white' };
  show(new PIXI.Text({ text: 'Night market', x: 140, y: 25, style: { ...style, dropShadow: { blur: 4 } } }));
  show(new PIXI.BitmapText({ text: 'Score 12,840', x: 640, y: 40, style: { ...style, fontSize: 32 } }));

  // PixiJS's own ticker draws nothing while a sweep holds the clock still.
  requestAnimationFrame(function tick() {
    app.render();
    requestAnimationFrame(tick);
  });
  announceReady();
}

void start();
