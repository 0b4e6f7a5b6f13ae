import { crc32, deflateSync } from 'node:zlib';

function chunk(type, body) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), body, Buffer.alloc(4)]);
  bytes.writeUInt32BE(body.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A PNG that is white where `isInked(x, y)` holds for a pixel's centre, and clear elsewhere. */
export function drawPng(width, height, isInked) {
  const header = Buffer.of(0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const rows = Array.from({ length: height }, (_, y) => [
    0,
    ...Array.from({ length: 4 * width }, (_, i) => (isInked((i >> 2) + 0.5, y + 0.5) ? 255 : 0)),
  ]);
  const chunks = [
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.from(rows.flat()))),
    chunk('IEND', Buffer.of()),
  ];
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...chunks]);
}
