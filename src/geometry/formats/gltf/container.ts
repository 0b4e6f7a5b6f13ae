// Where a glTF file keeps its JSON and its buffers: in the chunks of a .glb, in data URIs, or in files beside it.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { NavError } from '../../primitives/errors.js';
import { type FileSource, requireBytes, resolvePath } from '../files.js';
import { asArray, asInteger, asString, type Field, failAt, get, isPresent, itemAt, parseJson } from '../json.js';
import { asBytes, readText, rejectFile, type TextFile } from '../text.js';

export interface Document {
  readonly root: Field;
  readonly files: FileSource | undefined;
  /** The binary chunk of a .glb. */
  readonly chunk: Uint8Array | undefined;
  /** The buffers read so far, by number. Those that hold only pictures are never asked for. */
  readonly buffers: Map<Field['key'], Uint8Array>;
}

/** Four letters each, read as a little-endian number. */
const enum Tag {
  Gltf = 0x46546c67,
  Json = 0x4e4f534a,
  Binary = 0x004e4942,
}

const enum Bytes {
  Header = 12,
  ChunkHeader = 8,
}

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function isGlb(bytes: Uint8Array | null): bytes is Uint8Array {
  return bytes !== null && bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === Tag.Gltf;
}

export function openDocument(file: TextFile, files: FileSource | undefined): Document {
  if (typeof file === 'string' && file.startsWith('glTF')) {
    throw new NavError('INVALID_ARGUMENT', 'A .glb is binary; pass its bytes, not its text.');
  }
  const bytes = asBytes(file);
  const chunks = isGlb(bytes) ? splitGlb(bytes) : null;
  const json = chunks ? (chunks.get(Tag.Json) ?? rejectFile('Byte 12', 'the .glb has no JSON chunk')) : file;
  return { root: parseJson(readText(json, 'file')), files, chunk: chunks?.get(Tag.Binary), buffers: new Map() };
}

/** The first chunk of each type. */
function splitGlb(bytes: Uint8Array): Map<number, Uint8Array> {
  const view = viewOf(bytes);
  if (bytes.length < Bytes.Header) rejectFile(`Byte ${bytes.length}`, 'the .glb is cut short in its header');
  const version = view.getUint32(4, true);
  if (version !== 2) throw new NavError('UNSUPPORTED', `Byte 4: the .glb is version ${version}; export glTF 2.0.`);
  const length = view.getUint32(8, true);
  if (length > bytes.length) rejectFile(`Byte ${bytes.length}`, `the .glb is cut short; it states ${length} bytes`);
  const chunks = new Map<number, Uint8Array>();
  for (let at: number = Bytes.Header; at + Bytes.ChunkHeader <= length; ) {
    const start = at + Bytes.ChunkHeader;
    const end = start + view.getUint32(at, true);
    if (end > length) rejectFile(`Byte ${at}`, 'a chunk runs past the end of the .glb');
    const type = view.getUint32(at + 4, true);
    if ((type === Tag.Json || type === Tag.Binary) && !chunks.has(type)) chunks.set(type, bytes.subarray(start, end));
    at = end;
  }
  return chunks;
}

/** The item of one of the document's lists that a field gives the number of. */
export function follow({ root }: Document, list: string, reference: Field): Field {
  const items = get(root, list);
  return itemAt(items, asInteger(reference, 0, asArray(items).length - 1));
}

export function readBuffer(document: Document, buffer: Field): Uint8Array {
  const bytes = document.buffers.get(buffer.key) ?? loadBuffer(document, get(buffer, 'uri'));
  document.buffers.set(buffer.key, bytes);
  return bytes;
}

function loadBuffer({ files, chunk }: Document, field: Field): Uint8Array {
  if (!isPresent(field) && chunk) return chunk;
  const uri = asString(field);
  if (!/^data:/i.test(uri)) return requireBytes(files, resolvePath('', decodePath(uri)), 'buffer');
  try {
    return fromBase64(uri.slice(uri.indexOf(',') + 1));
  } catch {
    return failAt(field, 'INVALID_FILE', 'is not sound base64');
  }
}

function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri; // some exporters write a name such as "100%.bin" as it is
  }
}
