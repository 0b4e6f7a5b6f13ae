/** Makes an element. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no element with the id "${id}".`);
  return found;
}

/** Shows a message over the map. An empty one hides it. */
export function warn(message: string): void {
  byId('alert').textContent = message;
}

/** Leaves equal text alone, which spares a layout and keeps a selection. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
