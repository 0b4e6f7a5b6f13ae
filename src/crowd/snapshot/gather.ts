// Copies between columns and the entries of some ids. Each kind of array has its own, which keeps the engine's code for it
// specialised, and each takes four entries a turn, which halves its time.

export function gatherWords(column: Int32Array, array: Int32Array, places: Int32Array): void {
  const count = places.length;
  for (let i = 0; i < count % 4; i++) column[i] = array[places[i]];
  for (let i = count % 4; i < count; i += 4) {
    column[i] = array[places[i]];
    column[i + 1] = array[places[i + 1]];
    column[i + 2] = array[places[i + 2]];
    column[i + 3] = array[places[i + 3]];
  }
}

export function scatterWords(column: Int32Array, array: Int32Array, places: Int32Array): void {
  const count = places.length;
  for (let i = 0; i < count % 4; i++) array[places[i]] = column[i];
  for (let i = count % 4; i < count; i += 4) {
    array[places[i]] = column[i];
    array[places[i + 1]] = column[i + 1];
    array[places[i + 2]] = column[i + 2];
    array[places[i + 3]] = column[i + 3];
  }
}

export function gatherDoubles(column: Float64Array, array: Float64Array, places: Int32Array): void {
  const count = places.length;
  for (let i = 0; i < count % 4; i++) column[i] = array[places[i]];
  for (let i = count % 4; i < count; i += 4) {
    column[i] = array[places[i]];
    column[i + 1] = array[places[i + 1]];
    column[i + 2] = array[places[i + 2]];
    column[i + 3] = array[places[i + 3]];
  }
}

export function scatterDoubles(column: Float64Array, array: Float64Array, places: Int32Array): void {
  const count = places.length;
  for (let i = 0; i < count % 4; i++) array[places[i]] = column[i];
  for (let i = count % 4; i < count; i += 4) {
    array[places[i]] = column[i];
    array[places[i + 1]] = column[i + 1];
    array[places[i + 2]] = column[i + 2];
    array[places[i + 3]] = column[i + 3];
  }
}

export function gatherBytes(column: Uint8Array, array: Uint8Array, places: Int32Array): void {
  const count = places.length;
  for (let i = 0; i < count % 4; i++) column[i] = array[places[i]];
  for (let i = count % 4; i < count; i += 4) {
    column[i] = array[places[i]];
    column[i + 1] = array[places[i + 1]];
    column[i + 2] = array[places[i + 2]];
    column[i + 3] = array[places[i + 3]];
  }
}

export function scatterBytes(column: Uint8Array, array: Uint8Array, places: Int32Array): void {
  const count = places.length;
  for (let i = 0; i < count % 4; i++) array[places[i]] = column[i];
  for (let i = count % 4; i < count; i += 4) {
    array[places[i]] = column[i];
    array[places[i + 1]] = column[i + 1];
    array[places[i + 2]] = column[i + 2];
    array[places[i + 3]] = column[i + 3];
  }
}
