import * as THREE from 'three';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { marker } from '../../src/recorder/index.ts';
import { markDraws, markShadowPass } from './markers.ts';
import type { Sea } from './sea.ts';

function createBloom(size: THREE.Vector2): UnrealBloomPass {
  const bloom = new UnrealBloomPass(size, 0.17, 0.3, 1.3);
  bloom.materialHighPassFilter.name = bloom.renderTargetBright.texture.name = 'Bloom highlights';
  bloom.separableBlurMaterials.forEach((material, level) => {
    material.name = `Bloom blur 1/${2 << level}`;
    bloom.renderTargetsHorizontal[level].texture.name = `${material.name} across`;
    bloom.renderTargetsVertical[level].texture.name = `${material.name} down`;
  });
  bloom.compositeMaterial.name = 'Bloom sum';
  bloom.blendMaterial.name = 'Bloom over scene';
  return bloom;
}

/** A deliberate fault: state is reset after every draw "to be safe", though nothing ever changes it. */
function addRedundantCalls(scene: THREE.Scene, gl: WebGLRenderingContext): void {
  scene.traverse((object) => {
    object.onAfterRender = () => {
      gl.disable(gl.SCISSOR_TEST);
      gl.depthFunc(gl.LEQUAL);
    };
  });
}

/** Returns the function that draws one frame. */
export function createPipeline(renderer: THREE.WebGLRenderer, scene: THREE.Scene, camera: THREE.Camera, sea: Sea) {
  const gl = renderer.getContext();
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  renderer.toneMappingExposure = 0.8;
  renderer.shadowMap.enabled = true;
  renderer.shadowMap.autoUpdate = false;
  // A deliberate fault: opaque things are drawn in the order they were made, which starts with the sky.
  renderer.setOpaqueSort((a, b) => a.id - b.id);
  addRedundantCalls(scene, gl);
  // three has made all its programs and vertex arrays by the end of the second frame.
  let framesDrawn = 0;
  markDraws(renderer, () => framesDrawn < 2);
  markShadowPass(renderer, 'Reflection');

  const size = renderer.getSize(new THREE.Vector2());
  const target = new THREE.WebGLRenderTarget(size.x, size.y, { type: THREE.HalfFloatType, samples: 4 });
  target.texture.name = 'Scene';
  const bloom = createBloom(size);
  const toneMapping = Object.assign(new OutputPass(), { renderToScreen: true });
  toneMapping.material.name = 'Tone mapping';

  return () => {
    scene.updateMatrixWorld();
    camera.updateMatrixWorld();
    renderer.shadowMap.needsUpdate = true;
    marker(gl, 'Reflection', () => sea.renderReflection(renderer, scene, camera));
    marker(gl, 'Main view', () => {
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
    });
    marker(gl, 'Bloom', () => bloom.render(renderer, target, target, 0, false));
    toneMapping.render(renderer, target, target, 0, false);
    framesDrawn++;
  };
}
