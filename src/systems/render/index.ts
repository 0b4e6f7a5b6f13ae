// The entry `bitnav/pixi`: render systems that draw a crowd and its mesh with PixiJS.
export {
  createDebugView,
  type DebugView,
  type DebugViewOptions,
  type LayerName,
  type RenderSystem,
} from './debug-view.js';
export type { AgentLook } from './layer.js';
export type { DebugTheme } from './theme.js';
