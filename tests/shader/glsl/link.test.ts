import { describe, expect, test } from 'vitest';
import { linkProgram } from '../../../src/shader/glsl/link.ts';
import { printShader } from '../../../src/shader/print.ts';
import { ShaderError } from '../../../src/shader/program.ts';
import { forEachStatement } from '../../../src/shader/walk.ts';
import { errorOf, listing, withFragment, withMain } from '../sources.ts';

const version100 = (fragment) => ({ vertex: 'void main() {}', fragment });

describe('the interface', () => {
  test('uniforms are split as the API names them, and shared between the stages', () => {
    const shared = 'struct Light { vec3 color; sampler2D map; float weights[2]; }; uniform Light lights[2];';
    const program = linkProgram({
      vertex: `${shared} uniform mat3 turn; void main() { gl_Position.xyz = turn * lights[0].color; }`,
      fragment: `${shared} uniform bool on; void main() { if (on) gl_FragColor.x = lights[1].weights[1]; }`,
    });
    expect(program.uniforms.map(({ name, word, arrayLength }) => [name, word, arrayLength])).toEqual([
      ['lights[0].color', 0, undefined],
      ['lights[0].weights', 3, 2],
      ['lights[1].color', 5, undefined],
      ['lights[1].weights', 8, 2],
      ['turn', 10, undefined],
      ['on', 19, undefined],
    ]);
    expect(program.uniformWords).toBe(20);
    expect(program.samplers.map(({ name }) => name)).toEqual(['lights[0].map', 'lights[1].map']);
    expect(printShader(program.code().fragment)).toContain('store gl_FragColor.x, u9');
  });

  test('only what main can reach counts', () => {
    const { uniforms } = linkProgram(
      withFragment(`uniform float called, uncalled, initial; float global = initial;
        float f() { return called; } float g() { return uncalled; } void main() { color.x = f(); }`),
    );
    expect(uniforms.map(({ name }) => name)).toEqual(['called', 'initial']);
  });

  test('a matrix attribute takes a location for each column', () => {
    const { attributes } = linkProgram({
      vertex: `#version 300 es
        layout(location = 3) in mat2x3 m; in uint id; void main() { gl_Position = vec4(m[1], id); }`,
      fragment: '#version 300 es\nvoid main() {}',
    });
    expect(attributes).toEqual([
      { name: 'm', column: 0, type: 'float', components: 3, location: 3 },
      { name: 'm', column: 1, type: 'float', components: 3, location: 4 },
      { name: 'id', column: 0, type: 'uint', components: 1 },
    ]);
  });

  test('blocks follow std140, and each element of an array of them is a block', () => {
    const declaration = `struct S { int d; bvec2 e; };
      layout(std140) uniform B { float a; vec3 b; float c; S f; float h[2]; layout(row_major) mat2x3 i; } b[2];`;
    const { blocks } = linkProgram(withMain('color.x = b[1].a;', declaration));
    expect(blocks.map(({ name, byteLength }) => [name, byteLength])).toEqual([
      ['B[0]', 128],
      ['B[1]', 128],
    ]);
    expect(blocks[0].members.map((m) => [m.name, m.offset, m.arrayStride, m.matrixStride, m.rowMajor])).toEqual([
      ['B.a', 0, 0, 0, false],
      ['B.b', 16, 0, 0, false],
      ['B.c', 28, 0, 0, false],
      ['B.f.d', 32, 0, 0, false],
      ['B.f.e', 40, 0, 0, false],
      ['B.h', 48, 16, 0, false],
      ['B.i', 80, 0, 16, true],
    ]);
  });

  test('colour outputs have their locations, and gl_FragColor is broadcast only with draw buffers on', () => {
    const { colorOutputs } = linkProgram(withMain('ids[1].x = 1u;', 'layout(location = 2) out uvec2 ids[2];'));
    expect(colorOutputs).toEqual([
      { name: 'ids[0]', location: 2, type: 'uint' },
      { name: 'ids[1]', location: 3, type: 'uint' },
    ]);
    const enable = '#extension GL_EXT_draw_buffers : require\n';
    const main = 'void main() { gl_FragColor = vec4(1); }';
    expect(linkProgram(version100(main)).broadcastsColor).toBe(false);
    expect(linkProgram(version100(enable + main)).broadcastsColor).toBe(true);
    const many = version100(`${enable}void main() { gl_FragData[1] = vec4(1); }`);
    expect(linkProgram(many, { constants: { gl_MaxDrawBuffers: 4 } }).colorOutputs).toHaveLength(4);
  });

  test('varyings are scalars with their names and interpolation', () => {
    const { varyings } = linkProgram({
      vertex: '#version 300 es\nout vec2 uv; flat out int id; invariant gl_Position; void main() { id = 1; }',
      fragment: '#version 300 es\ncentroid in vec2 uv; flat in int id; out vec3 c; void main() { c = vec3(uv, id); }',
    }).code();
    expect(varyings).toEqual([
      { name: 'id', type: 'int', interpolation: 'flat', at: 'centre' },
      { name: 'uv.x', type: 'float', interpolation: 'smooth', at: 'centroid' },
      { name: 'uv.y', type: 'float', interpolation: 'smooth', at: 'centroid' },
    ]);
  });
});

