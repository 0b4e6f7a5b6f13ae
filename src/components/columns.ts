const CACHE_LINE_BYTES = 64;
const PAGE_BYTES = 4096;

interface ColumnType<Column> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Column;
  readonly BYTES_PER_ELEMENT: number;
}

/**
 * Makes arrays with a row for each id. Large arrays all begin at the start of a page, where the rows of one agent
 * would fight for one set of the cache, so each is shifted by a few more lines.
 */
export function createColumnMaker(capacity: number) {
  let shift = 0;
  return <Column>(Type: ColumnType<Column>, width = 1): Column => {
    shift = (shift + 5 * CACHE_LINE_BYTES) % PAGE_BYTES;
    return new Type(new ArrayBuffer(shift + capacity * width * Type.BYTES_PER_ELEMENT), shift, capacity * width);
  };
}
