/** What kind of mistake a {@link NavError} reports. Codes are stable; messages may improve. */
export type NavErrorCode =
  /** An argument or option has the wrong type, shape or range. */
  | 'INVALID_ARGUMENT'
  /** A file's text or bytes are cut short, malformed or inconsistent. */
  | 'INVALID_FILE'
  /** The input is well formed, but uses a version or feature that bitnav does not read. */
  | 'UNSUPPORTED'
  /** Something that the input names (a layer, a tileset, a file) does not exist. */
  | 'NOT_FOUND'
  /** The input is past a stated limit on size, or an entity id is past `capacity`. */
  | 'LIMIT_EXCEEDED'
  /** The call does not suit the state of its target: an entity that is no agent, a disposed worker. */
  | 'INVALID_STATE';

/** Thrown for bad input, before anything has changed. A normal miss (off the mesh, no route) is a result instead. */
export class NavError extends Error {
  override readonly name = 'NavError';
  /** The kind of mistake; the message names the value, where it is, and what would be right. */
  readonly code: NavErrorCode;

  constructor(code: NavErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
