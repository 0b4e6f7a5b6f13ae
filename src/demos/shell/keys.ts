/** The panel's controls need these keys for themselves while they have the focus. */
const SHARED_KEYS = /^(Space|Enter|Arrow)/;

/** Runs the action of each key that goes down until `signal` aborts, and gives the set of those that are held. */
export function watchKeys(actions: Record<string, () => void>, signal: AbortSignal): ReadonlySet<string> {
  const held = new Set<string>();

  function onDown(event: KeyboardEvent): void {
    const { code, target } = event;
    if (!Object.hasOwn(actions, code) || event.ctrlKey || event.metaKey || event.altKey) return;
    const rivals = code === 'Enter' ? 'a, button, input, select' : 'button, input, select';
    if (SHARED_KEYS.test(code) && target instanceof Element && target.matches(rivals)) return;
    event.preventDefault();
    held.add(code);
    actions[code]();
  }

  addEventListener('keydown', onDown, { signal });
  addEventListener('keyup', ({ code }) => held.delete(code), { signal });
  addEventListener('blur', () => held.clear(), { signal });
  return held;
}
