import type * as THREE from 'three';
import { marker, popMarker, pushMarker } from '../../src/recorder/index.ts';
import { labelDraw } from './labels.ts';

/** The name of the scene's child that holds an object, if it is in a scene. */
function actorName(object: THREE.Object3D): string | undefined {
  if (!object.parent) return undefined;
  return object.parent.type === 'Scene' ? object.name : actorName(object.parent);
}

/** Puts each draw under its actor's name, or its material's if it has none, and labels what it uses. */
export function markDraws(renderer: THREE.WebGLRenderer): void {
  const draw = renderer.renderBufferDirect.bind(renderer);
  const labelled = new Set<string>();
  renderer.renderBufferDirect = (camera, scene, geometry, material, object, group) => {
    marker(renderer.getContext(), actorName(object) ?? material.name, () =>
      draw(camera, scene, geometry, material, object, group),
    );
    const pairing = `${object.id} ${material.uuid}`;
    if (!labelled.has(pairing)) labelDraw(renderer, object, material);
    labelled.add(pairing);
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
