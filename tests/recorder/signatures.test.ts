import { expect, test } from 'vitest';
import { GL } from '../../src/container/gl-enums.ts';
import { SIGNATURES } from '../../src/container/signatures.ts';
import { usePage } from './in-page.ts';

const run = usePage();

test("the tables of calls and constants agree with the browser's WebGL 1 and 2", async () => {
  const { members } = await run(`
    const prototypes = [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype];
    const members = prototypes.flatMap((each) => Object.entries(Object.getOwnPropertyDescriptors(each)));
    return { members: members.map(([name, { value }]) => [name, typeof value, value?.length ?? value]) };`);
  const constants = members.filter(([name, type]) => type === 'number' && name in GL);
  expect(constants.length).toBeGreaterThan(800);
  expect(constants.filter(([name, , value]) => GL[name] !== value)).toEqual([]);

  const methods = members.filter(([name, type]) => type === 'function' && !/^(constructor|makeXR)/.test(name));
  // A method's length counts the arguments of its shortest overload, and the table gives uploads their longest.
  const disagrees = ([name, , length]) => {
    const signature = SIGNATURES.get(name);
    const isOverloaded = /[tT]ex(Sub)?Image/.test(name) && signature?.category === 'upload';
    return !signature || (!isOverloaded && signature.parameters.length !== length);
  };
  expect(methods.filter(disagrees)).toEqual([]);
});

test('they agree with every extension that the browser offers', async () => {
  const { members } = await run(`
    const extensions = ['webgl', 'webgl2'].map((api) => kit.context(api))
      .flatMap((gl) => gl.getSupportedExtensions().map((name) => Object.getPrototypeOf(gl.getExtension(name))));
    const members = extensions.flatMap((each) => Object.entries(each));
    return { members: members.map(([name, value]) => [name, typeof value, value.length ?? value]) };`);
  const constants = members.filter(([, type]) => type === 'number');
  const values = new Set(Object.values(GL));
  expect(constants.length).toBeGreaterThan(200);
  expect(constants.filter(([name, , value]) => (name in GL ? GL[name] !== value : !values.has(value)))).toEqual([]);

  // A multi-draw has an offset after each list, which the file has applied.
  const argumentsOf = (name) =>
    SIGNATURES.get(name)?.parameters.reduce((sum, { kind }) => sum + (kind === 'ints' ? 2 : 1), 0);
  const methods = members.filter(([, type]) => type === 'function');
  expect(methods.length).toBeGreaterThan(30);
  // The one argument of these three is optional.
  const lengthOf = (name, length) => (/^(bind|delete|is)VertexArrayOES$/.test(name) ? 1 : length);
  expect(methods.filter(([name, , length]) => argumentsOf(name) !== lengthOf(name, length))).toEqual([]);
});
