// Versions and extensions that would make the geometry come out wrong.
import { show } from '../../primitives/checks.js';
import { asString, type Field, failAt, get, itemsOf, membersOf } from '../json.js';

/** These change only how a model looks, or are read. */
const HARMLESS = /material|texture|light|technique|shader|image|audio|animation|xmp|visibility|mesh_quantization/i;

export function checkSupport(root: Field): void {
  const version = get(get(root, 'asset'), 'version');
  if (!/^2(?:\.|$)/.test(asString(version)))
    failAt(version, 'UNSUPPORTED', `is ${show(version.value)}; export glTF 2.0`);
  for (const field of itemsOf(get(root, 'extensionsRequired'))) {
    const name = asString(field);
    refuseIfCompression(field, name);
    if (!HARMLESS.test(name))
      failAt(field, 'UNSUPPORTED', `is ${show(name)}, which bitnav does not read; export without it`);
  }
}

/** Throws if a primitive or a buffer view is compressed. */
export function refuseCompression(owner: Field): void {
  for (const extension of membersOf(get(owner, 'extensions'))) refuseIfCompression(extension, `${extension.key}`);
}

function refuseIfCompression(field: Field, extension: string): void {
  const method = ['Draco', 'meshopt'].find((name) => extension.includes(name.toLowerCase()));
  if (method) failAt(field, 'UNSUPPORTED', `asks for ${method} compression (${show(extension)}); export without it`);
}
