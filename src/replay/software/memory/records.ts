import { Struct } from '../../../wasm/struct.ts';

/* The records that threads and generated code share. Positions are in 1/256 pixel unless they say otherwise. */

export const SUBPIXELS = 256;
/** Primitives are clipped to this many pixels around the target's centre, which keeps edge functions in 32 bits. */
export const GUARD_BAND = 8192;

/** The first 64 bytes of memory stay zero, and stand in for data that a draw lacks. */
export const ZEROS = 0;
/** 256 words: each sRGB byte as linear light, in the 15-bit form of `UNIT_15`. */
export const SRGB_TABLE = 1024;
export const CONTROL = 2048;
export const HEAP_START = 8192;

export const TILE_SIZE = 64;
export const TILE_SHIFT = 6;
export const QUADS_ACROSS = TILE_SIZE / 2;
export const TILE_QUADS = QUADS_ACROSS ** 2;

/** A shaded vertex. More follows: see `VertexLayout`. */
export const VERTEX = new Struct({
  x: 'int',
  y: 'int',
  z: 'float',
  flags: 'int',
  clipX: 'float',
  clipY: 'float',
  clipZ: 'float',
  clipW: 'float',
});

/**
 * `VERTEX.flags` has a bit for each side of the view volume, clip distance and cull distance that the vertex is beyond.
 * `mustClip` says that it is beyond the guard band, the depth range or a clip distance.
 */
export const OUTSIDE = { mustClip: 0x40, firstClip: 0x100, firstCull: 0x10000, anyCull: 0xff0000, anySide: 0xffff3f };

/** Wound anticlockwise. Each corner is x, y, z and the address of the vertex that gives its varyings. */
export const TRIANGLE = new Struct({
  corners: 12,
  /** The vertex that gives flat varyings. */
  provoking: 'int',
  /** The first and last pixel that it may cover, each as x | y << 16. */
  low: 'int',
  high: 'int',
  /** Of twice its area in pixels; negative for a back face. */
  inverseArea: 'float',
});

/** One link in a thread's list of the triangles that reach a tile. */
export const BIN_ENTRY = new Struct({ next: 'int', triangle: 'int', job: 'int' });

/** Two by two pixels that wait to be shaded. Lanes run along the bottom row and then the top. */
export const QUAD = new Struct({
  triangle: 'int',
  index: 'int',
  /** Bit 4 × sample + lane. */
  coverage: 'int',
  /** The triangle's place in the order of drawing. */
  serial: 'int',
});

/** Counted by one thread for one draw. */
export const TALLY = new Struct({ fragments: 'int', fragmentsShaded: 'int', samplesPassed: 'int', depthTies: 'int' });

export const THREAD = new Struct({
  /** Lane 2 of each: the range of depth binned in this job. */
  nearest: 4,
  farthest: 4,
  /** Free memory for triangles, vertices made by clipping, and bin entries. */
  cursor: 'int',
  limit: 'int',
  job: 'int',
  /** Per tile, the first and last `BIN_ENTRY`. */
  bins: 'int',
  culled: 'int',
  /** The vertices of the triangle that setup stopped at, to be clipped. */
  unclipped: 3,
  /** In pixels. */
  tileX: 'int',
  tileY: 'int',
  serial: 'int',
  quadsEnd: 'int',
  /** A `TALLY` per draw of the batch. */
  tallies: 'int',
});

/** What a tile holds, in the order of `BATCH.attachments`. Colours follow. */
export const SLOT = { depth: 0, stencil: 1, overdraw: 2, color: 3 };
export const MAX_COLORS = 8;
export const SLOTS = SLOT.color + MAX_COLORS;

export const MAX_VARYINGS = 512;
export const QUAD_CAPACITY = 8 * TILE_QUADS;
export const ARRAY_BYTES = 1 << 20;

/** Four words by four samples, skewed so that the same quad of two planes falls in different cache sets. */
const PLANE_BYTES = TILE_QUADS * 256 + 320;

/** Offsets in a thread's own memory, which starts with its `THREAD` record. */
export const SCRATCH = new Struct({
  thread: 64,
  /** Values kept for as long as quads come from the same triangle. */
  gradients: 16 + 3 * MAX_VARYINGS,
  quads: QUAD_CAPACITY * (QUAD.bytes / 4),
  /** Per sample, the serial of the last opaque triangle to cover it. */
  owners: PLANE_BYTES / 4,
  planes: (SLOTS * PLANE_BYTES) / 4,
  /** Shader arrays that are indexed at run time. */
  arrays: ARRAY_BYTES / 4,
});

/** A tile's plane is laid out by quad, then sample, then word of the texel: one vector each. */
export function planeOffset(slot: number): number {
  return SCRATCH.offset.planes + slot * PLANE_BYTES;
}

