import type { NumberArray } from '../../../container/calls.ts';
import { GL } from '../../../container/gl-enums.ts';
import { vertexFormatBytes, type VertexFormat } from '../../../formats/vertex-formats.ts';
import type { AttributeConstant } from '../../../frame/state.ts';
import type { GlContext, Handlers } from '../context.ts';
import { VERTEX_TYPES } from '../enums.ts';
import { Rejection } from '../errors.ts';
import { attributeValue } from '../inputs.ts';
import { stateKey, type KeyKind } from '../keys.ts';
import { AttributeSlot, type ObjectId } from '../objects.ts';
import { equal, patched } from '../sharing.ts';

const MOST_ATTRIBUTES = 256;

function checkLocation(location: number): void {
  if (location >= MOST_ATTRIBUTES) throw new Rejection('there is no such attribute');
}

function slotAt(gl: GlContext, location: number): AttributeSlot {
  checkLocation(location);
  return (gl.vertexArray.slots[location] ??= new AttributeSlot());
}

function updateSlot(gl: GlContext, kind: KeyKind, location: number, changes: Partial<AttributeSlot>): void {
  const slot = slotAt(gl, location);
  const changed = Object.entries(changes).some(([field, value]) => slot[field as keyof AttributeSlot] !== value);
  gl.sets(stateKey(kind, location, gl.vertexArray.resource?.id), changed);
  if (changed) Object.assign(slot, changes, { resolved: undefined });
}

function formatOf(components: number, type: number, as: 'norm' | 'scaled' | 'int'): VertexFormat {
  if (components < 1 || components > 4) throw new Rejection('an attribute has 1 to 4 components');
  const [sign, bits] = VERTEX_TYPES.read(type).split(' ');
  return { kind: sign === 'float' ? sign : sign + as, bits: Number(bits), components } as VertexFormat;
}

function setPointer(gl: GlContext, location: number, format: VertexFormat, stride: number, offset: number): void {
  if (stride < 0 || offset < 0) throw new Rejection('its stride or offset is negative');
  const pointer = patched(slotAt(gl, location).pointer, {
    format,
    stride: stride || vertexFormatBytes(format),
    offset,
  });
  updateSlot(gl, 'attributePointer', location, { pointer, buffer: gl.buffers.get(GL.ARRAY_BUFFER) });
}

function setValue(gl: GlContext, location: number, type: AttributeConstant['type'], values: Iterable<number>): void {
  checkLocation(location);
  const [x = 0, y = 0, z = 0, w = 1] = values;
  const next: AttributeConstant = { kind: 'constant', location, type, value: [x, y, z, w] };
  const changed = !equal(next, attributeValue(gl, location));
  gl.sets(stateKey('attributeValue', location), changed);
  if (changed) gl.attributeValues.set(location, next);
}

function valueCalls(name: string, size: number, type: AttributeConstant['type']): Handlers {
  return {
    [name]: (gl, location: number, ...values: number[]) => setValue(gl, location, type, values),
    [`${name}v`]: (gl, location: number, values: NumberArray) => setValue(gl, location, type, values.slice(0, size)),
  };
}

export const VERTEX_ARRAY_CALLS: Handlers = {
  bindVertexArray(gl, id: ObjectId) {
    const vertexArray = gl.capture.objects.find('vertexArray', id) ?? gl.defaultVertexArray;
    gl.sets(stateKey('vertexArray'), vertexArray !== gl.vertexArray);
    gl.vertexArray = vertexArray;
  },
  deleteVertexArray(gl, id: ObjectId) {
    if (gl.capture.objects.find('vertexArray', id) === gl.vertexArray) gl.vertexArray = gl.defaultVertexArray;
  },
  enableVertexAttribArray: (gl, location: number) => updateSlot(gl, 'attributeEnabled', location, { enabled: true }),
  disableVertexAttribArray: (gl, location: number) => updateSlot(gl, 'attributeEnabled', location, { enabled: false }),
  vertexAttribDivisor: (gl, location: number, divisor: number) =>
    updateSlot(gl, 'attributeDivisor', location, { divisor }),
  vertexAttribPointer(gl, at: number, size: number, type: number, normalized: boolean, stride: number, offset: number) {
    setPointer(gl, at, formatOf(size, type, normalized ? 'norm' : 'scaled'), stride, offset);
  },
  vertexAttribIPointer(gl, at: number, size: number, type: number, stride: number, offset: number) {
    setPointer(gl, at, formatOf(size, type, 'int'), stride, offset);
  },
  ...valueCalls('vertexAttrib1f', 1, 'float'),
  ...valueCalls('vertexAttrib2f', 2, 'float'),
  ...valueCalls('vertexAttrib3f', 3, 'float'),
  ...valueCalls('vertexAttrib4f', 4, 'float'),
  ...valueCalls('vertexAttribI4i', 4, 'int'),
  ...valueCalls('vertexAttribI4ui', 4, 'uint'),
};
