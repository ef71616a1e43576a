import * as THREE from 'three';
import { textures } from './textures.ts';

export function surface(name: string, parameters: THREE.MeshStandardMaterialParameters): THREE.MeshStandardMaterial {
  return new THREE.MeshStandardMaterial({ name, roughness: 0.8, ...parameters });
}

/** Brighter than white, so that it blooms. */
export function glow(name: string, color: THREE.ColorRepresentation, strength: number): THREE.MeshBasicMaterial {
  return new THREE.MeshBasicMaterial({ name, color: new THREE.Color(color).multiplyScalar(strength), fog: false });
}

const wood = { map: textures.plank, normalMap: textures.plankNormal, roughnessMap: textures.plankRoughness };

export const materials = {
  deck: surface('Deck planks', { ...wood, roughness: 0.95 }),
  timber: surface('Tarred timber', { ...wood, color: 0x9a8878, roughness: 1 }),
  iron: surface('Wrought iron', { color: 0x2a2c36, metalness: 0.7, roughness: 0.45 }),
  rope: surface('Hemp rope', { color: 0xc2a070 }),
  whitePaint: surface('White paint', { color: 0xf2ece0, roughness: 0.5 }),
  redPaint: surface('Red paint', { color: 0xc93226, roughness: 0.45 }),
  rock: surface('Rock', { color: 0x6b6474, flatShading: true }),
  flame: glow('Lantern flame', 0xff9a38, 6),
};
