import type { Clear } from '../../../frame/operations.ts';
import type { Setting } from '../../../frame/settings.ts';
import type { BlendState, DepthState, RasterState, Rect, State } from '../../../frame/state.ts';
import type { StencilFace, StencilState, Targets, Viewport } from '../../../frame/state.ts';
import { BLEND_FACTORS, BLEND_OPERATIONS, COMPARISONS, FACES, STENCIL_ACTIONS, WINDINGS } from '../enums.ts';
import { stateKey } from '../keys.ts';
import { Group, cached, command, type Argument } from './setting.ts';

/* A value that a switch has turned off is left out: the draw does not depend on it. */

const TARGET = new Group('Framebuffer', 'target');
const RASTER = new Group('Rasteriser', 'state');
const DEPTH = new Group('Depth', 'state');
const STENCIL = new Group('Stencil', 'state');
const BLEND = new Group('Blending', 'state');
const CLEAR = new Group('Clear', 'state');

const targetSettings = cached(({ resource }: Targets) => {
  const bind = command('bindFramebuffer', 'FRAMEBUFFER', resource.kind === 'canvas' ? undefined : resource);
  return [{ ...TARGET.setting(stateKey('framebuffer'), 'FRAMEBUFFER_BINDING', [resource], bind), selects: true }];
});

const viewportSettings = cached(({ x, y, width, height, near, far }: Viewport) => [
  RASTER.call('viewport', 'VIEWPORT', x, y, width, height),
  RASTER.call('depthRange', 'DEPTH_RANGE', near, far),
]);

const NO_SCISSOR = [RASTER.capability('SCISSOR_TEST', false)];
const scissorSettings = cached(({ x, y, width, height }: Rect) => [
  RASTER.capability('SCISSOR_TEST', true),
  RASTER.call('scissor', 'SCISSOR_BOX', x, y, width, height),
]);

function offsetSetting({ factor, units, limit }: NonNullable<RasterState['polygonOffset']>): Setting {
  if (limit === 0) return RASTER.call('polygonOffset', 'POLYGON_OFFSET (factor, units)', factor, units);
  const call = command('polygonOffsetClampEXT', factor, units, limit);
  return RASTER.setting(
    stateKey('polygonOffset'),
    'POLYGON_OFFSET (factor, units, clamp)',
    [factor, units, limit],
    call,
  );
}

const rasterSettings = cached(
  ({ cull, frontFace, polygonOffset: offset, sampleCoverage: coverage, ...rest }: RasterState) => [
    RASTER.capability('CULL_FACE', cull !== 'none'),
    ...(cull === 'none' ? [] : [RASTER.call('cullFace', 'CULL_FACE_MODE', FACES.nameOf(cull))]),
    RASTER.call('frontFace', 'FRONT_FACE', WINDINGS.nameOf(frontFace)),
    RASTER.capability('POLYGON_OFFSET_FILL', offset !== undefined),
    ...(offset ? [offsetSetting(offset)] : []),
    RASTER.call('lineWidth', 'LINE_WIDTH', rest.lineWidth),
    RASTER.capability('SAMPLE_ALPHA_TO_COVERAGE', rest.alphaToCoverage),
    RASTER.capability('SAMPLE_COVERAGE', coverage !== undefined),
    ...(coverage
      ? [RASTER.call('sampleCoverage', 'SAMPLE_COVERAGE (value, invert)', coverage.value, coverage.invert)]
      : []),
    RASTER.capability('RASTERIZER_DISCARD', rest.discard),
  ],
);

const depthMask = ({ write }: DepthState) => DEPTH.call('depthMask', 'DEPTH_WRITEMASK', write);

const depthSettings = cached((depth: DepthState) => [
  DEPTH.capability('DEPTH_TEST', depth.test),
  ...(depth.test ? [DEPTH.call('depthFunc', 'DEPTH_FUNC', COMPARISONS.nameOf(depth.compare)), depthMask(depth)] : []),
]);

function bothFaces(
  { front, back }: StencilState,
  kind: 'stencilFunc' | 'stencilOp' | 'stencilMask',
  name: string,
  argumentsOf: (face: StencilFace) => Argument[],
): Setting {
  const [frontArguments, backArguments] = [argumentsOf(front), argumentsOf(back)];
  if (String(frontArguments) === String(backArguments)) return STENCIL.call(kind, name, ...frontArguments);
  const faces = [
    ['FRONT', ...frontArguments],
    ['BACK', ...backArguments],
  ];
  return STENCIL.setting(
    stateKey(kind),
    name,
    faces.flat(),
    ...faces.map((args) => command(`${kind}Separate`, ...args)),
  );
}

