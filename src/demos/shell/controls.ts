// The panels' controls. They are the browser's own, so each has a name and works from the keyboard.
import { createChangeCheck } from '../shared/changes.js';
import { cssColor } from './colors.js';
import { element, setText } from './dom.js';

export interface Control {
  readonly element: Element;
  /** Shows the present value. The shell calls it several times a second. */
  refresh?(): void;
}

/** The value that a control shows and changes. */
export interface Binding<Value> {
  get(): Value;
  set(value: Value): void;
}

export function bind<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  changed?: () => void,
): Binding<Owner[Key]> {
  return {
    get: () => owner[key],
    set(value) {
      owner[key] = value;
      changed?.();
    },
  };
}

export function group(parent: HTMLElement, controls: readonly Control[]): Required<Control> {
  parent.append(...controls.map((control) => control.element));
  return {
    element: parent,
    refresh() {
      for (const control of controls) control.refresh?.();
    },
  };
}

export function row(...controls: Control[]): Control {
  return group(element('div', { className: 'row' }), controls);
}

/** As many columns of `width` pixels as fit. */
export function columns(width: number, controls: readonly Control[]): Control {
  const parent = element('div', { className: 'columns' });
  parent.style.setProperty('--column', `${width}px`);
  return group(parent, controls);
}

export function button(
  label: string | (() => string),
  onclick: () => void,
  { enabled = (): boolean => true, className = '' } = {},
): Control {
  const made = element('button', { type: 'button', className, onclick });
  return {
    element: made,
    refresh() {
      setText(made, typeof label === 'string' ? label : label());
      made.disabled = !enabled();
    },
  };
}

/** A button that acts as it goes down, since a second finger makes no click. A mouse will run `action` twice. */
export function trigger(label: string, action: () => void, enabled: () => boolean): Control {
  const control = button(label, action, { enabled, className: 'primary' });
  control.element.addEventListener('pointerdown', action);
  return control;
}

export function toggle(label: string, { get, set }: Binding<boolean>): Control {
  const input = element('input', { type: 'checkbox', onchange: () => set(input.checked) });
  return {
    element: element('label', { className: 'toggle' }, input, label),
    refresh() {
      input.checked = get();
    },
  };
}

/** One of a few values, shown side by side. */
export function choice<Value>(name: string, options: Record<string, Value>, { get, set }: Binding<Value>): Control {
  const radios = Object.entries(options).map(([label, value]): Control => {
    const input = element('input', { type: 'radio', name, onchange: () => set(value) });
    return {
      element: element('label', {}, input, label),
      refresh() {
        input.checked = get() === value;
      },
    };
  });
  return group(element('div', { className: 'choice', role: 'radiogroup', ariaLabel: name }), radios);
}

/** One of many values, in a drop-down list. `options` gives the label and the value of each, and may change. */
export function menu<Value>(
  label: string,
  options: () => readonly (readonly [string, Value])[],
  { get, set }: Binding<Value>,
): Control {
  let shown = options();
  const select = element('select', { ariaLabel: label, onchange: () => set(shown[select.selectedIndex][1]) });
  const hasNewLabels = createChangeCheck();
  const hasNewChoice = createChangeCheck();
  return {
    element: element('label', { className: 'field' }, label, select),
    // It touches the element only for a change, since that would disturb a list that is open.
    refresh() {
      shown = options();
      const labels = shown.map(([text]) => text);
      const chosen = shown.findIndex(([, value]) => value === get());
      if (hasNewLabels(...labels)) select.replaceChildren(...labels.map((text) => new Option(text)));
      if (hasNewChoice(chosen, ...labels)) select.selectedIndex = chosen;
    },
  };
}

/** A slider over a list of values. With `onRelease`, for a costly change, the value is set only when it is let go. */
export function slider(
  label: string,
  stops: readonly number[],
  { get, set }: Binding<number>,
  { format = formatCount, onRelease = false } = {},
): Control {
  const input = element('input', { type: 'range', ariaLabel: label, min: '0', max: String(stops.length - 1) });
  const readout = element('span', { className: 'value' });
  const held = () => stops[input.valueAsNumber];
  let shown: number | undefined;
  input.addEventListener(onRelease ? 'change' : 'input', () => {
    set(held());
    // The owner may have settled on another value.
    shown = undefined;
  });
  return {
    element: element('label', { className: 'field' }, label, input, readout),
    refresh() {
      if (get() !== shown) input.valueAsNumber = stops.indexOf(get());
      shown = get();
      input.ariaValueText = format(held());
      setText(readout, format(held()));
    },
  };
}

/** A named figure. `color` puts a dot before the name, as a legend. */
export function stat(label: string, read: () => number | string, color?: number): Control {
  const name = element('span', {}, label);
  if (color !== undefined) {
    name.className = 'swatch';
    name.style.setProperty('--swatch', cssColor(color));
  }
  // An output is announced whenever it changes, which would be several times a second.
  const output = element('output', { ariaLive: 'off' });
  return {
    element: element('label', { className: 'stat' }, name, output),
    refresh() {
      const value = read();
      setText(output, typeof value === 'number' ? formatCount(value) : value);
    },
  };
}

/** The one figure that a demo is about. */
export function headline(label: string, read: () => number | string): Control {
  const control = stat(label, read);
  control.element.classList.add('headline');
  return control;
}

export function stats(...controls: Control[]): Control {
  return group(element('div', { className: 'stats' }), controls);
}

function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function formatMs(milliseconds: number): string {
  return `${milliseconds.toFixed(1)} ms`;
}
