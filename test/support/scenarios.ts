import { readData } from './shared.js';

/**
 * The rows of a shared Moving AI map's `.scen`. `start` and `goal` are cell centres, and `length` is the shortest
 * 8-direction distance between them, which an any-angle path never exceeds.
 */
export function readScenarios(mapName) {
  const [, ...rows] = readData(`movingai/${mapName}.map.scen`).trim().split('\n');
  return rows.map((row) => {
    const [startX, startY, goalX, goalY, length] = row.trim().split(/\s+/).slice(-5).map(Number);
    return { start: { x: startX + 0.5, y: startY + 0.5 }, goal: { x: goalX + 0.5, y: goalY + 0.5 }, length };
  });
}
