// Hands three's names to Drawback, so that the viewer says "Crate colour" rather than "Texture 14".
import * as THREE from 'three';
import { label } from '../../src/recorder/index.ts';

/** What three keeps for a texture, a render target or a material. */
interface Internals {
  readonly __webglTexture?: WebGLTexture;
  readonly __webglColorRenderbuffer?: WebGLRenderbuffer[];
  readonly __webglDepthRenderbuffer?: WebGLRenderbuffer;
  readonly __webglDepthbuffer?: WebGLRenderbuffer;
  readonly uniforms?: Record<string, THREE.IUniform>;
  readonly currentProgram?: THREE.WebGLProgram;
}

/** three keeps this texture to itself, so it is found through its sampler. */
function labelBlendShapes(gl: WebGL2RenderingContext, name: string): void {
  const program = gl.getParameter(gl.CURRENT_PROGRAM);
  const unit = gl.getUniform(program, gl.getUniformLocation(program, 'morphTargetsTexture')!);
  const activeUnit = gl.getParameter(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0 + unit);
  label(gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY), name);
  gl.activeTexture(activeUnit);
}

/** Call it just after a draw, while three still has that draw's objects bound. */
export function labelDraw(renderer: THREE.WebGLRenderer, object: THREE.Object3D, material: THREE.Material): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const internalsOf = (owner: object) => renderer.properties.get(owner) as Internals;
  const labelTexture = (texture: THREE.Texture) => label(internalsOf(texture).__webglTexture, texture.name);
  const { uniforms = {}, currentProgram } = internalsOf(material);
  const name = object.name || 'Full screen';

  // Built-in materials share their programs, so the name of any one of them would mislead.
  label(gl.getParameter(gl.CURRENT_PROGRAM), material instanceof THREE.ShaderMaterial ? material.name : material.type);
  label(gl.getParameter(gl.VERTEX_ARRAY_BINDING), name);
  label(gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING), `${name} indices`);
  const attributes = currentProgram?.getAttributes() as Record<string, { location: number }>;
  for (const [attribute, { location }] of Object.entries(attributes)) {
    if (attribute.startsWith('gl_')) continue;
    label(gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING), `${name} ${attribute}`);
  }

  for (const { value } of Object.values(uniforms))
    if (value instanceof THREE.Texture && value.name) labelTexture(value);
  if (object instanceof THREE.SkinnedMesh)
    labelTexture(Object.assign(object.skeleton.boneTexture!, { name: `${name} bones` }));
  if (object instanceof THREE.Mesh && object.morphTargetInfluences) labelBlendShapes(gl, `${name} blend shapes`);

  const target = renderer.getRenderTarget();
  if (!target) return;
  if (target.depthTexture) {
    target.depthTexture.name = 'Shadow map';
    target.texture.name = 'Shadow map colour';
    labelTexture(target.depthTexture);
  }
  labelTexture(target.texture);
  label(internalsOf(target).__webglColorRenderbuffer?.[0], `${target.texture.name} samples`);
  label(internalsOf(target).__webglDepthRenderbuffer, `${target.texture.name} depth samples`);
  label(internalsOf(target).__webglDepthbuffer, `${target.texture.name} depth`);
}
