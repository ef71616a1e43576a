import type * as THREE from 'three';
import { marker, popMarker, pushMarker } from '../../src/recorder/index.ts';
import { labelDraw } from './labels.ts';

/** The name of the scene's child that holds an object, if it is in a scene. */
function actorName(object: THREE.Object3D): string | undefined {
  if (!object.parent) return undefined;
  return object.parent.type === 'Scene' ? object.name : actorName(object.parent);
}

/** A blur uses one material for two steps, and its targets' names tell them apart. */
function effectName(renderer: THREE.WebGLRenderer, material: THREE.Material): string {
  const targetName = renderer.getRenderTarget()?.texture.name;
  return targetName?.startsWith(material.name) ? targetName : material.name;
}

/** Puts each draw under the name of its actor or its full-screen effect, and at the start labels what it uses. */
export function markDraws(renderer: THREE.WebGLRenderer, isStarting: () => boolean): void {
  const draw = renderer.renderBufferDirect.bind(renderer);
  renderer.renderBufferDirect = (camera, scene, geometry, material, object, group) => {
    marker(renderer.getContext(), actorName(object) ?? effectName(renderer, material), () =>
      draw(camera, scene, geometry, material, object, group),
    );
    if (isStarting()) labelDraw(renderer, object, material);
  };
}

/** three draws shadows from inside the frame's first pass. This steps out of that pass's marker meanwhile. */
export function markShadowPass(renderer: THREE.WebGLRenderer, interruptedPass: string): void {
  const gl = renderer.getContext();
  const { shadowMap } = renderer;
  const render = shadowMap.render.bind(shadowMap);
  shadowMap.render = (...parameters) => {
    if (!shadowMap.needsUpdate) return;
    popMarker(gl);
    marker(gl, 'Shadow map', () => render(...parameters));
    pushMarker(gl, interruptedPass);
  };
}
