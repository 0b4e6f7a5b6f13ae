// The editor's systems: they keep the mesh, the path and the agent in step with what the user does.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import {
  addAgent,
  type CrowdWorld,
  findPath,
  type Path,
  type Point,
  setCosts,
  setGoal,
  setNavMesh,
  withCrowd,
} from 'bitnav';
import { createChangeCheck } from '../shared/changes.js';
import { type Editor, lengthStep, radiusOf, rebuild } from './editor.js';

export interface EditorWorld extends CrowdWorld {
  readonly editor: Editor;
  readonly switches: { liveBuild: boolean; visibility: boolean; cells: boolean; follower: boolean };
  pointer: Point | null;
  path: Path | null;
  /** The agent that follows the pointer. */
  follower: number | null;
}

/** In the editor's length steps. An agent needs a radius, even where the path has none. */
const MIN_FOLLOWER_RADIUS = 4;
const FOLLOWER_SPEED = 220;

export function createEditorWorld(editor: Editor): EditorWorld {
  const switches = { liveBuild: false, visibility: true, cells: false, follower: false };
  const game = createWorld({ editor, switches, pointer: null, path: null, follower: null });
  return withCrowd(game, editor.mesh, { capacity: 2 });
}

export function meshSystem(world: EditorWorld): EditorWorld {
  const { editor } = world;
  if (world.switches.liveBuild && editor.built !== editor.drawing) rebuild(editor);
  setNavMesh(world, editor.mesh);
  return world;
}

export function createPathSystem(): (world: EditorWorld) => EditorWorld {
  const hasChanged = createChangeCheck();
  return (world) => {
    const { mesh, source, goal, optimal, costs } = world.editor;
    const radius = radiusOf(world.editor);
    if (hasChanged(mesh, source, goal, radius, optimal, costs)) {
      world.path = findPath(mesh, source, goal, { radius, optimal, costs });
    }
    return world;
  };
}

export function followerSystem(world: EditorWorld): EditorWorld {
  const { editor, switches } = world;
  if (!switches.follower) return dismissFollower(world);
  const radius = Math.max(radiusOf(editor), MIN_FOLLOWER_RADIUS * lengthStep(editor));
  const maxSpeed = FOLLOWER_SPEED * lengthStep(editor);
  if (world.follower === null) {
    world.follower = addEntity(world);
    addAgent(world, world.follower, { ...editor.source, radius, maxSpeed });
  }
  const { Radius, MaxSpeed } = world.crowd.components;
  Radius.value[world.follower] = radius;
  MaxSpeed.value[world.follower] = maxSpeed;
  setCosts(world, world.follower, editor.costs);
  setGoal(world, world.follower, world.pointer ?? editor.goal);
  return world;
}

/** While its switch is on, it starts again from the source. */
export function dismissFollower(world: EditorWorld): EditorWorld {
  if (world.follower !== null) removeEntity(world, world.follower);
  world.follower = null;
  return world;
}
