import { enumName } from '../../../container/gl-enums.ts';
import type { GlContext, Handlers } from '../context.ts';
import { capabilitiesOf } from '../device.ts';
import { OBJECT_KINDS, type ObjectId, type ObjectKind } from '../objects.ts';

/** An app that forgets to pop its markers can open thousands. */
const DEEPEST_MARKERS = 32;

function creator(kind: ObjectKind): [string, (gl: GlContext) => void] {
  const create = ({ call: { result }, capture }: GlContext) => {
    if (typeof result === 'number') capture.objects.create(kind, result);
  };
  return [`create${kind[0].toUpperCase()}${kind.slice(1)}`, create];
}

export const GENERAL_CALLS: Handlers = {
  ...Object.fromEntries(OBJECT_KINDS.map(creator)),

  getExtension(gl, name: string) {
    const { extensions } = gl.capabilities;
    if (gl.call.result && !extensions.includes(name))
      gl.capabilities = capabilitiesOf(gl.device, [...extensions, name]);
  },

  label(gl, id: ObjectId, name: string) {
    const resource = id === null ? undefined : gl.capture.objects.all.get(id)?.resource;
    if (resource) gl.capture.objects.name(resource, name, 'label');
  },
  pushMarker(gl, name: string) {
    gl.openMarkers.push(name);
    gl.markers = gl.openMarkers.slice(0, DEEPEST_MARKERS);
  },
  popMarker(gl) {
    gl.openMarkers.pop();
    gl.markers = gl.openMarkers.slice(0, DEEPEST_MARKERS);
  },

  beginQuery: (gl, target: number) => gl.emit({ kind: 'query', description: `Begin query ${enumName(target)}` }),
  endQuery: (gl, target: number) => gl.emit({ kind: 'query', description: `End query ${enumName(target)}` }),
  queryCounterEXT: (gl) => gl.emit({ kind: 'query', description: 'Timestamp' }),
  fenceSync: (gl) => gl.emit({ kind: 'fence', description: 'Fence' }),
  clientWaitSync: (gl) => gl.emit({ kind: 'fence', description: 'Wait for a fence' }),
  waitSync: (gl) => gl.emit({ kind: 'fence', description: 'Wait for a fence on the GPU' }),
  finish: (gl) => gl.emit({ kind: 'fence', description: 'Finish' }),

  loseContext: (gl) => gl.emit({ kind: 'unsupported', reason: 'The context was lost here.', writes: [] }),
};
