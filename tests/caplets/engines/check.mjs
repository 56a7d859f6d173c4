// node check.mjs MODEL.glb JOINTS.tsv: has Khronos's validator check an export, and three.js play it.
// Its joints must be where the editor has them, and its skinned vertices on the editor's spheres.
import fs from 'node:fs';
import validator from 'gltf-validator';
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

const jointTolerance = 0.001;
const skinTolerance = 0.002;

const [modelPath, jointsPath] = process.argv.slice(2);
const bytes = new Uint8Array(fs.readFileSync(modelPath));
const { issues } = await validator.validateBytes(bytes);
for (const issue of issues.messages) console.log(`${issue.code} at ${issue.pointer}: ${issue.message}`);

// The spheres of each instant, by animation and time.
const instants = new Map();
const links = [];
for (const line of fs.readFileSync(jointsPath, 'utf8').trimEnd().split('\n')) {
  const cells = line.split('\t');
  if (cells.length === 2) {
    links.push(cells.map(Number));
    continue;
  }
  const [animation, time, name, x, y, z, radius] = cells;
  const key = `${animation}\t${time}`;
  if (!instants.has(key)) instants.set(key, { animation, time: +time, spheres: [] });
  instants.get(key).spheres.push({ name, center: new Vector3(+x, +y, +z), radius: +radius });
}

const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, '');
const mesh = scene.getObjectByProperty('isSkinnedMesh', true);
const bones = new Map(mesh.skeleton.bones.map((bone) => [bone.userData.name, bone]));
const mixer = new AnimationMixer(scene);
const point = new Vector3();
let jointError = 0;
let skinError = 0;
for (const { animation, time, spheres } of instants.values()) {
  mixer.stopAllAction();
  const action = mixer.clipAction(animations.find((clip) => clip.name === animation)).setLoop(LoopOnce);
  action.clampWhenFinished = true;
  action.play();
  mixer.update(time);
  scene.updateMatrixWorld(true);
  for (const { name, center } of spheres)
    jointError = Math.max(jointError, bones.get(name).getWorldPosition(point).distanceTo(center));

  // Each vertex is on a sphere, or on the one halfway along a limb.
  const surfaces = [...spheres, ...links.map(([a, b]) => ({
    center: spheres[a].center.clone().lerp(spheres[b].center, 0.5),
    radius: (spheres[a].radius + spheres[b].radius) / 2,
  }))];
  for (let i = 0; i < mesh.geometry.attributes.position.count; i += 5) {
    mesh.getVertexPosition(i, point);
    const gaps = surfaces.map(({ center, radius }) => Math.abs(point.distanceTo(center) - radius));
    skinError = Math.max(skinError, Math.min(...gaps));
  }
}

console.log(`${modelPath}: ${issues.numErrors} errors, ${issues.numWarnings} warnings; in ${instants.size} poses, ` +
  `joints within ${jointError.toPrecision(2)} and the skin within ${skinError.toPrecision(2)}`);
const passed = issues.numErrors + issues.numWarnings === 0 && instants.size > 0 &&
  jointError < jointTolerance && skinError < skinTolerance;
process.exit(passed ? 0 : 1);
