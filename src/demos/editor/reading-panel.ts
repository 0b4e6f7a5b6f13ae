// The controls for what to read from a file: its layers, levels, node or up axis.
import { type Binding, type Control, columns, menu, toggle } from '../shell/controls.js';
import { element } from '../shell/dom.js';
import type { Contents } from './contents.js';
import type { ReadOptions } from './library.js';

/** Gives none where the file leaves no choice. `read` is called with all the options at each change. */
export function readingControls(contents: Contents, read: (options: ReadOptions) => void): Control[] {
  let options: ReadOptions = {};

  function option<Key extends keyof ReadOptions>(key: Key): Binding<ReadOptions[Key]> {
    return {
      get: () => options[key],
      set(value) {
        options = { ...options, [key]: value };
        read(options);
      },
    };
  }

  switch (contents.kind) {
    case 'tiled':
      return [
        ...layerToggles('Solid layers', contents.layers, option('layers')),
        ...optionMenu('Solid if', 'Automatic', named(contents.properties), option('property')),
      ];
    case 'ldtk':
      return [
        ...optionMenu('Layer', 'Automatic', named(contents.layers), option('layer')),
        ...optionMenu('Levels', 'Automatic', contents.levelSets, option('levels')),
      ];
    case 'surface':
      return [
        ...optionMenu('Node', 'Whole scene', named(contents.nodes), option('node')),
        ...optionMenu('Up axis', 'Y', [['Z', 'z'] as const], option('up')),
      ];
    default:
      return [];
  }
}

function named(names: readonly string[]): [string, string][] {
  return names.map((name) => [name, name]);
}

/** `unset` is the label for leaving the choice to the reader. */
function optionMenu<Value>(
  label: string,
  unset: string,
  values: readonly (readonly [string, Value])[],
  binding: Binding<Value | undefined>,
): Control[] {
  return values.length > 0 ? [menu(label, () => [[unset, undefined], ...values], binding)] : [];
}

/** With none ticked, the reader goes by the usual names. */
function layerToggles(
  label: string,
  names: readonly string[],
  { get, set }: Binding<ReadOptions['layers']>,
): Control[] {
  const ticked = () => [get() ?? []].flat();
  const toggles = names.map((name) =>
    toggle(name, {
      get: () => ticked().includes(name),
      set(isTicked) {
        const layers = isTicked ? [...ticked(), name] : ticked().filter((other) => other !== name);
        set(layers.length > 0 ? layers : undefined);
      },
    }),
  );
  const grid = columns(130, toggles);
  Object.assign(grid.element, { role: 'group', ariaLabel: label });
  return [{ element: element('p', {}, `${label} (automatic if none is ticked)`) }, grid];
}
