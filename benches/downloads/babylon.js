// The least of Babylon.js that draws a fountain.

import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { ParticleSystem } from '@babylonjs/core/Particles/particleSystem.js';
import '@babylonjs/core/Particles/particleSystemComponent.js';
import { Scene } from '@babylonjs/core/scene.js';

export async function draw() {
  const scene = new Scene(new Engine(document.createElement('canvas')));
  scene.activeCamera = new FreeCamera('camera', new Vector3(0, 0, -10), scene);
  const system = new ParticleSystem('drops', 100, scene);
  system.particleTexture = RawTexture.CreateRGBATexture(new Uint8Array([255, 255, 255, 255]), 1, 1, scene);
  system.createConeEmitter();
  system.start();
  while (system.getActiveCount() === 0) {
    scene.render();
    await new Promise(requestAnimationFrame);
  }
}
