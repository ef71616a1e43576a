/** `uscaled` and `sscaled` integers become floats of the same value; `uint` and `sint` stay integers. */
export type VertexKind = 'float' | 'unorm' | 'snorm' | 'uscaled' | 'sscaled' | 'uint' | 'sint';

export interface VertexFormat {
  readonly kind: VertexKind;
  /** Bits per component. 10 means one word of 10, 10, 10 and 2 bits, from the lowest up. */
  readonly bits: 8 | 10 | 16 | 32;
  readonly components: 1 | 2 | 3 | 4;
}

export function vertexFormatBytes({ bits, components }: VertexFormat): number {
  return bits === 10 ? 4 : (bits / 8) * components;
}
