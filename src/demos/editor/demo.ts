import { pipe } from 'bitecs';
import { tickCrowd } from 'bitnav';
import { createChangeCheck } from '../shared/changes.js';
import { bind, button, type Control, choice, columns, row, slider, stat, stats, toggle } from '../shell/controls.js';
import type { Demo, Shell } from '../shell/demo.js';
import { createNavMesh, type Editor, finishDraft, openBlankMap, redo, undo } from './editor.js';
import { fileControls } from './files.js';
import { changeRoute } from './map.js';
import { editorRenderSystem } from './render.js';
import { lengthStep, TERRAIN } from './route.js';
import { savedControls, startStore } from './saved-panel.js';
import { editorPointer, onEditorKey, type Tool, type Toolbox } from './tools.js';
import {
  createEditorWorld,
  createFieldSystem,
  createPathSystem,
  dismissFollower,
  type EditorWorld,
  followerSystem,
  meshSystem,
} from './world.js';

const TOOLS: Record<string, Tool> = {
  Perimeter: 'perimeter',
  Hole: 'hole',
  Wall: 'wall',
  Area: 'area',
  'Set path': 'path',
  'Move points': 'move',
  'Delete points': 'delete',
};
const RADIUS_STEPS = Array.from({ length: 41 }, (_, steps) => steps);
const PRICES = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, Infinity];

export const editorDemo: Demo = {
  name: 'Editor',
  title: 'Draw a map',
  summary: 'Or drop a Tiled, LDtk, glTF, OBJ or .navmesh file on the page. One mesh serves every radius.',
  hint: 'Click sets the goal, right-click or a long press the source. To draw, click points and end on the first, or press Enter.',
  layers: ['floor', 'areas', 'mesh', 'walls', 'links', 'field', 'corridors', 'agents'],
  start,
};

function start(shell: Shell): void {
  const store = startStore(shell);
  const { editor } = store;
  const world = createEditorWorld(editor);
  const { draft } = editor.map;
  const toolbox: Toolbox = { tool: draft?.kind ?? 'path', areaType: draft?.type ?? TERRAIN.Water };
  shell.run(world, {
    tick: pipe(followerSystem, tickCrowd),
    frame: pipe(
      newMapSystem(shell),
      meshSystem,
      createPathSystem(),
      createFieldSystem(shell.view),
      shell.view.system,
      editorRenderSystem(shell, toolbox),
    ),
  });
  shell.fit(editor.map.extent);
  shell.onPointer(editorPointer(shell, world, toolbox));
  addEventListener('keydown', (event) => onEditorKey(editor, event), { signal: shell.signal });

  shell.section('Draw', ...drawControls(shell, world, toolbox));
  shell.section('Path', ...pathControls(world));
  shell.section('Files', ...savedControls(shell, store), ...fileControls(shell, store));
}

/** When another map opens, or undo brings one back, the camera and the follower go to it. */
function newMapSystem(shell: Shell): (world: EditorWorld) => EditorWorld {
  const hasChanged = createChangeCheck();
  return (world) => {
    if (!hasChanged(world.editor.map.extent)) return world;
    shell.fit(world.editor.map.extent);
    return dismissFollower(world);
  };
}

function drawControls(shell: Shell, { editor, switches }: EditorWorld, toolbox: Toolbox): Control[] {
  function clear(): void {
    openBlankMap(editor);
    shell.warn('');
  }
  const isStale = () => editor.map.built !== editor.map.drawing || editor.map.draft !== null;
  const terrain = choice('Terrain', TERRAIN, bind(toolbox, 'areaType'));
  return [
    choice(
      'Tool',
      TOOLS,
      bind(toolbox, 'tool', () => finishDraft(editor)),
    ),
    shownWhile(() => toolbox.tool === 'area', terrain),
    row(
      button('Undo', () => undo(editor), { enabled: () => editor.history.length > 0 || editor.map.draft !== null }),
      button('Redo', () => redo(editor), { enabled: () => editor.undone.length > 0 }),
      button('Clear', clear),
    ),
    row(
      button('Create navmesh', () => createNavMesh(editor), { enabled: isStale, className: 'primary' }),
      toggle('After every edit', bind(switches, 'liveBuild')),
    ),
    columns(130, [
      stat('Triangles', () => editor.map.mesh.triangleCount),
      stat('Regions', () => editor.map.mesh.regionCount),
    ]),
  ];
}

function pathControls(world: EditorWorld): Control[] {
  const { editor, switches } = world;
  const search = {
    get: () => editor.map.route.optimal,
    set: (optimal: boolean) => changeRoute(editor.map, { optimal }),
  };
  return [
    choice('Search', { Fast: false, Shortest: true }, search),
    stats(radiusSlider(editor), ...Object.entries(TERRAIN).map(([name, type]) => priceSlider(editor, name, type))),
    columns(130, [
      stat('Length', () => formatLength(world.path?.length ?? 0)),
      stat('Cost', () => formatLength(world.path?.cost ?? 0)),
      stat('Status', () => world.path?.status ?? 'none'),
      toggle('Visibility', bind(switches, 'visibility')),
      toggle('Convex cells', bind(switches, 'cells')),
      toggle('Distance field', bind(switches, 'field')),
      toggle('Follow the pointer', bind(switches, 'follower')),
    ]),
  ];
}

/** The slider's range follows the size of the map. The radius itself does not. */
function radiusSlider(editor: Editor): Control {
  const step = () => lengthStep(editor.map.mesh.bounds);
  const steps = {
    get: () => Math.min(Math.round(editor.map.route.radius / step()), RADIUS_STEPS.length - 1),
    set: (count: number) => changeRoute(editor.map, { radius: count * step() }),
  };
  return slider('Radius', RADIUS_STEPS, steps, { format: () => formatLength(editor.map.route.radius) });
}

function priceSlider(editor: Editor, name: string, type: number): Control {
  const price = {
    get: () => editor.map.route.costs[type],
    set(value: number) {
      changeRoute(editor.map, { costs: editor.map.route.costs.with(type, value) });
    },
  };
  return slider(`${name} cost`, PRICES, price, { format: (value) => (value === Infinity ? 'never' : `${value}×`) });
}

function shownWhile(isShown: () => boolean, control: Control): Control {
  return {
    element: control.element,
    refresh() {
      control.element.toggleAttribute('hidden', !isShown());
      control.refresh?.();
    },
  };
}

function formatLength(length: number): string {
  return String(Number(length.toPrecision(4)));
}
