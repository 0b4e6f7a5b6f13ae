/** Points and the segments between them, as flat arrays. Points are numbered from 0. */
export interface TriangulateInput {
  /** x, y for each point. */
  points: ArrayLike<number>;
  /** Two point numbers for each segment. Segments may cross and overlap. */
  segments?: ArrayLike<number>;
  /** A 32-bit integer for each segment. Default 1. Where segments overlap, the first that is not 0 wins. */
  segmentMarkers?: ArrayLike<number>;
  /** x, y for each seed. All that a seed reaches without crossing a segment is removed. */
  holes?: ArrayLike<number>;
  /** x, y, attribute and largest triangle area (0 or less for none) for each seed. The later seed wins. */
  regions?: ArrayLike<number>;
  /** The regions' areas count only along with `minAngle`, `maxArea` or `conforming`, as in Triangle's files. */
  areasOnRequest?: boolean;
}

/** What to keep, and how far to refine it. */
export interface TriangulateOptions {
  /** Keeps the convex hull, less holes, rather than what the segments enclose. Default false. */
  keepHull?: boolean;
  /**
   * Adds points until no angle is smaller, except near a sharp corner of the input. In degrees, from 0 (the default)
   * to 60; above about 34 only `maxAddedPoints` ends the work.
   */
  minAngle?: number;
  /** Adds points until no triangle is larger. Default Infinity. */
  maxArea?: number;
  /** Splits segments until no triangle's circle holds a vertex, even one behind a segment. Default false. */
  conforming?: boolean;
  /** The most points that refinement may add, up to 16,777,216. Crossings do not count. Default 1,000,000. */
  maxAddedPoints?: number;
}

/** The result of `triangulate`. */
export interface Triangulation {
  /** x, y for each vertex: the input's points under their own numbers, then the added ones. */
  vertices: Float64Array;
  /** Three vertex numbers for each triangle, with positive area. Of repeated points, the first is used. */
  triangles: Uint32Array;
  /** Two vertex numbers for each piece of an input segment that borders a triangle. */
  segments: Uint32Array;
  /** Piece -> the marker of its segment. */
  segmentMarkers: Int32Array;
  /** Triangle -> the attribute of its region seed, or 0. */
  attributes: Float64Array;
  /** `'limited'` if `maxAddedPoints` or the precision of doubles stopped refinement; the triangles are still valid. */
  status: 'complete' | 'limited';
}
