/* An imaginary town as GeoJSON, for the two map engines. */
import type { Feature, FeatureCollection, Geometry, LineString, Point, Polygon } from 'geojson';
import { PALETTE, scatter, times } from './art.ts';

export const CENTRE: [number, number] = [10, 45];

export interface Facts {
  readonly name: string;
  readonly size: number;
  readonly color: string;
}

/** From blocks east and north of the centre. */
export function place(x: number, y: number): [number, number] {
  return [CENTRE[0] + x * 0.0014, CENTRE[1] + y * 0.001];
}

function collect<G extends Geometry>(kind: string, geometries: G[]): FeatureCollection<G, Facts> {
  const features = geometries.map((geometry, i): Feature<G, Facts> => {
    const properties = { name: `${kind} ${i + 1}`, size: scatter(i, 2), color: PALETTE[i % PALETTE.length] };
    return { type: 'Feature', geometry, properties };
  });
  return { type: 'FeatureCollection', features };
}

function polygon(x: number, y: number, corners: number, radius: number): Polygon {
  const ring = times(corners + 1, (i) => {
    const angle = (2 * Math.PI * ((i % corners) + 0.5)) / corners;
    return place(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  });
  return { type: 'Polygon', coordinates: [ring] };
}

export const BUILDINGS = collect(
  'Block',
  times(36, (i) => polygon((i % 6) - 2.5, Math.floor(i / 6) - 2.5, i % 5 ? 4 : 12, 0.36)),
);

export const PARKS = collect('Park', [polygon(-5.5, 0, 9, 1.8), polygon(5.5, 2, 7, 2)]);

export const ROADS = collect(
  'Road',
  times(10, (road): LineString => {
    const across = 2 * (road >> 1) - 4;
    const coordinates = times(33, (i) => {
      const along = i / 2 - 8;
      const bent = across + 0.1 * Math.max(Math.abs(along) - 3, 0) ** 2 * Math.sin(road);
      return road % 2 ? place(along, bent) : place(bent, along);
    });
    return { type: 'LineString', coordinates };
  }),
);

const points = (count: number, width: number, height: number) =>
  times(count, (i): Point => {
    return { type: 'Point', coordinates: place(width * (scatter(i) - 0.5), height * (scatter(i, 1) - 0.5)) };
  });

export const STOPS = collect('Stop', points(14, 14, 9));
export const VISITS = collect('Visit', points(400, 16, 12));
