import * as maplibre from 'maplibre-gl';
import workerUrl from 'maplibre-gl/dist/maplibre-gl-worker.mjs?worker&url';
import { bricks, hills, star } from './art.ts';
import { addBox, announceReady, drawUntil } from './page.ts';
import { BUILDINGS, CENTRE, PARKS, ROADS, STOPS, VISITS } from './town.ts';

maplibre.setWorkerUrl(workerUrl);
maplibre.addProtocol('hills', async () => ({ data: await createImageBitmap(hills()) }));

/** JSON at an address loads without waiting for an animation frame. */
const addressOf = (json: object) => URL.createObjectURL(new Blob([JSON.stringify(json)]));
const geojson = (data: GeoJSON.GeoJSON) => ({ type: 'geojson', data, lineMetrics: true }) as const;
const label: maplibre.SymbolLayerSpecification['layout'] = {
  'text-field': ['get', 'name'],
  'text-font': ['sans-serif'],
  'text-size': 14,
};
const halo = { 'text-halo-color': 'white', 'text-halo-width': 1.5 };

// With no `glyphs`, text is drawn from the browser's own fonts.
const style: maplibre.StyleSpecification = {
  version: 8,
  sources: {
    hills: {
      type: 'raster-dem',
      url: addressOf({ tiles: ['hills://{z}/{x}/{y}'] }),
      encoding: 'terrarium',
      tileSize: 256,
      maxzoom: 14,
    },
    buildings: geojson(BUILDINGS),
    parks: geojson(PARKS),
    roads: geojson(ROADS),
    stops: geojson(STOPS),
    visits: geojson(VISITS),
  },
  layers: [
    { id: 'land', type: 'background', paint: { 'background-color': '#ebe6d8' } },
    { id: 'relief', type: 'hillshade', source: 'hills', paint: { 'hillshade-exaggeration': 0.3 } },
    { id: 'parks', type: 'fill', source: 'parks', paint: { 'fill-color': '#9c8', 'fill-outline-color': '#363' } },
    {
      id: 'paving',
      type: 'fill',
      source: 'parks',
      filter: ['==', ['get', 'name'], 'Park 1'],
      paint: { 'fill-pattern': 'bricks' },
    },
    { id: 'crowds', type: 'heatmap', source: 'visits', paint: { 'heatmap-radius': 22, 'heatmap-opacity': 0.35 } },
    {
      id: 'roads',
      type: 'line',
      source: 'roads',
      layout: { 'line-cap': 'round', 'line-join': 'round' },
      paint: {
        'line-width': 10,
        'line-gradient': ['interpolate', ['linear'], ['line-progress'], 0, '#556', 1, '#e94'],
      },
    },
    { id: 'lanes', type: 'line', source: 'roads', paint: { 'line-color': 'white', 'line-dasharray': [4, 4] } },
    {
      id: 'visits',
      type: 'circle',
      source: 'visits',
      paint: { 'circle-radius': 3, 'circle-color': ['get', 'color'], 'circle-stroke-width': 1 },
    },
    {
      id: 'buildings',
      type: 'fill-extrusion',
      source: 'buildings',
      paint: {
        'fill-extrusion-color': ['get', 'color'],
        'fill-extrusion-height': ['*', ['get', 'size'], 120],
        'fill-extrusion-opacity': 0.9,
      },
    },
    {
      id: 'road names',
      type: 'symbol',
      source: 'roads',
      layout: { ...label, 'symbol-placement': 'line' },
      paint: halo,
    },
    {
      id: 'stops',
      type: 'symbol',
      source: 'stops',
      layout: { ...label, 'icon-image': 'star', 'icon-size': 0.4, 'text-anchor': 'top', 'text-offset': [0, 0.9] },
      paint: halo,
    },
  ],
};

const view = { center: CENTRE, zoom: 15.1, pitch: 50, bearing: -20 };
const map = new maplibre.Map({
  ...view,
  container: addBox(),
  style: addressOf(style),
  fadeDuration: 0,
  attributionControl: false,
});
await map.once('style.load');
for (const [name, art] of Object.entries({ bricks, star })) {
  const canvas = art();
  map.addImage(name, canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height));
}
await drawUntil(
  (frames) => frames > 0 && map.loaded(),
  () => map.redraw(),
);
map.repaint = true;
announceReady();
