import type { NumberArray } from '../../../container/calls.ts';
import { corrupt } from '../../../container/capture-error.ts';
import { GL } from '../../../container/gl-enums.ts';
import type { GlContext, Handlers } from '../context.ts';
import { Rejection, required } from '../errors.ts';
import { stateKey } from '../keys.ts';
import type { ObjectId } from '../objects.ts';
import { Executable, nameInSource, splitElement, type GlProgram } from '../program.ts';

function programOf(gl: GlContext, id: ObjectId): GlProgram {
  return required(gl.capture.objects.find('program', id), 'it names no program');
}

/** `size` is the number of words in one element. */
function setUniform(gl: GlContext, id: ObjectId, size: number, values: NumberArray): void {
  if (id === null) return gl.sets(stateKey('none'), false);
  const location = gl.capture.locations.get(id);
  if (!location) throw corrupt(`there is no uniform location with the number ${id}`);
  const { slot, executable, element } = location;
  if (!slot || executable !== gl.program?.executable) throw new Rejection('its location is not in the current program');
  const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
  gl.sets(slot.key, slot.write(words, element * size, values instanceof Float32Array));
}

function transposed(values: Float32Array, columns: number, rows: number): Float32Array {
  return values.map((_, i) => {
    const within = i % (columns * rows);
    return values[i - within + (within % rows) * columns + Math.floor(within / rows)];
  });
}

function uniformCalls(): Handlers {
  const calls: Handlers = {};
  for (const size of [1, 2, 3, 4]) {
    for (const [suffix, Values] of Object.entries({ f: Float32Array, i: Int32Array, ui: Uint32Array })) {
      const name = `uniform${size}${suffix}`;
      calls[name] = (gl, id: ObjectId, ...values: number[]) => setUniform(gl, id, size, new Values(values));
      calls[`${name}v`] = (gl, id: ObjectId, values: NumberArray) => setUniform(gl, id, size, values);
    }
  }
  for (const columns of [2, 3, 4]) {
    for (const rows of [2, 3, 4]) {
      const name = `uniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`;
      calls[name] = (gl, id: ObjectId, transpose: boolean, values: Float32Array) =>
        setUniform(gl, id, columns * rows, transpose ? transposed(values, columns, rows) : values);
    }
  }
  return calls;
}

export const PROGRAM_CALLS: Handlers = {
  linkedProgram(
    gl,
    id: ObjectId,
    vertex: string,
    fragment: string,
    linked: boolean,
    log: string,
    attributeNames: string[],
    locations: Int32Array,
    blockNames: string[],
    varyings: string[],
    bufferMode: number,
  ) {
    const program = programOf(gl, id);
    if (!linked && gl.program === program && program.executable?.report.linked) return;
    const { resource } = program;
    const source = { vertex, fragment };
    const attributeLocations = new Map(attributeNames.map((name, i) => [name, locations[i]]));
    const isSeparate = bufferMode === GL.SEPARATE_ATTRIBS || varyings.length === 0;
    const feedback = isSeparate ? varyings.map((name) => [name]) : [varyings];
    const report = { source, linked, log, attributeLocations, blockNames, feedback, capabilities: gl.capabilities };
    const { keys, objects } = gl.capture;
    program.executable = new Executable(resource, report, (name) => keys.of('uniform', name, resource.id));
    objects.name(resource, nameInSource(source) ?? '', 'source');
  },

  useProgram(gl, id: ObjectId) {
    const program = gl.capture.objects.find('program', id);
    gl.sets(stateKey('program'), program !== gl.program);
    gl.program = program;
  },

  getUniformLocation(gl, id: ObjectId, text: string) {
    const { executable } = programOf(gl, id);
    const { name, element } = splitElement(text);
    const location = { name: text, executable, slot: executable?.slot(name), element };
    if (typeof gl.call.result === 'number') gl.capture.locations.set(gl.call.result, location);
  },

  uniformBlockBinding(gl, id: ObjectId, index: number, slot: number) {
    const { resource, report, blockBindings } = required(programOf(gl, id).executable, 'its program is not linked');
    const name = required(report.blockNames[index], 'there is no such block');
    gl.sets(gl.capture.keys.of('blockBinding', name, resource.id), (blockBindings.get(name) ?? 0) !== slot);
    blockBindings.set(name, slot);
  },

  ...uniformCalls(),
};
