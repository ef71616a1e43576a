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
