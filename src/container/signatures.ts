export const OBJECT_KINDS = [
  'buffer',
  'framebuffer',
  'program',
  'query',
  'renderbuffer',
  'sampler',
  'shader',
  'sync',
  'texture',
  'transformFeedback',
  'vertexArray',
  'location',
] as const;

export type ObjectKind = (typeof OBJECT_KINDS)[number];

export type ValueKind =
  | ObjectKind
  | 'object' // of any kind
  | 'int'
  | 'uint'
  | 'size' // a byte offset or length
  | 'float'
  | 'bool'
  | 'string'
  | 'strings'
  | 'enum'
  | 'enums' // Uint32Array
  | 'mode' // an enum in which 0 is POINTS
  | 'factor' // an enum in which 0 is ZERO
  | 'mask' // colour, depth and stencil bits
  | 'param' // an enum or a number, by the argument before it
  | 'floats' // Float32Array
  | 'ints' // Int32Array
  | 'uints' // Uint32Array
  | 'data' // Bytes, a number (a size, or an offset into a bound pixel buffer), an Image, or null
  | 'image' // an Image, or null when it could not be read
  | 'any';

export type CallCategory =
  | 'state' // fixed-function state and bindings
  | 'uniform'
  | 'object' // makes, deletes or defines an object
  | 'upload'
  | 'draw'
  | 'clear'
  | 'copy'
  | 'readback'
  | 'sync' // queries, fences and flushes
  | 'get' // asks, and changes nothing
  | 'pseudo'; // written by the recorder; no part of WebGL

export interface Signature {
  readonly name: string;
  /** The WebGL 2 call that means the same, such as `bindVertexArray` for `bindVertexArrayOES`; otherwise `name`. */
  readonly core: string;
  readonly category: CallCategory;
  readonly parameters: readonly { readonly name: string; readonly kind: ValueKind }[];
  readonly result: ValueKind | undefined;
}

const RECT = 'x y width height';
const BOX = 'xoffset yoffset zoffset width height depth';
const COLOR = 'red:float green:float blue:float alpha:float';
const MASK = 'red:bool green:bool blue:bool alpha:bool';
const FACTORS = 'srcRGB:factor dstRGB:factor srcAlpha:factor dstAlpha:factor';
const STENCIL_OPS = 'fail:factor zfail:factor zpass:factor';
const PIXELS = 'format type pixels:data';
const SIZES = [1, 2, 3, 4];
const MATRICES = ['2', '3', '4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3'];
const SCALARS = Object.entries({ f: 'float', i: 'int', ui: 'uint' });

function components(size: number, kind: string): string {
  return Array.from('xyzw'.slice(0, size), (name) => `${name}:${kind}`).join(' ');
}

function lifeCycle(kind: ObjectKind, suffix = ''): string[] {
  const name = kind[0].toUpperCase() + kind.slice(1) + suffix;
  return [`create${name}() ${kind}`, `delete${name}(${kind})`];
}

/*
 * `name(parameter:kind ...) result`. A parameter with no kind is an object if it is named after one, an enum if it is
 * in ENUM_PARAMETERS, and otherwise an int. `name/SUFFIX` also declares an extension's name for the same call.
 */
const ENUM_PARAMETERS = /^(target|textarget|pname|cap|format|internalformat|type|attachment|face|func|usage)$/;

