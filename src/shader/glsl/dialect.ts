import type { Shader } from '../ir.ts';

export type Version = 100 | 300;

/** Each GLSL extension, with the WebGL extension that offers it and the versions that have it. */
const EXTENSIONS = [
  { name: 'GL_OES_standard_derivatives', offeredBy: 'OES_standard_derivatives', versions: [100] },
  { name: 'GL_EXT_shader_texture_lod', offeredBy: 'EXT_shader_texture_lod', versions: [100] },
  { name: 'GL_EXT_draw_buffers', offeredBy: 'WEBGL_draw_buffers', versions: [100] },
  { name: 'GL_EXT_frag_depth', offeredBy: 'EXT_frag_depth', versions: [100] },
  { name: 'GL_ANGLE_multi_draw', offeredBy: 'WEBGL_multi_draw', versions: [100, 300] },
  { name: 'GL_EXT_blend_func_extended', offeredBy: 'WEBGL_blend_func_extended', versions: [100, 300] },
  { name: 'GL_ANGLE_clip_cull_distance', offeredBy: 'WEBGL_clip_cull_distance', versions: [300] },
  { name: 'GL_EXT_conservative_depth', offeredBy: 'EXT_conservative_depth', versions: [300] },
  {
    name: 'GL_NV_shader_noperspective_interpolation',
    offeredBy: 'NV_shader_noperspective_interpolation',
    versions: [300],
  },
  { name: 'GL_OES_sample_variables', offeredBy: 'OES_sample_variables', versions: [300] },
  {
    name: 'GL_OES_shader_multisample_interpolation',
    offeredBy: 'OES_shader_multisample_interpolation',
    versions: [300],
  },
  { name: 'GL_OVR_multiview2', offeredBy: 'OVR_multiview2', versions: [300] },
] as const;

export type Extension = (typeof EXTENSIONS)[number]['name'];

export function availableExtensions(version: Version, enabledInContext?: readonly string[]): Extension[] {
  return EXTENSIONS.filter(
    ({ offeredBy, versions }) =>
      versions.some((candidate) => candidate === version) && (enabledInContext?.includes(offeredBy) ?? true),
  ).map(({ name }) => name);
}

/** The language that one shader is written in. */
export interface Dialect {
  readonly stage: Shader['stage'];
  readonly version: Version;
  /** Those that the source enables with `#extension`. */
  readonly extensions: ReadonlySet<Extension>;
}

/** Where a built-in function or variable exists; everywhere, for what is left out. */
export interface Availability {
  readonly stage?: Shader['stage'];
  readonly version?: Version;
  readonly extension?: Extension;
}

export function isAvailable({ stage, version, extension }: Availability, dialect: Dialect): boolean {
  return (
    (!stage || stage === dialect.stage) &&
    (!version || version === dialect.version) &&
    (!extension || dialect.extensions.has(extension))
  );
}
