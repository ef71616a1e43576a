import * as THREE from 'three';
import { createBoats } from './boats.ts';
import { createCargo } from './cargo.ts';
import { createCoast } from './coast.ts';
import { createFireflies } from './fireflies.ts';
import { createGulls } from './gulls.ts';
import { createLanterns } from './lanterns.ts';
import { createLighthouse } from './lighthouse.ts';
import type { Actor } from './parts.ts';
import { createPier } from './pier.ts';
import { createPipeline } from './pipeline.ts';
import { createSailor } from './sailor/sailor.ts';
import { createSea } from './sea.ts';
import { createSky, createSkyLight, haze } from './sky.ts';

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas')!, depth: false });
renderer.setSize(1280, 720);

const camera = new THREE.PerspectiveCamera(42, 1280 / 720, 0.5, 1500);
camera.position.set(-0.9, 3.3, 11.8);
camera.lookAt(2.2, 2.4, -20);

const sky = createSky();
const sea = createSea();
const actors: Record<string, Actor> = {
  Sky: sky,
  Sea: sea,
  Coast: createCoast(),
  Lighthouse: createLighthouse(),
  Boats: createBoats(),
  Gulls: createGulls(),
  Pier: createPier(),
  Lanterns: createLanterns(),
  Cargo: createCargo(),
  Sailor: createSailor(),
  Fireflies: createFireflies(),
};

const scene = new THREE.Scene();
for (const [name, { root }] of Object.entries(actors)) scene.add(Object.assign(root, { name }));
scene.fog = new THREE.FogExp2(haze, 0.004);
scene.environmentIntensity = 0.6;
scene.environment = createSkyLight(renderer);

const render = createPipeline(renderer, scene, camera, sea);

// The clock counts frames, not real time, so that a given frame is the same on any machine.
let frame = 0;
renderer.setAnimationLoop(() => {
  for (const actor of Object.values(actors)) actor.animate?.(4 + frame / 60);
  render();
  document.body.dataset.framesDrawn = String(++frame);
});
