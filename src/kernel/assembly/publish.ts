// Phase: write the rows' results into the mirrors, which are then copied over the components.
import { Flag, Limit, Written } from '../constants';
import { chunkEnd, rowAt, setFloat, settings } from './memory';

/** `what` is the `Written` bits of the components to write. */
export function publish(chunk: i32, what: i32): void {
  const singles = settings.singles;
  for (let i = chunk * Limit.Chunk, end = chunkEnd(chunk, settings.rowCount); i < end; i++) {
    const row = rowAt(i);
    const id = row.id;
    if (what & Written.DesiredVelocity) {
      setFloat(settings.desiredX, id, row.desiredX);
      setFloat(settings.desiredY, id, row.desiredY);
    }
    if (what & Written.Heading) {
      setFloat(settings.headingX, id, row.headingX);
      setFloat(settings.headingY, id, row.headingY);
    }
    if (!(row.flags & Flag.Mobile)) continue;
    if (what & Written.Velocity) {
      setNumber(settings.velocityX, id, row.velocityX + row.pushX, singles & 4);
      setNumber(settings.velocityY, id, row.velocityY + row.pushY, singles & 8);
    }
    if (what & Written.Position) {
      setNumber(settings.positionX, id, row.x, singles & 1);
      setNumber(settings.positionY, id, row.y, singles & 2);
    }
  }
}

function setNumber(mirror: usize, id: i32, value: f64, isSingle: i32): void {
  if (isSingle) store<f32>(mirror + 4 * id, <f32>value);
  else store<f64>(mirror + 8 * id, value);
}
