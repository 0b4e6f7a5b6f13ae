/**
 * Runs `free`, which destroys buffers. Before PixiJS 8.14.3 that throws for a buffer whose copy on the GPU went with a
 * lost context, though there is then nothing left to free.
 */
export function freeDespiteLostContext(free: () => void): void {
  try {
    free();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
}
