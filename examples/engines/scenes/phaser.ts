import * as Phaser from 'phaser';
import { bricks, PALETTE, ripples, scatter, sky, spark, star, times } from './art.ts';
import { addBox, announceReady, HEIGHT, WIDTH } from './page.ts';

const TINTS = PALETTE.map((color) => Phaser.Display.Color.HexStringToColor(color).color);

class Level extends Phaser.Scene {
  create(): void {
    for (const [key, art] of Object.entries({ bricks, ripples, sky, spark, star })) this.textures.addCanvas(key, art());
    this.add.image(0, 0, 'sky').setOrigin(0).setDisplaySize(WIDTH, HEIGHT);
    this.addGround();
    this.addFilteredStars();

    const graphics = this.add.graphics().fillGradientStyle(TINTS[0], TINTS[1], TINTS[3], TINTS[5]);
    graphics.fillRect(640, 30, 260, 28).lineStyle(4, 0xffffff).strokeRoundedRect(636, 26, 268, 36, 10);
    this.add.text(40, 20, 'Level 3', { font: '48px sans-serif', stroke: '#223', strokeThickness: 6 });
    const ribbon = times(16, (i) => ({ x: 14 * i, y: 20 * Math.sin(i / 2) }));
    this.add.rope(320, 55, 'star', undefined, ribbon);

    this.add.particles(WIDTH / 2, 400, 'spark', {
      speed: { min: 80, max: 260 },
      angle: { min: 200, max: 340 },
      gravityY: 120,
      lifespan: 2000,
      frequency: 10,
      scale: { start: 0.8, end: 0.2 },
      tint: TINTS,
      blendMode: 'ADD',
      advance: 2000,
    });
    this.cameras.main.filters.external.addVignette(0.5, 0.5, 0.9, 0.3);
    announceReady();
  }

  /** A tile map, under a lit wall with a normal map. */
  private addGround(): void {
    this.textures.get('bricks').setDataSource(ripples());
    this.add.tileSprite(0, 330, WIDTH, 114, 'bricks').setOrigin(0).setLighting(true);
    this.lights.enable().setAmbientColor(0x505060);
    TINTS.forEach((tint, i) => this.lights.addLight(80 + 160 * i, 380, 180, tint, 2));

    const data = times(3, (row) => times(30, (column) => Math.floor(64 * scatter(30 * row + column))));
    const map = this.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
    map.createLayer(0, map.addTilesetImage('bricks')!, 0, 444, true);
  }

  private addFilteredStars(): void {
    const effects: ((filters: Phaser.GameObjects.Components.FilterList) => void)[] = [
      (filters) => filters.addGlow(TINTS[1], 4),
      (filters) => filters.addBlur(1, 2, 2),
      (filters) => filters.addMask('spark'),
      (filters) => filters.addDisplacement('ripples', 0.2, 0.2),
      (filters) => filters.addShadow(),
      (filters) => filters.addColorMatrix().colorMatrix.negative(),
    ];
    effects.forEach((addEffect, i) => {
      const image = this.add.image(100 + 152 * i, 200, 'star');
      addEffect(
        image
          .setScale(2)
          .setAngle(10 * i)
          .setTint(TINTS[i])
          .enableFilters().filters!.internal,
      );
    });
  }
}

new Phaser.Game({
  type: Phaser.WEBGL,
  parent: addBox(),
  width: WIDTH,
  height: HEIGHT,
  scene: Level,
  banner: false,
  audio: { noAudio: true },
});
