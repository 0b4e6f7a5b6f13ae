/** A phase works on one chunk of rows, slots or ids, and writes only to that chunk, so chunks may run at once. */
export type PhaseName =
  | 'watchProgress'
  | 'aim'
  | 'findKeys'
  | 'fillSlots'
  | 'liftStrip'
  | 'layStrip'
  | 'renumberRows'
  | 'think'
  | 'accelerate'
  | 'turn'
  | 'planMoves'
  | 'listContacts'
  | 'solveInnerContacts'
  | 'move'
  | 'packResults'
  | 'publish';
