import type { GlEnumName } from '../../../container/gl-enums.ts';
import type { Setting } from '../../../frame/settings.ts';
import type { State } from '../../../frame/state.ts';
import { Group } from './setting.ts';

const RASTER = new Group('Rasteriser', 'state');

/** State that exists only once its extension is enabled. */
const BY_EXTENSION = new Map<string, (state: State) => Setting[]>(
  Object.entries({
    EXT_clip_control: ({ viewport: { flipY, nearClip } }: State) => {
      const origin = flipY ? 'UPPER_LEFT_EXT' : 'LOWER_LEFT_EXT';
      const depth = nearClip === 0 ? 'ZERO_TO_ONE_EXT' : 'NEGATIVE_ONE_TO_ONE_EXT';
      return [RASTER.call('clipControlEXT', 'CLIP_CONTROL_EXT (origin, depth)', origin, depth)];
    },
    EXT_depth_clamp: ({ raster }: State) => [RASTER.capability('DEPTH_CLAMP_EXT', raster.depthClamp)],
    WEBGL_polygon_mode: ({ raster }: State) => [
      RASTER.call(
        'polygonModeWEBGL',
        'POLYGON_MODE_WEBGL',
        'FRONT_AND_BACK',
        raster.wireframe ? 'LINE_WEBGL' : 'FILL_WEBGL',
      ),
    ],
    WEBGL_provoking_vertex: ({ raster }: State) => [
      RASTER.call(
        'provokingVertexWEBGL',
        'PROVOKING_VERTEX_WEBGL',
        `${raster.provoking.toUpperCase()}_VERTEX_CONVENTION_WEBGL`,
      ),
    ],
    WEBGL_clip_cull_distance: ({ raster }: State) =>
      Array.from({ length: 8 }, (_, i) =>
        RASTER.capability(`CLIP_DISTANCE${i}_WEBGL` as GlEnumName, (raster.clipDistances & (1 << i)) !== 0),
      ),
  }),
);

export function extensionSettings(state: State, extensions: readonly string[]): Setting[] {
  return extensions.flatMap((name) => BY_EXTENSION.get(name)?.(state) ?? []);
}
