import { parseGrid } from '../../dist/geometry/index.js';
import { GRID_MAPS, hasShared, readData } from '../../test/support/shared.js';

/** The shared maps, or those named in `MAPS=arena,Aurora`. None where the shared data is absent. */
export const gridMapNames = hasShared ? (process.env.MAPS?.split(',') ?? GRID_MAPS) : [];

export const readGridMap = (name) => parseGrid(readData(`movingai/${name}.map`));
