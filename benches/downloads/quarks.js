// The least of three.js and three.quarks that draws a fountain.

import { MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { BatchedRenderer, ConeEmitter, ParticleSystem } from 'three.quarks';

export async function draw() {
  const system = new ParticleSystem({ shape: new ConeEmitter(), material: new MeshBasicMaterial() });
  const batches = new BatchedRenderer();
  const scene = new Scene().add(batches, system.emitter);
  batches.addSystem(system);
  while (system.particleNum === 0) batches.update(0.1);
  new WebGLRenderer().render(scene, new PerspectiveCamera());
}
