import { suite } from './suite.ts';

const control = suite(
  'control flow',
  [
    'for (int k = 0; k < j.x; k++) r += a * float(k);',
    'for (int k = 0; k < 6; k++) { if (k == j.x) continue; if (k > j.y) break; r[k & 3] += b.x; }',
    'for (int k = 0; k < 200; k++) { if (k == 30 * j.x) break; r.x++; }',
    'for (int k = 0; k < j.x; k++) for (int l = k; l < j.y; l++) { if (l == j.z) break; r.x += 1.0; r.y += r.x; }',
    'int k = i.x; do { r.x += 1.0; if (k == 2) continue; r.y += 1.0; } while (++k < 4);',
    'int k = j.x; while (bool more = k-- > 1) r += vec4(more, k, 0, 0);',
    'for (int k = 0; k < j.x; k++) { float fresh; fresh += a.x; r.x += fresh; }',
    'switch (i.x) { case -1: case 0: r.x = 1.0; case 2: r.y = 1.0; break; default: r.z = 1.0; case 3: r.w = 1.0; }',
    `for (int k = 0; k < 5; k++) { switch (uint(k + j.x)) { case 3u: continue; case 4u: break;
     default: r.x++; } r.y++; }`,
    'switch (j.x) { case 1: if (a.y > 0.0) break; r.x = 1.0; case 2: switch (j.y) { case 1: r.y++; break; } r.z++; }',
    'vec4(firstAbove(a.x), firstAbove(b.x), grade(a.y), grade(b.y))',
    'r = a; leaveEarly(r, b.x > 0.0); r *= 2.0;',
    'r = a; if (a.x > 0.5) discard; r += b;',
    'r = a; for (int k = 0; k < j.x; k++) discardIf(k == j.y); r += b;',
  ],
  {
    shared: `
      float firstAbove(float x) {
        for (int k = 0; k < 4; k++)
          for (int l = 0; l < j.x; l++) if (c[k] + float(l) > x + 2.0) return float(9 * k + l);
        return -1.0;
      }
      float grade(float x) { if (x < -1.0) return 1.0; else if (x < 0.0) { if (c.x > 0.0) return 2.0; } return x; }
      void leaveEarly(inout vec4 v, bool now) { v.x = 1.0; if (now) return; v.y = 2.0; }
      void discardIf(bool now) { if (now) discard; }`,
  },
);

const evaluation = suite(
  'order of evaluation and calls',
  [
    'vec4(next(), next(), next() - next(), counter)',
    'r.x = float(a.x > 0.0 && next() > 0.0); r.y = float(b.x > 0.0 || next() > 9.0); r.z = counter;',
    'r.x = a.x > 0.0 ? next() : b.x > 0.0 ? next() + next() : 0.0; r.y = counter; r.z = float(a.y > 0.0 ^^ b.y > 0.0);',
    'int k = j.x & 1; r[k++] = 5.0; r[k++] += 2.0; r.w = float(k);',
    'float x = a.x, y = (x++, x * 2.0); r.x = x--; r.y = --x; r.zw = vec2(x = y = y + 1.0, 1);',
    'r = a; r.wzyx = r; r.xy.yx += b.zw; r.zxy[j.x % 3] = 7.0;',
    'r = a; swap(r.x, r[j.x % 3 + 1]);',
    'float x = a.x; r.x = changeCopy(x); r.y = x; split(b, r.z, r.w);',
    'vec4(pick(1), pick(1.0), pick(a.xy), pick(pick(pick(2))))',
    'float x = 1.0; { float x = x + a.x; r.x = x; } r.y = x; r.z = initialised;',
  ],
  {
    shared: `
      uniform float start; float counter = 0.0; const float twice = 2.0; float initialised = twice * 3.0;
      float next() { return ++counter + start; }
      void swap(inout float x, inout float y) { float t = x; x = y; y = t; }
      float changeCopy(float x) { return x += 1.0; }
      void split(const in vec4 v, out float low, out float high) { low = v.x; high = v.w; }
      float pick(int); float pick(float x) { return x + 20.0; } float pick(vec2 x) { return x.y; }
      float pick(int x) { return float(x) + 10.0; }`,
  },
);

