import * as v from 'valibot';
import { CaptureError, corrupt } from './capture-error.ts';

export const FORMAT_VERSION = 1;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

const ContextSchema = v.object({
  api: v.picklist(['webgl', 'webgl2']),
  renderer: v.string(),
  vendor: v.string(),
  /** As `getContextAttributes` gave them. */
  attributes: v.object({
    alpha: v.boolean(),
    depth: v.boolean(),
    stencil: v.boolean(),
    antialias: v.boolean(),
    premultipliedAlpha: v.boolean(),
    preserveDrawingBuffer: v.boolean(),
  }),
  /** What the canvas really has. `samples` is 0 without multisampling. */
  drawingBuffer: v.object({
    redBits: count,
    greenBits: count,
    blueBits: count,
    alphaBits: count,
    depthBits: count,
    stencilBits: count,
    samples: count,
    colorSpace: v.string(),
  }),
  /** Those on offer. The ones that the app enabled are `getExtension` calls. */
  extensions: v.array(v.string()),
  /** By GL name, such as `SUBPIXEL_BITS` and `ALIASED_POINT_SIZE_RANGE`. */
  limits: v.record(v.string(), v.union([v.number(), v.array(v.number())])),
  /** By names such as `FRAGMENT_SHADER.MEDIUM_FLOAT`. */
  precisions: v.record(v.string(), v.object({ rangeMin: count, rangeMax: count, precision: count })),
  /** Found by drawing, since no query tells the truth about them. Missing when the recorder could not try. */
  measured: v.optional(v.object({ subpixelBits: count, derivatives: v.picklist(['coarse', 'fine']) })),
});

const ManifestSchema = v.object({
  page: v.object({ url: v.string(), title: v.string(), userAgent: v.string() }),
  /** ISO 8601. */
  recordedAt: v.string(),
  contexts: v.array(ContextSchema),
  /** What the recorder could not keep, in sentences for the user. */
  warnings: v.array(v.string()),
});

const HeaderSchema = v.object({ format: v.literal('drawback'), version: v.pipe(count, v.minValue(1)) });

export type ContextInfo = v.InferOutput<typeof ContextSchema>;
export type Manifest = v.InferOutput<typeof ManifestSchema>;

export function manifestToJson(manifest: Manifest): string {
  return JSON.stringify({ format: 'drawback', version: FORMAT_VERSION, ...manifest }, null, 1);
}

export function manifestFromJson(text: string): Manifest {
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text).output;
  const header = v.safeParse(HeaderSchema, json);
  if (!header.success) {
    throw new CaptureError('other-kind', "This is not a Drawback capture: its manifest.json is another program's.");
  }
  if (header.output.version > FORMAT_VERSION) {
    throw new CaptureError(
      'newer-version',
      `The capture is from a newer version of Drawback: it has file version ${header.output.version}, and this ` +
        `release reads up to ${FORMAT_VERSION}. Update Drawback to open it.`,
    );
  }
  const manifest = v.safeParse(ManifestSchema, json);
  if (manifest.success) return manifest.output;
  throw corrupt(`its manifest has no valid ${v.getDotPath(manifest.issues[0])}`);
}
