import { isBytes, isImage, type Call, type Value } from '../../container/calls.ts';
import { corrupt } from '../../container/capture-error.ts';
import { SIGNATURES, type ValueKind } from '../../container/signatures.ts';

function fits(value: Value, kind: ValueKind): boolean {
  switch (kind) {
    case 'any':
      return true;
    case 'float':
    case 'param':
      return typeof value === 'number';
    case 'int':
      return typeof value === 'number' && (value | 0) === value;
    case 'uint':
      return typeof value === 'number' && value >>> 0 === value;
    case 'enum':
    case 'mode':
    case 'factor':
    case 'mask':
    case 'size':
      return Number.isInteger(value);
    case 'bool':
      return typeof value === 'boolean';
    case 'string':
      return typeof value === 'string';
    case 'strings':
      return Array.isArray(value) && value.every((item) => typeof item === 'string');
    case 'floats':
      return value instanceof Float32Array;
    case 'ints':
      return value instanceof Int32Array;
    case 'uints':
    case 'enums':
      return value instanceof Uint32Array;
    case 'image':
      return value === null || isImage(value);
    case 'data':
      return value === null || Number.isInteger(value) || isBytes(value) || isImage(value);
    default:
      return value === null || Number.isInteger(value);
  }
}

/** The state machine trusts a call to have the form of its signature, and a file is not to be trusted. */
export function checkArguments({ name, args }: Call): void {
  const parameters = SIGNATURES.get(name)?.parameters;
  if (!parameters) return;
  if (args.length !== parameters.length) throw corrupt(`a call of ${name} has ${args.length} arguments`);
  for (let i = 0; i < args.length; i++) {
    if (!fits(args[i], parameters[i].kind)) throw corrupt(`a call of ${name} has a bad ${parameters[i].name}`);
  }
}