/** The state that needs no code of its own. Runs of draws share one. */
export const STATE = new Struct({
  /** The first and last pixel that may be written: x, y, x, y. */
  bounds: 4,
  /** From normalised device coordinates to pixels and window depth. */
  scaleX: 'float',
  scaleY: 'float',
  scaleZ: 'float',
  centreX: 'float',
  centreY: 'float',
  centreZ: 'float',
  depthNear: 'float',
  depthFar: 'float',
  /** The near plane is at z = `nearClip` × w. `clipsDepth` is all ones, or zero where depth is clamped instead. */
  nearClip: 'float',
  clipsDepth: 'int',
  /** The centre of the guard band, in pixels. */
  guardX: 'float',
  guardY: 'float',
  /** Vertices snap to multiples of `snapStep`, as on the recording GPU; `snapScale` is such steps per pixel. */
  snapScale: 'float',
  snapStep: 'int',
  tilesAcross: 'int',
  /** The most memory that binning one triangle can take. */
  binningBytes: 'int',
  clockwise: 'int',
  /** Bit 0 culls front faces and bit 1 back faces. */
  cull: 'int',
  offsetFactor: 'float',
  offsetUnits: 'float',
  offsetLeast: 'float',
  offsetMost: 'float',
  wireframe: 'int',
  firstProvokes: 'int',
  lineWidth: 'float',
  samples: 'int',
  maxPointSize: 'float',
  /** Reference, read mask and write mask: front, then back. */
  stencil: 6,
  blendConstant: 4,
});

export const PRIMITIVE = { points: 1, lines: 2, triangles: 3 };

/** Its program's bindings follow: see `BindingLayout`. */
export const DRAW = new Struct({
  state: 'int',
  /** Offset of its `TALLY` within each thread's. */
  tally: 'int',
  /** Kernel ids; `shadeKernel` is 0 when there is nothing to shade. */
  vertexKernel: 'int',
  setupKernel: 'int',
  rasterKernel: 'int',
  shadeKernel: 'int',
  /** Bit sets of `SLOT`s. */
  uses: 'int',
  writes: 'int',
  /** Its depth and stencil tests run with its shader, so later draws must wait for that. */
  testsLate: 'int',
  countsOverdraw: 'int',
  /** Vertices per primitive. */
  primitive: 'int',
  drawId: 'int',
  viewId: 'int',
  /** Each instance shades `slots` vertices into a run of `instanceBytes`. */
  vertices: 'int',
  vertexBytes: 'int',
  varyings: 'int',
  /** If not 0, the address of a word per varying that says whether it ignores perspective. */
  screenLinear: 'int',
  firstDistance: 'int',
  distances: 'int',
  slots: 'int',
  instanceBytes: 'int',
  firstInstance: 'int',
  /** A slot holds the vertex that `vertexList` names or, with no list, the slot's own number; plus `firstVertex`. */
  vertexList: 'int',
  firstVertex: 'int',
  /** An index, less `firstIndex`, is a slot. With no indices, primitives take the slots in order. */
  indices: 'int',
  indexBytes: 'int',
  firstIndex: 'int',
  endJob: 'int',
  unshadedJobs: 'int',
  outOfFuel: 'int',
});

export const ATTRIBUTE = new Struct({ address: 'int', stride: 'int', lastElement: 'int', divisor: 'int' });
export const BLOCK = new Struct({ address: 'int', lastWord: 'int' });

/** Shades a range of slots and then bins a range of primitives, for each of a range of instances. */
export const JOB = new Struct({
  draw: 'int',
  instanceFrom: 'int',
  instanceTo: 'int',
  slotFrom: 'int',
  slotTo: 'int',
  primitiveFrom: 'int',
  primitiveTo: 'int',
  culled: 'int',
  nearest: 'float',
  farthest: 'float',
});

export const ATTACHMENT = new Struct({ kernel: 'int', address: 'int', pitch: 'int', slice: 'int' });

export const CLEAR = new Struct({
  value: 4,
  /** The bits to write, per word of a texel. */
  mask: 4,
  /** The first and last pixel: x, y, x, y. */
  bounds: 4,
  slot: 'int',
  /** It writes every bit of the texels, and the plane ends where the target does. */
  replaces: 'int',
});

/** Clears and then draws, all to the same targets. */
export const BATCH = new Struct({
  width: 'int',
  height: 'int',
  tilesAcross: 'int',
  jobs: 'int',
  clears: 'int',
  clearCount: 'int',
  attachments: 'int',
  /** Out: per tile, the set of `SLOT`s written. */
  written: 'int',
  /** The memory that threads take their `THREAD.cursor` from. */
  pool: 'int',
  poolBytes: 'int',
  poolUsed: 'int',
});

/** One mip level of a texture, or the source or destination of a copy. */
export const LEVEL = new Struct({
  /** Three floats, and the same as ints less one. */
  size: 3,
  last: 3,
  pitch: 'int',
  slice: 'int',
  faces: 6,
});

/** A `LEVEL` per mip level follows. */
export const SAMPLER = new Struct({
  lastLevel: 'int',
  minLod: 'float',
  maxLod: 'float',
  lodBias: 'float',
  maxAnisotropy: 'float',
});

/** A job per band of `COPY_ROWS` rows. */
export const COPY = new Struct({
  kernel: 'int',
  source: 'int',
  destination: 'int',
  /** The pixels to write; the ends are exclusive. */
  left: 'int',
  right: 'int',
  bottom: 'int',
  top: 'int',
  /** From a destination pixel's centre to the source's pixels. */
  scaleX: 'float',
  scaleY: 'float',
  shiftX: 'float',
  shiftY: 'float',
  /** When two layers are mixed, the second's share. */
  blend: 'float',
});
export const COPY_ROWS = 32;
