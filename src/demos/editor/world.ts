// The editor's systems: they keep the mesh, the path and the agent in step with what the user does.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import {
  addAgent,
  type CrowdWorld,
  createDistanceField,
  findPath,
  type Path,
  type Point,
  setCosts,
  setGoal,
  setNavMesh,
  withCrowd,
} from 'bitnav';
import type { DebugView } from 'bitnav/pixi';
import { createChangeCheck } from '../shared/changes.js';
import type { Editor } from './editor.js';
import { rebuild } from './map.js';
import { lengthStep } from './route.js';

export interface EditorWorld extends CrowdWorld {
  readonly editor: Editor;
  readonly switches: { liveBuild: boolean; visibility: boolean; cells: boolean; field: boolean; follower: boolean };
  pointer: Point | null;
  path: Path | null;
  /** The agent that follows the pointer. */
  follower: number | null;
}

/** In the editor's length steps. An agent needs a radius, even where the path has none. */
const MIN_FOLLOWER_RADIUS = 4;
const FOLLOWER_SPEED = 220;

export function createEditorWorld(editor: Editor): EditorWorld {
  const switches = { liveBuild: false, visibility: true, cells: false, field: false, follower: false };
  const game = createWorld({ editor, switches, pointer: null, path: null, follower: null });
  return withCrowd(game, editor.map.mesh, { capacity: 2 });
}

export function meshSystem(world: EditorWorld): EditorWorld {
  const { map } = world.editor;
  if (world.switches.liveBuild) rebuild(map);
  setNavMesh(world, map.mesh);
  return world;
}

export function createPathSystem(): (world: EditorWorld) => EditorWorld {
  const hasChanged = createChangeCheck();
  return (world) => {
    const { mesh, route } = world.editor.map;
    const { source, goal, ...options } = route;
    if (hasChanged(mesh, route)) world.path = findPath(mesh, source, goal, options);
    return world;
  };
}

/** Hands the debug view the way to the goal from everywhere. */
export function createFieldSystem(view: DebugView): (world: EditorWorld) => EditorWorld {
  const hasChanged = createChangeCheck();
  return (world) => {
    const { mesh, route } = world.editor.map;
    const { goal, radius, costs } = route;
    const { field: isShown } = world.switches;
    if (hasChanged(mesh, goal, radius, costs, isShown)) {
      view.field = isShown ? createDistanceField(mesh, [goal], { radius, costs }) : null;
    }
    return world;
  };
}

export function followerSystem(world: EditorWorld): EditorWorld {
  if (!world.switches.follower) return dismissFollower(world);
  const { mesh, route } = world.editor.map;
  const radius = Math.max(route.radius, MIN_FOLLOWER_RADIUS * lengthStep(mesh.bounds));
  const maxSpeed = FOLLOWER_SPEED * lengthStep(mesh.bounds);
  if (world.follower === null) {
    world.follower = addEntity(world);
    addAgent(world, world.follower, { ...route.source, radius, maxSpeed });
  }
  const { Radius, MaxSpeed } = world.crowd.components;
  Radius.value[world.follower] = radius;
  MaxSpeed.value[world.follower] = maxSpeed;
  setCosts(world, world.follower, route.costs);
  setGoal(world, world.follower, world.pointer ?? route.goal);
  return world;
}

/** While its switch is on, it starts again from the source. */
export function dismissFollower(world: EditorWorld): EditorWorld {
  if (world.follower !== null) removeEntity(world, world.follower);
  world.follower = null;
  return world;
}
