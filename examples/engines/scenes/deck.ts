import { HeatmapLayer, HexagonLayer } from '@deck.gl/aggregation-layers';
import { AmbientLight, Deck, DirectionalLight, LightingEffect, PostProcessEffect, type Color } from '@deck.gl/core';
import { ArcLayer, BitmapLayer, GeoJsonLayer, IconLayer, ScatterplotLayer, TextLayer } from '@deck.gl/layers';
import { vignetteEffect } from '@luma.gl/engine/effects';
import type { Feature, Geometry, Point } from 'geojson';
import { bricks, star } from './art.ts';
import { addBox, announceReady, drawUntil } from './page.ts';
import { BUILDINGS, CENTRE, PARKS, place, ROADS, STOPS, VISITS, type Facts } from './town.ts';

type Spot = Feature<Point, Facts>;

const getPosition = ({ geometry: { coordinates } }: Spot): [number, number] => [coordinates[0], coordinates[1]];
const getColor = ({ properties: { color } }: Feature<Geometry, Facts>): Color =>
  Uint8Array.from(color.match(/\w\w/g)!, (hex) => parseInt(hex, 16));
const beyond = (blocks: number) => (visit: Spot) =>
  (getPosition(visit)[0] - CENTRE[0]) / (place(blocks, 0)[0] - CENTRE[0]) > 1;
const aloft = (spot: Spot): [number, number, number] => [...getPosition(spot), 130];
const [stops, visits] = [STOPS.features, VISITS.features];

const layers = [
  new BitmapLayer({ id: 'ground', image: bricks(), bounds: [...place(-9, -7), ...place(9, 7)], desaturate: 0.8 }),
  new GeoJsonLayer({ id: 'parks', data: PARKS, getFillColor: [120, 180, 110], getLineWidth: 4 }),
  new GeoJsonLayer({ id: 'roads', data: ROADS, getLineColor: [240, 235, 220], getLineWidth: 16, lineCapRounded: true }),
  // Both of these aggregate on the GPU.
  new HeatmapLayer<Spot>({
    id: 'heat',
    data: visits.filter(beyond(-4)),
    getPosition,
    radiusPixels: 30,
    weightsTextureSize: 512,
  }),
  new HexagonLayer<Spot>({
    id: 'bins',
    data: visits.filter(beyond(4)),
    getPosition,
    radius: 70,
    extruded: true,
    elevationScale: 0.1,
    gpuAggregation: true,
  }),
  new ScatterplotLayer<Spot>({ id: 'visits', data: visits, getPosition, getFillColor: getColor, getRadius: 7 }),
  new GeoJsonLayer<Facts>({
    id: 'buildings',
    data: BUILDINGS,
    extruded: true,
    getFillColor: getColor,
    getElevation: ({ properties }) => 120 * properties.size,
  }),
  new ArcLayer<Spot>({
    id: 'trips',
    data: stops,
    getSourcePosition: getPosition,
    getTargetPosition: CENTRE,
    getSourceColor: getColor,
    getTargetColor: [255, 255, 255],
    getWidth: 3,
    getHeight: 0.5,
  }),
  new IconLayer<Spot>({
    id: 'stops',
    data: stops,
    iconAtlas: star().toDataURL(),
    iconMapping: { star: { x: 0, y: 0, width: 64, height: 64 } },
    getIcon: () => 'star',
    getPosition: aloft,
    getSize: 26,
  }),
  new TextLayer<Spot>({
    id: 'names',
    data: stops,
    getText: ({ properties }) => properties.name,
    getPosition: aloft,
    getPixelOffset: [0, -22],
    getSize: 16,
    fontFamily: 'sans-serif',
    fontSettings: { sdf: true },
    outlineWidth: 4,
    outlineColor: [255, 255, 255],
  }),
];

const lighting = new LightingEffect({
  sky: new AmbientLight({ intensity: 1 }),
  sun: new DirectionalLight({ intensity: 1.2, direction: [2, 1, -3] }),
});

const deck = await new Promise<Deck>((resolve) => {
  const made: Deck = new Deck({
    parent: addBox(),
    deviceProps: { type: 'webgl' },
    initialViewState: { longitude: CENTRE[0], latitude: CENTRE[1], zoom: 14.9, pitch: 50, bearing: -20 },
    effects: [lighting, new PostProcessEffect(vignetteEffect)],
    layers,
    onLoad: () => resolve(made),
    _animate: true,
  });
});
await drawUntil(
  (frames) => frames > 0 && layers.every((layer) => layer.isLoaded),
  () => deck.redraw('loading'),
);
announceReady();