const aggregates = suite(
  'arrays and structs',
  [
    `float t[6]; for (int k = 0; k < 6; k++) t[k] = a.x * float(k); t[j.x - 1] = 9.0;
     r = vec4(t[j.y - 1], t[0], t[5], t.length());`,
    'vec4(TABLE[j.x % 3], TABLE[1])',
    'vec4(reversed(float[](a.x, a.y, a.z))[j.x % 3], reversed(float[3](b.x, b.y, b.z))[0], 0, 0)',
    `Outer o[2]; o[j.x & 1].inner[j.y % 3].w[j.z & 1] = a.x; o[1].inner[2].v = b.xy;
     r = total(o[0]) + 9.0 * total(o[1]);`,
    'Inner s = make(a), t = make(i.x > 0 ? a : b); r = vec4(s == t, s != t, s.w == t.w, (i.y > 0 ? 1.0 : t.w[1]));',
    'Inner list[3] = Inner[](make(a), make(b), make(c)); list[j.x % 3] = list[j.y % 3]; r = total(Outer(list, 2));',
    'Inner list[2] = Inner[](make(a), make(b)); bump(list[j.x & 1]); r = vec4(list[0].v, list[0].w[1], list[1].w[1]);',
    'vec4(make(a).v[j.x & 1], make(b).w[j.y & 1], (a + b)[j.z & 3], 0)',
    'total(given[j.x & 1]) + vec4(flags[j.y % 3], counts[j.z & 1].y, turns[j.w & 1][j.x % 3].zx)',
    'float t[3] = float[](a.x, a.y, a.z); r = vec4(t[i.x], TABLE[i.y], 0);',
  ],
  {
    shared: `
      struct Inner { vec2 v; float w[2]; }; struct Outer { Inner inner[3]; int n; };
      const vec2 TABLE[] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6));
      uniform Outer given[2]; uniform bool flags[3]; uniform ivec2 counts[2]; uniform mat3 turns[2];
      float[3] reversed(float t[3]) { return float[3](t[2], t[1], t[0]); }
      Inner make(vec4 v) { return Inner(v.xy, float[2](v.z, v.w)); }
      void bump(inout Inner s) { s.v.y++; s.w[1] *= 2.0; }
      vec4 total(Outer o) {
        vec4 sum = vec4(o.n);
        for (int k = 0; k < 3; k++) sum += float(k + 1) * vec4(o.inner[k].v, o.inner[k].w[0], o.inner[k].w[1]);
        return sum;
      }`,
  },
);

const blocks = suite(
  'uniform blocks',
  [
    'vec4(one, three) + vec4(two, list[j.x % 3], last)',
    'vec4(columns * a.xyz, rows * b.xyz)',
    'vec4(columns[j.x % 3], rows[j.y % 3])',
    'vec4(parts[j.x & 1].v, parts[j.y & 1].n[j.z & 1][1]) + parts[1].f',
    'Part copy = parts[j.x & 1]; r = vec4(copy.n[1]) + copy.f;',
    'vec4(many[0].x, many[1].x, many[1].n[j.x & 1]) + vec4(many[0].plain)',
    'vec4(words.i >> 20, words.u >> 20, words.b)',
  ],
  {
    shared: `
      struct Part { vec2 v; mat2 n[2]; float f; };
      layout(std140) uniform Loose {
        float one; vec3 three; float last; vec2 two; float list[3];
        mat3x2 columns; layout(row_major) mat3x2 rows; layout(row_major) Part parts[2];
      };
      layout(std140, row_major) uniform Many { float x; mat2 n; layout(column_major) mat2 plain; } many[2];
      layout(std140) uniform Words { int i; uint u; bvec2 b; } words;`,
  },
);

const HANDED_ON = 'struct Pair { vec2 a; float b; }; # Pair pair; # mat2 turn; # float list[3]; flat # ivec2 ids;';

const varyings = suite('varyings', ['vec4(pair.a, pair.b, list[j.x % 3])', 'vec4(turn * a.xy, ids)'], {
  shared: HANDED_ON.replaceAll('#', 'in'),
  vertex: `${HANDED_ON.replaceAll('#', 'out')}
    void handOn() {
      pair = Pair(corner, 2.0); turn = mat2(corner, 1, -corner.x); ids = ivec2(gl_VertexID, gl_InstanceID - 4);
      for (int k = 0; k < 3; k++) list[(k + gl_VertexID) % 3] = float(k);
    }`,
});

const version100 = suite(
  'version 100',
  [
    'for (int k = 0; k < 3; k++) r += float(k + 1) * texture2D(maps[k], (pixel + 0.3) / 8.0);',
    'look(layers[1]) - read(layers[0].map) + read(maps[2])',
    'for (float x = 0.5; x > -1.0; x -= 0.25) { if (x < a.x) break; r += x; }',
    'dFdx(vec4(pixel * 3.0, pixel * pixel)) + dFdy(pixel.yxyx) * 9.0 + fwidth(pixel.x)',
    'vec4(transpose(mat2(a))) + mod(b, 0.5)',
  ],
  {
    version: 100,
    shared: `
      struct Layer { vec4 tint; sampler2D map; }; uniform Layer layers[2]; uniform sampler2D maps[3];
      vec4 read(sampler2D map) { return texture2D(map, (pixel + 0.3) / 8.0); }
      vec4 look(Layer layer) { return layer.tint * read(layer.map); }
      mat2 transpose(mat2 n) { return mat2(n[0].x, n[1].x, n[0].y, n[1].y); }`,
  },
);

export const LANGUAGE_SUITES = [control, evaluation, aggregates, blocks, varyings, version100];
