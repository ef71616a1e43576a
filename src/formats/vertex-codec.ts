import { numberDecoder } from './numbers.ts';
import { vertexFormatBytes, type VertexFormat } from './vertex-formats.ts';

const STORED_AS = { uscaled: 'uint', sscaled: 'sint' } as const;

/** The components of the element at a byte offset, or undefined if it does not lie wholly within `bytes`. */
export function readVertexElement(bytes: Uint8Array, offset: number, format: VertexFormat): number[] | undefined {
  const size = vertexFormatBytes(format);
  if (offset < 0 || offset + size > bytes.length) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset + offset, size);
  const { bits, components } = format;
  const kind = format.kind === 'uscaled' || format.kind === 'sscaled' ? STORED_AS[format.kind] : format.kind;
  return Array.from({ length: components }, (_, i) => {
    if (bits === 10) return numberDecoder(kind, i === 3 ? 2 : 10)((view.getUint32(0, true) >>> (i * 10)) & 1023);
    const raw = bits === 8 ? view.getUint8(i) : bits === 16 ? view.getUint16(i * 2, true) : view.getUint32(i * 4, true);
    return numberDecoder(kind, bits)(raw);
  });
}

/** Such as `float32x3` or `snorm10_10_10_2`. */
export function vertexFormatName({ kind, bits, components }: VertexFormat): string {
  if (bits === 10) return `${kind}10_10_10_2`;
  return components === 1 ? `${kind}${bits}` : `${kind}${bits}x${components}`;
}
