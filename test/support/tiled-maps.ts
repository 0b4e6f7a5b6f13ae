// One small Tiled map, written as JSON or as TMX.

export const tileLayer = (name, data, more = {}) => ({
  type: 'tilelayer',
  name,
  width: 5,
  height: data.length / 5,
  data,
  ...more,
});
export const objectLayer = (name, objects, more = {}) => ({ type: 'objectgroup', name, objects, ...more });

/** Tile 1 has the collision box [0, 4] x [0, 8]; tile 2 has the true property `deep`, and tile 3 a false one. */
export const TILESET = {
  tilewidth: 16,
  tileheight: 16,
  tiles: [
    { id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: 4, height: 8 }] } },
    { id: 1, properties: [{ name: 'deep', type: 'bool', value: true }] },
    { id: 2, properties: [{ name: 'deep', type: 'bool', value: false }] },
  ],
};

/** Five 16 x 16 tiles wide and, by default, one high. */
export const tiledJson = (layers, more = {}) =>
  JSON.stringify(
    {
      orientation: 'orthogonal',
      width: 5,
      height: 1,
      tilewidth: 16,
      tileheight: 16,
      tilesets: [{ firstgid: 1, ...TILESET }],
      layers,
      ...more,
    },
    null,
    1,
  );

/** The same map with one layer, `Walls`, whose `<data>` is given. */
export const tiledXml = (data) => `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" tilewidth="16" tileheight="16">
  <tile id="0"><objectgroup><object x="0" y="0" width="4" height="8"/></objectgroup></tile>
 </tileset>
 <layer name="Walls" width="5" height="1">${data}</layer>
</map>`;

export const packedData = (compression, bytes) =>
  `<data encoding="base64" compression="${compression}">\n${Buffer.from(bytes).toString('base64')}\n</data>`;

/** A zstd frame that stores up to 255 bytes as they are. */
export const zstdFrame = (bytes) => {
  const blockHeader = (bytes.length << 3) | 1;
  return Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, blockHeader & 255, blockHeader >> 8, 0, ...bytes);
};
