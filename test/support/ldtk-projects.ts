// Small LDtk projects with one IntGrid layer, `Ground`.

/** One row of three 8-pixel cells: empty, rock and water. */
export const level = (identifier, worldX, worldY) => ({
  identifier,
  worldX,
  worldY,
  layerInstances: [{ __identifier: 'Ground', __cWid: 3, __cHei: 1, __gridSize: 8, intGridCsv: [0, 1, 2] }],
});

export function project(levels, more = {}) {
  const intGridValues = [
    { value: 1, identifier: 'rock' },
    { value: 2, identifier: 'water' },
  ];
  const defs = { layers: [{ __type: 'IntGrid', identifier: 'Ground', intGridValues }] };
  return JSON.stringify({ worldLayout: 'Free', defs, levels, ...more }, null, 1);
}
