// The header and the table of sections.
import { NavError, type NavErrorCode } from '../../primitives/errors.js';
import { Bytes, MAGIC, Section, VERSION } from './layout.js';

/** A section's body, which is known to lie inside the file. */
export interface Body {
  readonly view: DataView;
  /** From the start of the file. */
  readonly offset: number;
}

export function rejectByte(offset: number, problem: string, code: NavErrorCode = 'INVALID_FILE'): never {
  throw new NavError(code, `Byte ${offset}: ${problem}.`);
}

export function startsWithMagic(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/** The section's name in docs/formats.md, or undefined for a type that bitnav does not know. */
function nameOf(type: number): string | undefined {
  return type < Section.AreaTypes
    ? ['META', 'VERTICES', 'TRIANGLES', 'ADJACENCY', 'EDGE_MARKERS', 'TRI_INFO'][type - Section.Meta]
    : ['AREA_TYPES', 'HEIGHTS', 'LINKS'][type - Section.AreaTypes];
}

export function readSections(bytes: Uint8Array): Map<Section, Body> {
  const { buffer, byteOffset, length } = bytes;
  if (!startsWithMagic(bytes)) rejectByte(0, `wrong magic; a .navmesh file starts with "${MAGIC}"`);
  if (length < Bytes.Header) rejectByte(length, 'the file ends inside its header');
  const file = new DataView(buffer, byteOffset, length);
  const version = file.getUint32(8, true);
  if (version !== VERSION) rejectByte(8, `the version is ${version}; only ${VERSION} can be read`, 'UNSUPPORTED');
  const tableEnd = Bytes.Header + Bytes.Row * file.getUint32(12, true);
  if (tableEnd > length) rejectByte(12, `the table of sections runs past the end of the file, at byte ${length}`);

  const sections = new Map<Section, Body>();
  for (let row = Bytes.Header; row < tableEnd; row += Bytes.Row) {
    const type = file.getUint32(row, true);
    const name = nameOf(type);
    const offset = Number(file.getBigUint64(row + 8, true));
    const size = Number(file.getBigUint64(row + 16, true));
    if (offset + size > length) {
      rejectByte(row, `section ${name ?? type} runs to byte ${offset + size}, past the end of the file at ${length}`);
    }
    if (sections.has(type)) rejectByte(row, `section ${name} appears twice`);
    if (name) sections.set(type, { view: new DataView(buffer, byteOffset + offset, size), offset });
  }
  return sections;
}

/** The section, if it is there. It must hold `size` bytes. */
export function findSection(sections: Map<Section, Body>, type: Section, size: number): Body | undefined {
  const body = sections.get(type);
  if (body && body.view.byteLength !== size) {
    const rule = type === Section.Meta || type === Section.Links ? 'its layout' : 'META';
    rejectByte(
      body.offset,
      `section ${nameOf(type)} has a length of ${body.view.byteLength}, but ${rule} needs ${size}`,
    );
  }
  return body;
}

export function requireSection(sections: Map<Section, Body>, type: Section, size: number): Body {
  return findSection(sections, type, size) ?? rejectByte(Bytes.Header, `the needed section ${nameOf(type)} is missing`);
}
