import type { DrawCounters } from '../../replay/replay.ts';

export const COUNTERS: readonly { key: keyof DrawCounters; label: string; short: string; meaning: string }[] = [
  {
    key: 'vertices',
    label: 'Vertices',
    short: 'Vertices',
    meaning: 'Vertices that the draw names, over all instances',
  },
  { key: 'triangles', label: 'Triangles', short: 'Triangles', meaning: 'Triangles assembled, over all instances' },
  {
    key: 'trianglesCulled',
    label: 'Triangles culled',
    short: 'Culled',
    meaning: 'Triangles that are off screen, face away, or are too small to reach a sample',
  },
  {
    key: 'fragments',
    label: 'Fragments',
    short: 'Fragments',
    meaning: 'Pixels covered, once per primitive, before the depth and stencil tests',
  },
  {
    key: 'fragmentsShaded',
    label: 'Fragments shaded',
    short: 'Shaded',
    meaning: 'Fragments that a GPU with early depth testing would shade when drawing in this order',
  },
  { key: 'samplesPassed', label: 'Samples passed', short: 'Passed', meaning: 'Samples that passed every test' },
];