const stencilMask = (stencil: StencilState) =>
  bothFaces(stencil, 'stencilMask', 'STENCIL_WRITEMASK', ({ writeMask }) => [writeMask]);

const stencilSettings = cached((stencil: StencilState) => {
  if (!stencil.test) return [STENCIL.capability('STENCIL_TEST', false)];
  return [
    STENCIL.capability('STENCIL_TEST', true),
    bothFaces(stencil, 'stencilFunc', 'STENCIL_FUNC (func, ref, mask)', ({ compare, reference, readMask }) => [
      COMPARISONS.nameOf(compare),
      reference,
      readMask,
    ]),
    bothFaces(stencil, 'stencilOp', 'STENCIL_OP (fail, zfail, zpass)', ({ fail, depthFail, pass }) =>
      [fail, depthFail, pass].map((action) => STENCIL_ACTIONS.nameOf(action)),
    ),
    stencilMask(stencil),
  ];
});

/** One setting for all colour outputs, which lists them one by one only if they differ. */
function perOutput(like: Setting, byOutput: Argument[][], indexedCall: (index: number) => string): Setting {
  const last = byOutput.findLastIndex((args, i) => i > 0 && String(args) !== String(byOutput[i - 1]));
  if (last < 0) return like;
  const rows = byOutput.slice(0, last + 1);
  const shown = rows.map((args, i) => `${i}: ${args.join(' ')}`);
  return BLEND.setting(like.key, like.name, shown, ...rows.map((args, i) => command(indexedCall(i), i, ...args)));
}

function colorMask({ outputs }: BlendState): Setting {
  const masks = outputs.map(({ mask }) => [...mask]);
  return perOutput(BLEND.call('colorMask', 'COLOR_WRITEMASK', ...masks[0]), masks, () => 'colorMaskiOES');
}

const blendSettings = cached((state: BlendState) => {
  const { outputs, constant } = state;
  const switches = outputs.map(({ blend }) => [blend]);
  const switchCall = (i: number) => (outputs[i].blend ? 'enableiOES' : 'disableiOES');
  const enabled = perOutput(BLEND.capability('BLEND', outputs[0].blend), switches, switchCall);
  if (!outputs.some(({ blend }) => blend)) return [enabled, colorMask(state)];

  const separate = (kind: 'blendFunc' | 'blendEquation', name: string, byOutput: Argument[][]) => {
    const like = BLEND.setting(stateKey(kind), name, byOutput[0], command(`${kind}Separate`, ...byOutput[0]));
    return perOutput(like, byOutput, () => `${kind}SeparateiOES`);
  };
  const factors = outputs.map(({ color, alpha }) =>
    [color.source, color.destination, alpha.source, alpha.destination].map((factor) => BLEND_FACTORS.nameOf(factor)),
  );
  const operations = outputs.map(({ color, alpha }) =>
    [color, alpha].map(({ operation }) => BLEND_OPERATIONS.nameOf(operation)),
  );
  return [
    enabled,
    separate('blendFunc', 'BLEND_FUNC (src, dst; colour, alpha)', factors),
    separate('blendEquation', 'BLEND_EQUATION (colour, alpha)', operations),
    ...(String(factors).includes('CONSTANT') ? [BLEND.call('blendColor', 'BLEND_COLOR', ...constant)] : []),
    colorMask(state),
  ];
});

export function pipelineSettings({ targets, viewport, scissor, raster, depth, stencil, blend }: State): Setting[] {
  return [
    ...(targets ? targetSettings(targets) : []),
    ...viewportSettings(viewport),
    ...(scissor ? scissorSettings(scissor) : NO_SCISSOR),
    ...rasterSettings(raster),
    ...depthSettings(depth),
    ...stencilSettings(stencil),
    ...blendSettings(blend),
  ];
}

export function clearSettings(clear: Clear, state: State): Setting[] {
  const { targets, scissor } = state;
  const color = clear.colors.find((each) => each)?.value;
  const values = [
    color && CLEAR.call('clearColor', 'COLOR_CLEAR_VALUE', ...color),
    clear.depth === undefined ? undefined : CLEAR.call('clearDepth', 'DEPTH_CLEAR_VALUE', clear.depth),
    clear.stencil && CLEAR.call('clearStencil', 'STENCIL_CLEAR_VALUE', clear.stencil.value),
  ];
  return [
    ...(targets ? targetSettings(targets) : []),
    ...(clear.fromState ? values.filter((value) => value !== undefined) : []),
    ...(scissor ? scissorSettings(scissor) : NO_SCISSOR),
    colorMask(state.blend),
    depthMask(state.depth),
    stencilMask(state.stencil),
  ];
}