test('the IR keeps source lines, variable names and vector groups', () => {
  const source = withFragment(`struct Light { vec2 tint; };
    void main() {
      Light light;
      light.tint = v.xy
        * 2.0;
    }`);
  const statements = [];
  forEachStatement(linkProgram(source).code().fragment.body, (statement) => statements.push(statement));
  const [first, second] = statements.filter(({ op }) => op === 'mul');
  const stores = statements.filter(({ op }) => op === 'store');
  expect([first.line, second.line, second.group]).toEqual([6, 6, first.group]);
  expect(stores.map(({ variable, line }) => `${variable.name}@${line}`)).toEqual(['light.tint.x@5', 'light.tint.y@5']);
  expect(stores[0].group).not.toBe(first.group);
});

test('constant expressions may call built-in functions and size arrays', () => {
  const declarations = `const vec2 k = vec2(pow(2.0, 3.5), sin(1.0)); const int sizes[] = int[](1, int(k.x));
    float table[sizes[1] + sizes.length()];`;
  expect(listing('r = float(table.length());', declarations)).toEqual(['output color 0, 13.0']);
});

test("JavaScript's special names are only names", () => {
  const declarations = `struct toString { float __proto__; }; uniform toString constructor;
    float valueOf(toString hasOwnProperty) { return hasOwnProperty.__proto__; }`;
  expect(listing('r = valueOf(constructor);', declarations)).toEqual(['output color 0, u0']);
});

test('version 100 may use the later names for itself, and has its extensions only once they are enabled', () => {
  const own = 'uniform sampler2D texture; float round(float uint) { return uint; }';
  expect(linkProgram(version100(`${own} void main() { texture2D(texture, vec2(round(1.0))); }`)).samplers).toHaveLength(
    1,
  );
  const main = 'void main() { gl_FragDepthEXT = dFdx(1.0); }';
  const enable = '#extension GL_OES_standard_derivatives : enable\n#extension GL_EXT_frag_depth : enable\n';
  expect(printShader(linkProgram(version100(enable + main)).code().fragment)).toContain('output depth');
  expect(errorOf(version100(enable + main), { extensions: ['EXT_frag_depth'] }).reason).toContain('dFdx');
  expect(errorOf(version100(main)).reason).toContain('gl_FragDepthEXT');
});

test("gl_MaxDrawBuffers is the device's, but 1 in version 100 unless the context has draw buffers on", () => {
  const source = version100('void main() { gl_FragColor.x = float(gl_MaxDrawBuffers); }');
  const text = (extensions) =>
    printShader(linkProgram(source, { extensions, constants: { gl_MaxDrawBuffers: 4 } }).code().fragment);
  expect(text([])).toContain('store gl_FragColor.x, 1.0');
  expect(text(['WEBGL_draw_buffers'])).toContain('store gl_FragColor.x, 4.0');
});

describe('errors', () => {
  test('name the stage and the line', () => {
    const error = errorOf({ vertex: 'void main() {\n\n  gl_Position = 1.0;\n}', fragment: '' });
    expect(error).toBeInstanceOf(ShaderError);
    expect(error.message).toBe('vertex shader, line 3: cannot assign float to vec4');
  });

  test.each([
    ['color = missing;', "'missing' is not declared"],
    ['color = v * 2;', "'*' cannot take vec4 and int"],
    ['color = mat3(1) * v;', "'*' cannot take mat3 and vec4"],
    ['color.xx = v.xy;', 'repeats a component'],
    ['color.xg;', "no member 'xg'"],
    ['v.x = 1.0;', "'v' is read-only"],
    ['color = vec4(v.xy, 1);', 'cannot construct vec4 from (vec2, int)'],
    ['color = mix(v, v);', 'there is no function mix(vec4, vec4)'],
    ['modf(1.0, 2.0);', 'cannot be assigned'],
    ['color[4];', 'out of range'],
    ['float a[int(v.x)];', 'must be a constant expression'],
    ['float a; int a;', 'already declared'],
    ['if (1) {}', 'must be a bool'],
    ['continue;', 'not allowed here'],
    ['switch (1) { case 1: case 1: break; }', 'two labels'],
    ['return 1;', 'returns void, not int'],
    ['color = v', "expected ';' but found '}'"],
    ['int a = 4294967296;', 'does not fit'],
    ['color.x = 1.0.0;', 'not a number'],
  ])('%s', (body, reason) => {
    expect(errorOf(withMain(body))).toMatchObject({
      stage: 'fragment',
      line: 2,
      reason: expect.stringContaining(reason),
    });
  });

  test.each([
    ['void f(); void g() { f(); } void f() { g(); } void main() { f(); }', 'recursive'],
    ['void f(); void main() { f(); }', 'never defined'],
    ['in vec2 uv; void main() { color.xy = uv; }', "the vertex shader does not declare 'uv'"],
    ['in int id; void main() {}', 'cannot be interpolated'],
    ['out vec4 other; void main() { color = other; }', 'both at location 0'],
    ['', "no function 'main'"],
  ])('%s', (text, reason) => expect(errorOf(withFragment(text)).reason).toContain(reason));

  test('the stages must agree', () => {
    const vertex = 'uniform vec2 u; varying vec2 w; void main() { w = u; }';
    expect(errorOf({ vertex, fragment: 'uniform vec3 u; void main() { u; }' }).reason).toContain('another type');
    expect(errorOf({ vertex, fragment: 'varying vec3 w; void main() { w; }' }).reason).toContain('is vec2');
    expect(errorOf({ vertex, fragment: '#version 300 es\nvoid main() {}' }).reason).toContain('another #version');
  });
});