const DECLARATIONS: Record<CallCategory, string[]> = {
  state: [
    'activeTexture(texture:enum)',
    'bindBuffer(target buffer)',
    'bindBufferBase(target index:uint buffer)',
    'bindBufferRange(target index:uint buffer offset:size size:size)',
    'bindFramebuffer(target framebuffer)',
    'bindRenderbuffer(target renderbuffer)',
    'bindSampler(unit:uint sampler)',
    'bindTexture(target texture)',
    'bindTransformFeedback(target transformFeedback)',
    'bindVertexArray/OES(vertexArray)',
    'useProgram(program)',
    `blendColor(${COLOR})`,
    'blendEquation(mode:enum)',
    'blendEquationSeparate(modeRGB:enum modeAlpha:enum)',
    'blendFunc(sfactor:factor dfactor:factor)',
    `blendFuncSeparate(${FACTORS})`,
    `clearColor(${COLOR})`,
    'clearDepth(depth:float)',
    'clearStencil(s)',
    `colorMask(${MASK})`,
    'cullFace(mode:enum)',
    'depthFunc(func)',
    'depthMask(flag:bool)',
    'depthRange(zNear:float zFar:float)',
    'disable(cap)',
    'enable(cap)',
    'frontFace(mode:enum)',
    'hint(target mode:enum)',
    'lineWidth(width:float)',
    'pixelStorei(pname param:param)',
    'polygonOffset(factor:float units:float)',
    'sampleCoverage(value:float invert:bool)',
    `scissor(${RECT})`,
    `viewport(${RECT})`,
    'stencilFunc(func ref mask:uint)',
    'stencilFuncSeparate(face func ref mask:uint)',
    'stencilMask(mask:uint)',
    'stencilMaskSeparate(face mask:uint)',
    `stencilOp(${STENCIL_OPS})`,
    `stencilOpSeparate(face ${STENCIL_OPS})`,
    'drawBuffers/WEBGL(buffers:enums)',
    'readBuffer(src:enum)',
    'framebufferRenderbuffer(target attachment renderbuffertarget:enum renderbuffer)',
    'framebufferTexture2D(target attachment textarget texture level)',
    'framebufferTextureLayer(target attachment texture level layer)',
    'texParameterf(target pname param:param)',
    'texParameteri(target pname param:param)',
    'samplerParameterf(sampler pname param:param)',
    'samplerParameteri(sampler pname param:param)',
    'enableVertexAttribArray(index:uint)',
    'disableVertexAttribArray(index:uint)',
    'vertexAttribPointer(index:uint size type normalized:bool stride offset:size)',
    'vertexAttribIPointer(index:uint size type stride offset:size)',
    'vertexAttribDivisor/ANGLE(index:uint divisor:uint)',
    ...SIZES.map((size) => `vertexAttrib${size}f(index:uint ${components(size, 'float')})`),
    ...SIZES.map((size) => `vertexAttrib${size}fv(index:uint values:floats)`),
    `vertexAttribI4i(index:uint ${components(4, 'int')})`,
    `vertexAttribI4ui(index:uint ${components(4, 'uint')})`,
    'vertexAttribI4iv(index:uint values:ints)',
    'vertexAttribI4uiv(index:uint values:uints)',
    'uniformBlockBinding(program blockIndex:uint binding:uint)',
    'beginTransformFeedback(primitiveMode:mode)',
    'endTransformFeedback()',
    'pauseTransformFeedback()',
    'resumeTransformFeedback()',
    'enableiOES(cap index:uint)',
    'disableiOES(cap index:uint)',
    'blendEquationiOES(index:uint mode:enum)',
    'blendEquationSeparateiOES(index:uint modeRGB:enum modeAlpha:enum)',
    'blendFunciOES(index:uint src:factor dst:factor)',
    `blendFuncSeparateiOES(index:uint ${FACTORS})`,
    `colorMaskiOES(index:uint ${MASK})`,
    'clipControlEXT(origin:enum depth:enum)',
    'polygonModeWEBGL(face mode:enum)',
    'polygonOffsetClampEXT(factor:float units:float clamp:float)',
    'provokingVertexWEBGL(mode:enum)',
    'framebufferTextureMultiviewOVR(target attachment texture level baseViewIndex numViews)',
    'framebufferTexture2DMultisampleEXT(target attachment textarget texture level samples)',
  ],
  uniform: [
    ...SIZES.flatMap((size) =>
      SCALARS.flatMap(([suffix, kind]) => [
        `uniform${size}${suffix}(location ${components(size, kind)})`,
        `uniform${size}${suffix}v(location values:${kind}s)`,
      ]),
    ),
    ...MATRICES.map((shape) => `uniformMatrix${shape}fv(location transpose:bool values:floats)`),
  ],
  object: [
    ...(['buffer', 'framebuffer', 'program', 'renderbuffer', 'sampler', 'texture'] as const).flatMap((kind) =>
      lifeCycle(kind),
    ),
    ...lifeCycle('transformFeedback'),
    ...lifeCycle('query', '/EXT'),
    ...lifeCycle('vertexArray', '/OES'),
    'createShader(type) shader',
    'deleteShader(shader)',
    'deleteSync(sync)',
    'shaderSource(shader source:string)',
    'compileShader(shader)',
    'attachShader(program shader)',
    'detachShader(program shader)',
    'bindAttribLocation(program index:uint name:string)',
    'transformFeedbackVaryings(program varyings:strings bufferMode:enum)',
    'linkProgram(program)',
    'validateProgram(program)',
    'getUniformLocation(program name:string) location',
    'getExtension(name:string) bool',
    'renderbufferStorage(target internalformat width height)',
    'renderbufferStorageMultisample/EXT(target samples internalformat width height)',
    'texStorage2D(target levels internalformat width height)',
    'texStorage3D(target levels internalformat width height depth)',
    'drawingBufferStorage(internalformat width height)',
    'loseContext()',
    'restoreContext()',
  ],
  upload: [
    'bufferData(target data:data usage)',
    'bufferSubData(target offset:size data:data)',
    `texImage2D(target level internalformat width height border ${PIXELS})`,
    `texImage3D(target level internalformat width height depth border ${PIXELS})`,
    `texSubImage2D(target level xoffset yoffset width height ${PIXELS})`,
    `texSubImage3D(target level ${BOX} ${PIXELS})`,
    'compressedTexImage2D(target level internalformat width height border imageSize data:data)',
    'compressedTexImage3D(target level internalformat width height depth border imageSize data:data)',
    'compressedTexSubImage2D(target level xoffset yoffset width height format imageSize data:data)',
    `compressedTexSubImage3D(target level ${BOX} format imageSize data:data)`,
  ],
  draw: [
    'drawArrays(mode:mode first count)',
    'drawElements(mode:mode count type offset:size)',
    'drawArraysInstanced/ANGLE(mode:mode first count instanceCount)',
    'drawElementsInstanced/ANGLE(mode:mode count type offset:size instanceCount)',
    'drawRangeElements(mode:mode start:uint end:uint count type offset:size)',
    'multiDrawArraysWEBGL(mode:mode firsts:ints counts:ints drawCount)',
    'multiDrawElementsWEBGL(mode:mode counts:ints type offsets:ints drawCount)',
    'multiDrawArraysInstancedWEBGL(mode:mode firsts:ints counts:ints instanceCounts:ints drawCount)',
    'multiDrawElementsInstancedWEBGL(mode:mode counts:ints type offsets:ints instanceCounts:ints drawCount)',
    'drawArraysInstancedBaseInstanceWEBGL(mode:mode first count instanceCount baseInstance:uint)',
    'drawElementsInstancedBaseVertexBaseInstanceWEBGL(' +
      'mode:mode count type offset:size instanceCount baseVertex baseInstance:uint)',
  ],
  clear: [
    'clear(mask:mask)',
    'clearBufferfv(buffer:enum drawbuffer values:floats)',
    'clearBufferiv(buffer:enum drawbuffer values:ints)',
    'clearBufferuiv(buffer:enum drawbuffer values:uints)',
    'clearBufferfi(buffer:enum drawbuffer depth:float stencil)',
    'invalidateFramebuffer(target attachments:enums)',
    `invalidateSubFramebuffer(target attachments:enums ${RECT})`,
  ],
  copy: [
    'blitFramebuffer(srcX0 srcY0 srcX1 srcY1 dstX0 dstY0 dstX1 dstY1 mask:mask filter:enum)',
    'copyBufferSubData(readTarget:enum writeTarget:enum readOffset:size writeOffset:size size:size)',
    `copyTexImage2D(target level internalformat ${RECT} border)`,
    `copyTexSubImage2D(target level xoffset yoffset ${RECT})`,
    `copyTexSubImage3D(target level xoffset yoffset zoffset ${RECT})`,
    'generateMipmap(target)',
  ],
  readback: [
    `readPixels(${RECT} format type offset:data) image`,
    'getBufferSubData(target offset:size byteLength:size) data',
  ],
  sync: [
    'flush()',
    'finish()',
    'beginQuery/EXT(target query)',
    'endQuery/EXT(target)',
    'queryCounterEXT(query target)',
    'fenceSync(condition:enum flags:uint) sync',
    'clientWaitSync(sync flags:uint timeout:size) enum',
    'waitSync(sync flags:uint timeout:size)',
  ],
  get: [
    'checkFramebufferStatus(target) enum',
    'getActiveAttrib(program index:uint) any',
    'getActiveUniform(program index:uint) any',
    'getActiveUniformBlockName(program blockIndex:uint) any',
    'getActiveUniformBlockParameter(program blockIndex:uint pname) any',
    'getActiveUniforms(program indices:uints pname) any',
    'getAttachedShaders(program) any',
    'getAttribLocation(program name:string) int',
    'getBufferParameter(target pname) any',
    'getContextAttributes() any',
    'getError() enum',
    'getFragDataLocation(program name:string) int',
    'getFramebufferAttachmentParameter(target attachment pname) any',
    'getIndexedParameter(target index:uint) any',
    'getInternalformatParameter(target internalformat pname) any',
    'getParameter(pname) any',
    'getProgramInfoLog(program) any',
    'getProgramParameter(program pname) any',
    'getQuery/EXT(target pname) any',
    'getQueryParameter(query pname) any',
    'getQueryObjectEXT(query pname) any',
    'getRenderbufferParameter(target pname) any',
    'getSamplerParameter(sampler pname) any',
    'getShaderInfoLog(shader) any',
    'getShaderParameter(shader pname) any',
    'getShaderPrecisionFormat(type precision:enum) any',
    'getShaderSource(shader) any',
    'getSupportedExtensions() any',
    'getSupportedProfiles() any',
    'getSyncParameter(sync pname) any',
    'getTexParameter(target pname) any',
    'getTransformFeedbackVarying(program index:uint) any',
    'getTranslatedShaderSource(shader) any',
    'getUniform(program location) any',
    'getUniformBlockIndex(program name:string) uint',
    'getUniformIndices(program names:strings) any',
    'getVertexAttrib(index:uint pname) any',
    'getVertexAttribOffset(index:uint pname) size',
    'isBuffer(buffer) bool',
    'isContextLost() bool',
    'isEnabled(cap) bool',
    'isFramebuffer(framebuffer) bool',
    'isProgram(program) bool',
    'isQuery/EXT(query) bool',
    'isRenderbuffer(renderbuffer) bool',
    'isSampler(sampler) bool',
    'isShader(shader) bool',
    'isSync(sync) bool',
    'isTexture(texture) bool',
    'isTransformFeedback(transformFeedback) bool',
    'isVertexArray/OES(vertexArray) bool',
  ],
  pseudo: [
    'linkedProgram(program vertexSource:string fragmentSource:string linked:bool log:string ' +
      'attributeNames:strings attributeLocations:ints blockNames:strings varyings:strings bufferMode:enum)',
    'bufferContent(buffer data:data)',
    'textureContent(texture target level image:image)',
    'renderbufferContent(renderbuffer image:image)',
    'canvasContent(image:image)',
    'canvasDepthStencilContent(image:image)',
    'feedbackPosition(vertices:size)',
    'resizeCanvas(width height)',
    'resetCanvas()',
    'present(image:image)',
    'endFrame()',
    'pushMarker(name:string)',
    'popMarker()',
    'label(object name:string)',
    'textureSource(texture url:string)',
  ],
};

function parseParameter(text: string): Signature['parameters'][number] {
  const [name, kind] = text.split(':');
  if (kind) return { name, kind: kind as ValueKind };
  if (name === 'object' || isObjectKind(name)) return { name, kind: name };
  return { name, kind: ENUM_PARAMETERS.test(name) ? 'enum' : 'int' };
}

function parseDeclaration(text: string, category: CallCategory): Signature[] {
  const [names, list, result] = text.split(/[()] ?/);
  const [core, suffix] = names.split('/');
  const parameters = list === '' ? [] : list.split(' ').map(parseParameter);
  return (suffix ? [core, core + suffix] : [core]).map((name) => ({
    name,
    core,
    category,
    parameters,
    result: (result || undefined) as ValueKind | undefined,
  }));
}

export function isObjectKind(kind: string): kind is ObjectKind {
  return (OBJECT_KINDS as readonly string[]).includes(kind);
}

/** Every call that a file can hold, by name. */
export const SIGNATURES: ReadonlyMap<string, Signature> = new Map(
  Object.entries(DECLARATIONS)
    .flatMap(([category, texts]) => texts.flatMap((text) => parseDeclaration(text, category as CallCategory)))
    .map((signature) => [signature.name, signature]),
);
